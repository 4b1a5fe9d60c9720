#pragma once

#include <cstdint>
#include <optional>

#include "engine/run/simulation.h"
#include "python/boundary/coordinate_layout.h"

namespace pivotry::python {

/// What a script sees of a simulation. Between steps that is the accepted state. A user function
/// within a step sees the trial that it is being called for, with the integrator's own
/// accelerations and reactions. Only what is asked for is worked out, and only once for each state.
class Instant {
 public:
  explicit Instant(CoordinateLayout layout) : layout_(std::move(layout)) {}

  /// To be called before each reading. The simulation must outlive the reading.
  Instant& of(Simulation& simulation);

  const System& system() const { return simulation_->system(); }
  CoordinateLayout& layout() { return layout_; }

  const Kinematics& kinematics();
  Vec6 accelerationOf(int node);

  /// Its kinematics alone are right.
  const Readout& motion();

  /// Its accelerations, and the item's effort, are right too.
  const Readout& readoutFor(ItemId item);

  /// All of it is right. Throws InputError within a step.
  const Readout& wholeReadout();

  /// Takes accelerations and reactions from the state, between steps too. That suits a state that
  /// was set by hand, and a constraint whose offset is, since its acceleration is then unknown.
  void trustState(bool trusts) { trustsState_ = trusts; }

  /// Within a step, leaves the trial aside for the state that the step began with.
  void ignoreTrial(bool ignores) { ignoresTrial_ = ignores; }

 private:
  const ConstrainedSolver* trialSolver() const {
    return ignoresTrial_ ? nullptr : simulation_->busySolver();
  }
  bool usesState() const { return trustsState_ || simulation_->busySolver() != nullptr; }
  const State& state() const;
  const Readout& solvedReadout();

  CoordinateLayout layout_;
  Simulation* simulation_ = nullptr;
  std::uint64_t runNumber_ = 0;
  std::uint64_t changeCount_ = 0;
  bool trustsState_ = false;
  bool ignoresTrial_ = false;
  bool hasKinematics_ = false;
  bool hasSolved_ = false;
  bool isReporting_ = false;
  Readout light_;
  Readout solved_;
  Equations equations_;
  std::optional<std::uint64_t> sizedRevision_;
};

}  // namespace pivotry::python
