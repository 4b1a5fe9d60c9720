#pragma once

#include <vector>

namespace pivotry {

struct ChainVertex {
  std::vector<int> neighbours;  ///< An edge needs to be listed at only one of its vertices.
  std::vector<int> followers;   ///< Blocks outside the graph, which go once this one has gone.
  bool mustStay = false;
};

/// The vertices that can be eliminated from the ends of a graph's chains, which makes no fill, and
/// their followers. The ends take turns: each pivot waits for the one before it in its chain, and
/// the processor works on another chain meanwhile.
std::vector<int> looseEndsInTurns(const std::vector<ChainVertex>& vertices);

}  // namespace pivotry
