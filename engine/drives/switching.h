#pragma once

#include <vector>

#include "engine/solve/constrained_solver.h"

namespace pivotry {

/// A joint that would leave its limit by less stays there. In radians, or as a share of the largest
/// part.
constexpr double usualLowestHop = 1e-7;

/// Decides, at one instant of a dynamic run, which limits, motors and friction hold, and restarts
/// the state from there. First come the blows: a limit that is struck, or a motion or a motor
/// without a cap whose speed jumps. Their energy is booked. A capped motor and friction give no
/// blow. Throws SolverError, naming the joints, for drives that contradict each other.
void switchGrips(ConstrainedSolver& solver, State& state, std::vector<Diagnostic>& warnings,
                 double lowestHop = usualLowestHop);

}  // namespace pivotry
