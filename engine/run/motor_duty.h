#pragma once

#include <vector>

#include "engine/system/system.h"

namespace pivotry {

/// What a run asks of one motor, as far as its samples show.
struct MotorDuty {
  int joint = 0;  ///< In System::joints.
  double peakEffort = 0;
  double rmsEffort = 0;
  double peakSpeed = 0;
  double peakPower = 0;  ///< In driving or in braking.
  bool isIndeterminate = false;
};

/// Gathers the duty of each joint that has a motor or a master. The system must outlive it.
class DutyMeter {
 public:
  explicit DutyMeter(const System& system);

  /// Samples must come in the order of time.
  void add(const Readout& sample);

  const std::vector<MotorDuty>& duties() const { return duties_; }
  bool hasSamples() const { return hasSamples_; }

 private:
  struct Integral {
    double ofSquare = 0;
    double lastSquare = 0;
  };

  const System& system_;
  std::vector<MotorDuty> duties_;
  std::vector<Integral> integrals_;
  bool hasSamples_ = false;
  double firstTime_ = 0;
  double lastTime_ = 0;
};

}  // namespace pivotry
