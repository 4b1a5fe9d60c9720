#pragma once

#include <vector>

#include "engine/solve/consistency.h"

namespace pivotry {

/// What the user should know of an assembly, whose result is the solver's last evaluation.
/// `slowed` counts only at the start: in a run, velocities are always a little off the constraints.
std::vector<Diagnostic> reportAssembly(const ConstrainedSolver& solver, const Correction& moved,
                                       const Correction& slowed, bool isStart);

}  // namespace pivotry
