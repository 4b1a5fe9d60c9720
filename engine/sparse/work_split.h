#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace pivotry {

/// The columns of one half never meet those of the other. Both come before the shared ones.
enum class Share : std::uint8_t { FirstHalf, SecondHalf, Shared };

struct ColumnWork {
  int parent = -1;  ///< In the elimination tree: a later column, or -1.
  double products = 0;
};

/// Cuts the top off an elimination tree, and deals its subtrees into two halves of about equal
/// work. Where a second thread could not save enough, every column is shared.
std::vector<Share> splitWork(std::span<const ColumnWork> columns);

}  // namespace pivotry
