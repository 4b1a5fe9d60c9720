#pragma once

#include <vector>

#include "engine/drives/grips.h"
#include "engine/statics/linearization.h"

namespace pivotry {

/// Limits, motors and friction in one load step. At rest each switch has an anchor: its limit, its
/// target, or for friction and a velocity motor the place where the step began. At its anchor it
/// may hold. Away from it, it pulls back with its whole bound.
class StaticGrips {
 public:
  /// Takes motions, and motors without a cap, to their targets, and chooses the first grips.
  /// Throws SolverError.
  StaticGrips(ConstrainedSolver& solver, State& state);

  /// In balance, with the state's multipliers set: chooses again if a switch holds more than it
  /// can.
  bool releaseOverloads(double forceScale);

  /// How far a joint may have to turn to reach a target or a limit, or a nut to cross the model.
  double furthestTurn() const;

  enum class Catch { Nothing, Caught, Failed };

  /// The state has been moved from `before` by `step`. If that passed an anchor, it goes back to
  /// there, and the switch holds.
  Catch catchAtAnchor(const State& before, const NodeVector& step);

 private:
  struct Anchors {
    int drive = 0;
    double motor = 0;
    double friction = 0;
    bool hasMotor = false;
  };

  struct Passing {
    int drive = 0;
    Switch which = LimitSwitch;
    double anchor = 0;
    double share = 0;  // Of the step.
  };

  void choose();
  std::optional<Passing> findFirstPassing(const State& before) const;

  ConstrainedSolver& solver_;
  const System& system_;
  State& state_;
  std::vector<Anchors> anchors_;
};

/// For small motions about an equilibrium: friction and velocity motors hold, also where they have
/// slipped on the way there.
void holdAtRest(const System& system, State& state);

}  // namespace pivotry
