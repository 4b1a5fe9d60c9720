#pragma once

#include "engine/solve/constrained_solver.h"

namespace pivotry {

enum class Analysis { Dynamics, Statics };

/// The pose of `state`, with every other value zero.
Readout emptyReadout(const System& system, const State& state);

/// Fills `readout` for the instant of `state`, which is used as scratch. Reactions come from a
/// solve at acceleration level, since an integrator's own multipliers ring. Throws SolverError.
void readOut(ConstrainedSolver& solver, State& state, Analysis analysis, Readout& readout);

/// The kinetic and the potential energy. It takes one evaluation, and no solve.
double energyOf(ConstrainedSolver& solver, const State& state);

/// The load or spring on a node that does the most work along a movement of it.
/// None if nothing does.
ItemId strongestOn(ConstrainedSolver& solver, State state, Analysis analysis, int node,
                   const Vec6& movement_W);

}  // namespace pivotry
