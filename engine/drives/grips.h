#pragma once

#include <vector>

#include "engine/drives/bounded_efforts.h"
#include "engine/solve/read_out.h"

namespace pivotry {

/// How the switches of one drive stand. Those whose slip is 0 may hold.
struct Engagement {
  int drive = 0;
  double coordinate = 0;
  bool isAtLower = false;
  bool isAtUpper = false;
  bool isStalled = false;

  bool hasMotor = false;
  bool motorRests = false;  ///< It holds a place, and not a speed.
  double motorBound = 0;
  double motorSlip = 0;
  double motorAcceleration = 0;

  double frictionSlip = 0;
};

/// The effort of a limit that is touched, with no offset yet.
BoundedEffort limitEffort(const Engagement& engagement);

/// Lets every switch go. What a joint's mode holds stays held.
void releaseSwitches(const System& system, State& state);

/// Guesses that what held `before` still does, and that one effort holds each joint outside loops.
void guessHolds(const System& system, const std::vector<DriveState>& before,
                std::vector<BoundedEffort>& efforts);

/// Sets the grips and the holds of a state whose switches have been released, so that no effort is
/// beyond its bounds and none drives its own slip. Throws SolverError.
void chooseGrips(ConstrainedSolver& solver, State& state, Analysis analysis,
                 const std::vector<Engagement>& engagements, const std::vector<DriveState>& before);

}  // namespace pivotry
