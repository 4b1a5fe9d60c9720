#pragma once

#include <optional>
#include <span>

#include "engine/solve/constrained_solver.h"

// What a joint can do in one pose, given the rows that hold there. Its own must be off.

namespace pivotry {

/// To first order, and in all these rows of its drive at once.
bool isFreeToMove(ConstrainedSolver& solver, State state, int drive, RowMask rows = 1);

/// Holds a joint where it is, unless one of `moved` would then not be free to move. Returns whether
/// it does.
bool holdUnlessItBlocks(ConstrainedSolver& solver, State& state, int drive,
                        std::span<const int> moved);

/// Whether a dependent joint could move while its master stands still.
bool isFreeOfMaster(ConstrainedSolver& solver, State state, int drive);

/// A joint that is not free to move may be only at a dead point, like a piston at the end of its
/// stroke. Then this is a pose nearby in which it has moved.
std::optional<State> offDeadPoint(ConstrainedSolver& solver, State state, int drive);

/// The drive whose motor has led its loop up to a dead point, if there is one. Here, all rows are
/// as the run has them.
std::optional<int> findMotorAtDeadPoint(ConstrainedSolver& solver, const State& state);

}  // namespace pivotry
