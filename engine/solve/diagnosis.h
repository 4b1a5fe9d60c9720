#pragma once

#include "engine/solve/constrained_solver.h"
#include "engine/system/mobility.h"

namespace pivotry {

/// The free motions and the redundant groups of an assembled pose. Masses play no part.
/// The motions are those with beams frozen, followed by one entry for each beam's deformation.
/// Throws SolverError.
Diagnosis diagnose(ConstrainedSolver& solver, State state);

/// How many degrees of freedom its list of free motions was too short for.
int countUnlistedMotions(const Diagnosis& diagnosis);

/// How every node moves in each free motion, in world axes.
std::vector<std::vector<Vec6>> freeMotionShapes(ConstrainedSolver& solver, State state);

}  // namespace pivotry
