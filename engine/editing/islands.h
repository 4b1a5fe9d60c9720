#pragma once

#include <vector>

#include "engine/system/system.h"

namespace pivotry {

/// By node: the first of the nodes that joints tie it to. That is the ground, if it is among them.
std::vector<int> findIslands(const System& system);

/// The bodies that neither joints nor springs tie to the ground.
std::vector<ItemId> findLooseBodies(const System& system);

}  // namespace pivotry
