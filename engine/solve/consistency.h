#pragma once

#include "engine/solve/constrained_solver.h"
#include "engine/system/mobility.h"

// Makes a state agree with the constraints, level by level. Each function throws SolverError if the
// matrix is singular, and may then leave the state half changed.

namespace pivotry {

/// Moves the nodes by Gauss-Newton steps, each the least in `metric`, until one is below
/// `tolerance`, as a share of the positions. Returns whether every position row then holds.
bool closeJoints(ConstrainedSolver& solver, State& state, const MatrixRequest& metric = {},
                 double tolerance = 1e-12);

/// The least change of velocities, in the mass norm, with which the rate of every row is zero.
/// The change is left in the solver's node part.
void projectVelocities(ConstrainedSolver& solver, State& state, const MatrixRequest& metric = {});

/// And the multipliers.
void clearAccelerations(State& state);

/// Sets accelerations, multipliers and power from positions and velocities, and clears the history.
void solveAccelerations(ConstrainedSolver& solver, State& state);

/// Both of those, with one factorization. The integrator's history keeps its lead on the
/// accelerations.
void settleRates(ConstrainedSolver& solver, State& state);

/// The same after implicit steps of about this size. A light node of a flexible body would take all
/// of such a change alone, and be strained by it. So there the change is spread as far as stiffness
/// and damping carry it within a step, and the forces on the nodes are taken to be in balance.
void settleRatesAfterStep(ConstrainedSolver& solver, State& state, double stepSize);

/// Sets the multipliers of a state at rest. What the loads would do beyond them, as accelerations
/// in the static metric, is left in the solver's node part.
void solveStaticReactions(ConstrainedSolver& solver, State& state);

/// The rates of one group's rows in the last evaluation, which must have had its rates.
Vec6 ratesOf(const ConstrainedSolver& solver, int group);

/// The largest residual among these position rows in the last evaluation, in radians or as a share
/// of the largest part.
double gapOf(const ConstrainedSolver& solver, int group, RowMask rows);

/// A redundant loop with rounded dimensions may be open by this much.
constexpr double largestClosedGap = 1e-5;

bool isClosed(const ConstrainedSolver& solver, int group);

/// By the last factorization.
Mobility countMobility(const ConstrainedSolver& solver);

}  // namespace pivotry
