#pragma once

#include <optional>

#include "engine/solve/constrained_solver.h"

// Where several motors or sticking joints hold one motion, a run lets one of them hold and leaves
// the others idle. What is reported shares the load among them, as among redundant joints.

namespace pivotry {

/// The state with the idle motors and friction of loops holding too. None if there are none.
std::optional<State> withLoadsShared(const System& system, const State& state);

/// Whether every switch that holds is within its bounds. `state` was the last to be evaluated.
bool holdsWithinBounds(const ConstrainedSolver& solver, const State& state);

}  // namespace pivotry
