#pragma once

#include "engine/system/system.h"

namespace pivotry {

/// Calls the functions that the settings name for before and after each step, and remembers whether
/// they have ended the run. They may replace the system that they belong to.
class StepFunctions {
 public:
  /// With the time at which the step will end. It is done once, however many branches or parts of
  /// the step are taken.
  void callBefore(const SystemPointer& system, double end);

  /// What is taken from now on belongs to the next step.
  void noteWholeStep() { hasCalledBefore_ = false; }

  void callAfter(const SystemPointer& system, double time);

  bool haveStopped() const { return haveStopped_; }

 private:
  bool hasCalledBefore_ = false;
  bool isLastStep_ = false;
  bool haveStopped_ = false;
};

}  // namespace pivotry
