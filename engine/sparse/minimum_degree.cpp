#include "engine/sparse/minimum_degree.h"

#include <new>
#include <numeric>

#include <amd.h>

namespace pivotry {

std::vector<int> minimumDegreeOrder(const std::vector<std::vector<int>>& neighbours) {
  std::vector<int> starts{0};
  std::vector<int> rows;
  for (const std::vector<int>& column : neighbours) {
    rows.insert(rows.end(), column.begin(), column.end());
    starts.push_back(static_cast<int>(rows.size()));
  }
  std::vector<int> order(neighbours.size());
  std::iota(order.begin(), order.end(), 0);
  if (!rows.empty() && amd_order(static_cast<int>(order.size()), starts.data(), rows.data(),
                                 order.data(), nullptr, nullptr) == AMD_OUT_OF_MEMORY) {
    throw std::bad_alloc();
  }
  return order;
}

}  // namespace pivotry
