#pragma once

#include <string>
#include <vector>

#include "engine/solve/constrained_solver.h"

// Where rows are redundant, some multipliers s have Bᵀ s = 0. Such a self-stress could be added to
// the reactions without changing any motion. There is one for each row that the solver's last
// factorization dropped, and each costs one solve.

namespace pivotry {

/// The groups that share in the self-stress of one dropped row, in rising order.
std::vector<int> groupsRedundantWith(ConstrainedSolver& solver, int group, int row);

/// A self-stress in which every dropped row has a share, with forces of order 1 N and torques of
/// order 1 N·m.
std::vector<Vec6> anySelfStress(ConstrainedSolver& solver);

/// Adds the self-stress that makes the multipliers least, with torques over the model's length.
/// That is how equally stiff joints on rigid bodies would share the load.
void makeLeastNorm(ConstrainedSolver& solver, std::vector<Vec6>& multipliers);

std::vector<std::string> namesOfGroups(const System& system, const std::vector<int>& groups);

}  // namespace pivotry
