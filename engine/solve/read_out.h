#pragma once

#include "engine/solve/constrained_solver.h"

namespace pivotry {

/// Every value zero.
Readout emptyReadout(const System& system);

/// Fills `readout` for the instant of `state`, which is used as scratch. Reactions come from a
/// solve at acceleration level, since an integrator's own multipliers ring. Throws SolverError.
void readOut(ConstrainedSolver& solver, State& state, Readout& readout);

}  // namespace pivotry
