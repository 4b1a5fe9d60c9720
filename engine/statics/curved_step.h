#pragma once

#include "engine/statics/linearization.h"

namespace pivotry {

/// A straight step that turns a beam also stretches it, to second order, and in a slender one those
/// forces dwarf the loads. So this bends the step until the beams have the strains that its linear
/// model foresaw, and the joints are closed. `linear` must hold the factors at `from`, and keeps
/// them. A step that is too long for that is shortened.
NodeVector curvedStep(ConstrainedSolver& solver, Linearization& linear, const State& from,
                      NodeVector step);

}  // namespace pivotry
