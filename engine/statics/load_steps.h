#pragma once

#include "engine/solve/constrained_solver.h"
#include "engine/solve/run_log.h"

namespace pivotry {

/// How far a static solution has come.
struct LoadProgress {
  double share = 0;   ///< Of all its steps.
  double stride = 1;  ///< The share of one step that is tried next.
  bool isAtWholeStep = false;
  bool hasNotedNudge = false;
  bool hasWarnedOfStability = false;

  bool isComplete() const { return share >= 1; }
};

/// Sets the quasi-time and the load factor that belong to `step`, which need not be whole.
void setLoadLevel(const StaticSettings& settings, double step, State& state);

/// Goes to the equilibrium of the next load step or, if that fails, of as much of it as converges.
/// Throws SolverError or Interrupted, and then leaves `state` as it was.
void takeLoadStep(ConstrainedSolver& solver, State& state, LoadProgress& progress, RunLog& log,
                  const Checkpoint& checkpoint);

}  // namespace pivotry
