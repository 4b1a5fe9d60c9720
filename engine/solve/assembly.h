#pragma once

#include <vector>

#include "engine/solve/constrained_solver.h"

// Makes what the user gave agree with the constraints, by the least change in the mass norm. Each
// function warns of a change that is more than rounding, and throws SolverError, which names the
// joints, if there is none that would do.

namespace pivotry {

void assemblePositions(ConstrainedSolver& solver, State& state, const MatrixRequest& metric,
                       std::vector<Diagnostic>& warnings);

void assembleVelocities(ConstrainedSolver& solver, State& state, const MatrixRequest& metric,
                        std::vector<Diagnostic>& warnings);

}  // namespace pivotry
