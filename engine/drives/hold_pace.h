#pragma once

#include "engine/solve/constrained_solver.h"

namespace pivotry {

/// A joint that sticks has no error of integration, so steps would grow until its load could pass
/// its bound and come back unseen. This is the longest next step that still follows each held
/// effort well against what is left to its bound. It notes the efforts' rates in `to`, which must
/// be the last state that the solver evaluated.
double longestStepForHolds(const ConstrainedSolver& solver, const State& from, State& to);

/// A controller's effort is its gain times a speed, so it rings unless steps resolve its time
/// constant. This is the longest that does, in the solver's last evaluation.
double longestStepForGains(const ConstrainedSolver& solver);

}  // namespace pivotry
