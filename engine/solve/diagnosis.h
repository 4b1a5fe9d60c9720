#pragma once

#include "engine/solve/constrained_solver.h"
#include "engine/system/mobility.h"

namespace pivotry {

/// The free motions and the redundant groups of an assembled pose. Masses play no part.
/// Throws SolverError.
Diagnosis diagnose(ConstrainedSolver& solver, State state);

/// How every node moves in each of those free motions, in world axes.
std::vector<std::vector<Vec6>> freeMotionShapes(ConstrainedSolver& solver, State state);

}  // namespace pivotry
