#include "engine/sparse/block_layout.h"

#include <algorithm>
#include <cassert>

namespace pivotry {
namespace {

// For each column, the later columns that it meets once the fill is counted.
std::vector<std::vector<int>> filledColumns(const BlockPattern& pattern,
                                            const std::vector<int>& rankOfBlock,
                                            std::size_t columnCount, bool withOptionalLinks) {
  std::vector<std::vector<int>> below(columnCount);
  for (const BlockPattern::Link& link : pattern.links) {
    const auto [earlier, later] = std::minmax(rankOfBlock[link.first], rankOfBlock[link.second]);
    if (earlier != BlockLayout::absent && earlier != later &&
        (withOptionalLinks || !link.isOptional)) {
      below[earlier].push_back(later);
    }
  }
  for (std::vector<int>& ranks : below) {
    std::sort(ranks.begin(), ranks.end());
    ranks.erase(std::unique(ranks.begin(), ranks.end()), ranks.end());
    if (!ranks.empty()) {  // The parent in the elimination tree inherits the rest.
      std::vector<int>& parent = below[ranks.front()];
      parent.insert(parent.end(), ranks.begin() + 1, ranks.end());
    }
  }
  return below;
}

}  // namespace

BlockLayout::BlockLayout(const BlockPattern& pattern, const std::vector<int>& order,
                         bool withOptionalLinks)
    : diagonals(pattern.sizes.size()) {
  std::vector<int> rankOfBlock(pattern.sizes.size(), absent);
  for (std::size_t rank = 0; rank < order.size(); ++rank) {
    rankOfBlock[order[rank]] = static_cast<int>(rank);
  }
  const auto below = filledColumns(pattern, rankOfBlock, order.size(), withOptionalLinks);

  for (std::size_t rank = 0; rank < order.size(); ++rank) {
    const int size = pattern.sizes[order[rank]];
    assert(size == 3 || size == 6);
    Column column{order[rank], size, valueCount, static_cast<int>(entries.size())};
    diagonals[column.block] = {valueCount, size, size, false, true};
    valueCount += size * size;
    for (const int later : below[rank]) {
      entries.push_back({order[later], pattern.sizes[order[later]], valueCount});
      valueCount += entries.back().size * size;
    }
    column.endEntry = static_cast<int>(entries.size());
    columns.push_back(column);
  }

  const auto placeOf = [&](int rowRank, int columnRank) -> Place {
    const Column& column = columns[columnRank];
    if (rowRank == columnRank) {
      return diagonals[column.block];
    }
    const std::vector<int>& ranks = below[columnRank];
    const auto found = std::lower_bound(ranks.begin(), ranks.end(), rowRank);
    if (found == ranks.end() || *found != rowRank) {
      return {};
    }
    const Entry& entry = entries[column.firstEntry + (found - ranks.begin())];
    return {entry.offset, entry.size, column.size};
  };

  for (const std::vector<int>& ranks : below) {
    for (std::size_t i = ranks.size(); i-- > 0;) {
      for (std::size_t j = 0; j <= i; ++j) {
        updateOffsets.push_back(placeOf(ranks[i], ranks[j]).offset);
      }
    }
  }
  for (const BlockPattern::Link& link : pattern.links) {
    const auto [earlier, later] = std::minmax(rankOfBlock[link.first], rankOfBlock[link.second]);
    Place place = earlier == absent ? Place{} : placeOf(later, earlier);
    place.isTransposed = rankOfBlock[link.first] < rankOfBlock[link.second];
    links.push_back(place);
  }
}

}  // namespace pivotry
