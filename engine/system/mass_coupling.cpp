#include "engine/system/mass_coupling.h"

#include <algorithm>

namespace pivotry {

std::vector<MassCoupling> mergedByNodes(std::vector<MassCoupling> couplings) {
  const auto nodesOf = [](const MassCoupling& each) -> std::pair<int, int> {
    return std::minmax(each.first, each.second);
  };
  std::ranges::stable_sort(couplings, {}, nodesOf);
  std::vector<MassCoupling> merged;
  for (const MassCoupling& coupling : couplings) {
    if (merged.empty() || nodesOf(merged.back()) != nodesOf(coupling)) {
      merged.push_back(coupling);
    } else if (coupling.mass != 0 && merged.back().mass == -coupling.mass) {
      merged.pop_back();
    } else {
      merged.back().mass += coupling.mass;
    }
  }
  return merged;
}

}  // namespace pivotry
