#pragma once

#include <optional>

#include "engine/solve/constrained_solver.h"

namespace pivotry {

/// Where what a motor is told jumps, or has a corner. No step may pass it, or a capped motor would
/// follow it with a blow, and a fixed step would lose its order.
struct Jump {
  int drive = 0;
  double before = 0;  ///< A step may go this far.
  double after = 0;

  /// It is so near that no step is needed: coastTo(after) passes it.
  bool isAtHand = false;
};

/// The first from the time of `state` up to `end`. One that comes with a coordinate or a speed is
/// predicted, and so takes several steps to approach.
std::optional<Jump> findJump(ConstrainedSolver& solver, const State& state, double end);

/// Moves on for a moment, at the present rates.
void coastTo(const System& system, State& state, double time);

}  // namespace pivotry
