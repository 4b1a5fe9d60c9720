#pragma once

#include "engine/solve/constrained_solver.h"
#include "engine/statics/mode.h"

namespace pivotry {

/// The lowest solutions of  M ẍ + C ẋ + K x = 0  on the motions that the joints allow, about a
/// state at rest in equilibrium. Throws SolverError, or Interrupted from `checkpoint`.
Modes findModes(ConstrainedSolver& solver, State equilibrium, const Checkpoint& checkpoint = {});

/// The equilibrium, displaced along a mode by enough to see, with its joints closed.
State poseInMode(ConstrainedSolver& solver, const State& equilibrium, const Mode& mode,
                 double phase);

}  // namespace pivotry
