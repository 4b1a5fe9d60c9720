#pragma once

#include <span>

#include "engine/solve/constrained_solver.h"

namespace pivotry {

/// An unknown effort, or impulse, along a joint's coordinate. With x the nodes' accelerations or
/// changes of velocity, and b the coordinate's gradient, its slip is  b · x + offset.
/// It makes that zero if it can. Otherwise it is at the bound that opposes the slip.
struct BoundedEffort {
  int drive = 0;
  Switch which = LimitSwitch;
  double lower = 0;  ///< At most 0.
  double upper = 0;  ///< At least 0.
  double offset = 0;

  bool holds = false;  ///< A first guess, and then the answer.
  double effort = 0;
  double slip = 0;  ///< Exactly 0 if it is within round-off.
};

/// Solves that complementarity problem, with the solver's right-hand side as all else that acts,
/// and leaves x in its node part. The drives' own rows must be off, unless their mode holds them.
///
/// Those that hold are always independent, so no factorization has to choose between a motor and a
/// joint's own rows. Of several that could hold one motion, the others are idle or at a bound.
/// The guess must be independent too. Throws SolverError, naming the joints, if efforts without
/// bounds fight.
void solveBoundedEfforts(ConstrainedSolver& solver, State& state, const MatrixRequest& metric,
                         std::span<BoundedEffort> efforts);

}  // namespace pivotry
