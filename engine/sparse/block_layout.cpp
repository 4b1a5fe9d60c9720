#include "engine/sparse/block_layout.h"

#include <algorithm>
#include <cassert>

#include "engine/sparse/work_split.h"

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

std::vector<int> ranksOfBlocks(const BlockPattern& pattern, const std::vector<int>& order) {
  std::vector<int> rankOfBlock(pattern.sizes.size(), BlockLayout::absent);
  for (std::size_t rank = 0; rank < order.size(); ++rank) {
    rankOfBlock[order[rank]] = static_cast<int>(rank);
  }
  return rankOfBlock;
}

std::vector<ColumnWork> workOfColumns(const BlockPattern& pattern, const std::vector<int>& order,
                                      const std::vector<std::vector<int>>& below) {
  std::vector<ColumnWork> work;
  for (std::size_t rank = 0; rank < order.size(); ++rank) {
    const double size = pattern.sizes[order[rank]];
    double height = size;
    for (const int later : below[rank]) {
      height += pattern.sizes[order[later]];
    }
    work.push_back({below[rank].empty() ? -1 : below[rank].front(), size * height * height / 2});
  }
  return work;
}

std::vector<int> sortedByShare(const std::vector<int>& order, const std::vector<Share>& shares) {
  std::vector<int> sorted;
  for (const Share share : {Share::FirstHalf, Share::SecondHalf, Share::Shared}) {
    for (std::size_t rank = 0; rank < order.size(); ++rank) {
      if (shares[rank] == share) {
        sorted.push_back(order[rank]);
      }
    }
  }
  return sorted;
}

}  // namespace

BlockLayout::BlockLayout(const BlockPattern& pattern, const std::vector<int>& order,
                         bool withOptionalLinks)
    : diagonals(pattern.sizes.size()) {
  std::vector<int> rankOfBlock = ranksOfBlocks(pattern, order);
  Ranks below = filledColumns(pattern, rankOfBlock, order.size(), withOptionalLinks);
  const std::vector<Share> shares = splitWork(workOfColumns(pattern, order, below));
  const std::vector<int> sorted = sortedByShare(order, shares);
  if (sorted != order) {
    rankOfBlock = ranksOfBlocks(pattern, sorted);
    below = filledColumns(pattern, rankOfBlock, order.size(), withOptionalLinks);
  }

  const auto countOf = [&](Share share) {
    return static_cast<int>(std::ranges::count(shares, share));
  };
  halves[0] = {0, countOf(Share::FirstHalf)};
  halves[1] = {halves[0].endColumn, halves[0].endColumn + countOf(Share::SecondHalf)};
  shared = {halves[1].endColumn, static_cast<int>(order.size())};
  for (const Stretch& stretch : {halves[0], halves[1], shared}) {
    layOut(stretch, pattern, sorted, below);
    formPanels(stretch);
  }
  spareOffset = valueCount;
  const bool isSpareNeeded = shared.firstColumn > 0 && shared.firstColumn < shared.endColumn;
  sharedOffset = isSpareNeeded ? columns[shared.firstColumn].diagonalOffset : spareOffset;
  valueCount += spareOffset - sharedOffset;
  listUpdates(halves[0], 0, below);
  listUpdates(halves[1], spareOffset - sharedOffset, below);
  listUpdates(shared, 0, below);

  for (const BlockPattern::Link& link : pattern.links) {
    const auto [earlier, later] = std::minmax(rankOfBlock[link.first], rankOfBlock[link.second]);
    Place place = earlier == absent ? Place{} : placeOf(later, earlier, below);
    place.isTransposed = rankOfBlock[link.first] < rankOfBlock[link.second];
    links.push_back(place);
  }
}

// The diagonal lies apart, since half of a solve does not read it.
void BlockLayout::layOut(const Stretch& stretch, const BlockPattern& pattern,
                         const std::vector<int>& order, const Ranks& below) {
  for (int rank = stretch.firstColumn; rank < stretch.endColumn; ++rank) {
    const int size = pattern.sizes[order[rank]];
    assert(size == 3 || size == 6);
    diagonals[order[rank]] = {valueCount, size, size, false, true};
    valueCount += strideOf(size) * size;
  }
  for (int rank = stretch.firstColumn; rank < stretch.endColumn; ++rank) {
    const int size = pattern.sizes[order[rank]];
    Column column{order[rank], size, diagonals[order[rank]].offset,
                  static_cast<int>(entries.size())};
    for (const int later : below[rank]) {
      entries.push_back({order[later], pattern.sizes[order[later]], valueCount});
      valueCount += strideOf(entries.back().size) * size;
    }
    column.endUpdatingEntry = column.endEntry = static_cast<int>(entries.size());
    columns.push_back(column);
  }
}

// A column's parent has all its other entries, so equal counts mean equal entries.
void BlockLayout::formPanels(const Stretch& stretch) {
  const auto leadsInto = [this](const Column& column, const Column& next) {
    return column.size == 3 && next.size == 3 &&
           column.endEntry - column.firstEntry == 1 + next.endEntry - next.firstEntry &&
           entries[column.firstEntry].block == next.block;
  };
  int width = 0;
  for (int rank = stretch.firstColumn; rank < stretch.endColumn; ++rank) {
    width = width > 0 && leadsInto(columns[rank - 1], columns[rank]) ? width + 1 : 1;
    if (width == panelWidth) {
      columns[rank].endsPanel = true;
      for (int back = 1; back < panelWidth; ++back) {
        columns[rank - back].endUpdatingEntry = columns[rank - back].firstEntry + back;
      }
      width = 0;
    }
  }
}

BlockLayout::Place BlockLayout::placeOf(int rowRank, int columnRank, const Ranks& below) const {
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
}

void BlockLayout::listUpdates(Stretch& stretch, int sharedShift, const Ranks& below) {
  stretch.firstUpdate = updateOffsets.size();
  for (int rank = stretch.firstColumn; rank < stretch.endColumn; ++rank) {
    const std::vector<int>& ranks = below[rank];
    for (int j = 0; j < columns[rank].endUpdatingEntry - columns[rank].firstEntry; ++j) {
      const int shift = ranks[j] >= shared.firstColumn ? sharedShift : 0;
      for (std::size_t i = j; i < ranks.size(); ++i) {
        updateOffsets.push_back(placeOf(ranks[i], ranks[j], below).offset + shift);
      }
    }
  }
}

}  // namespace pivotry
