#pragma once

#include <vector>

#include "engine/solve/read_out.h"

namespace pivotry {

/// Closing and posing know no stiffness, and would move only the nodes of a beam that have joints.
/// So this first assembles the model with its beams frozen, which moves each as a whole and gives
/// it the velocities of a rigid body. It does nothing where that is not possible, or where beams
/// are deforming and no joint is to be posed. See assemblePose for the arguments.
void assembleFrozen(const System& system, State& state, Analysis analysis,
                    const std::vector<int>& posed, bool isStart, std::vector<Diagnostic>& warnings);

/// Where that was not possible, assembly has moved only the knots that have joints. This moves the
/// others as evenly as those allow, so that no one element takes it all.
void spreadOverBeams(const System& system, const State& unassembled, State& state);

}  // namespace pivotry
