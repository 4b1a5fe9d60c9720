#pragma once

#include "engine/statics/linearization.h"

namespace pivotry {

/// The share of a Newton step that crosses no barrier. Along the step, the resistance of springs
/// may rise and then fall away again, as at the pole of a gas spring or the peak of a snap-through.
/// An equilibrium before that must not be jumped. `drive` is the unbalanced forces times the step.
double shareBeforeBarrier(ConstrainedSolver& solver, const State& state, const NodeVector& step,
                          double drive);

}  // namespace pivotry
