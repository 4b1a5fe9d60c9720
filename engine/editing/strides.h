#pragma once

#include <span>
#include <vector>

#include "engine/solve/constrained_solver.h"

// A stride is a small movement of every node, in world axes.

namespace pivotry {

using Stride = std::vector<Vec6>;

/// How far it goes towards bending the equations: the largest turn, or the largest shift between
/// two nodes of a joint as a share of the largest part.
double sizeOfStride(const System& system, std::span<const Vec6> stride);

void takeStride(const System& system, State& state, std::span<const Vec6> stride, double share);

/// By the solver's last evaluation.
bool areAllClosed(const ConstrainedSolver& solver);

/// Closes the gaps that a short stride has left, and returns whether it could. Throws SolverError.
bool closeAfterStride(ConstrainedSolver& solver, State& state);

}  // namespace pivotry
