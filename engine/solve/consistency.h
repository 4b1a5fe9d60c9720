#pragma once

#include "engine/solve/constrained_solver.h"
#include "engine/system/mobility.h"

// Makes a state agree with the constraints, level by level. Each function throws SolverError if it
// cannot, and may then leave the state half changed.

namespace pivotry {

/// The largest change that a projection made, and where. Rotation counts as length times angle.
struct Correction {
  int node = groundNode;
  double translation = 0;
  double rotation = 0;
};

/// Moves the nodes until every position row holds, by steps that are least in the mass norm.
Correction projectPositions(ConstrainedSolver& solver, State& state);

/// The least change of velocities, in the mass norm, with which the rate of every row is zero.
Correction projectVelocities(ConstrainedSolver& solver, State& state);

/// Sets accelerations and multipliers from positions and velocities, and clears the history.
void solveAccelerations(ConstrainedSolver& solver, State& state);

/// The largest residual among these position rows in the last evaluation, in radians or as a share
/// of the largest part.
double gapOf(const ConstrainedSolver& solver, int group, RowMask rows);

/// A redundant loop with rounded dimensions may be open by this much.
constexpr double largestClosedGap = 1e-5;

/// By the last factorization.
Mobility countMobility(const ConstrainedSolver& solver);

}  // namespace pivotry
