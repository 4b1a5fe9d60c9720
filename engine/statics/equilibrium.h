#pragma once

#include <optional>
#include <vector>

#include "engine/statics/linearization.h"

namespace pivotry {

struct SearchOutcome {
  bool hasConverged = false;
  int suspect = groundNode;           ///< It had the largest correction in the last iteration.
  std::optional<Diagnostic> refusal;  ///< From an item that had no value where a step led.
  int nudgedNode = groundNode;        ///< It moved most when an unstable equilibrium was left.
  bool hasFollowers = false;          ///< The stiffness was not symmetric.

  /// The size of each iteration's correction, in metres.
  std::vector<double> corrections;
};

/// Moves a state at rest to an equilibrium at its time and load factor, by Newton steps on
/// K + μ M, with μ large enough to keep each step within reach. Far from equilibrium the model thus
/// creeps the way that it would fall, even with no stiffness at all. Near it μ vanishes with the
/// residual, and convergence is quadratic.
///
/// Throws SolverError if the loads drive a body on without end, and Interrupted from `checkpoint`.
SearchOutcome findEquilibrium(ConstrainedSolver& solver, State& state, bool seeksStable,
                              const Checkpoint& checkpoint = {});

}  // namespace pivotry
