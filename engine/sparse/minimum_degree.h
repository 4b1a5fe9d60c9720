#pragma once

#include <vector>

namespace pivotry {

/// The vertices of a graph in an order of elimination that makes little fill.
/// An edge may be listed at one end or at both, and more than once.
std::vector<int> minimumDegreeOrder(const std::vector<std::vector<int>>& neighbours);

}  // namespace pivotry
