#pragma once

#include <vector>

namespace pivotry {

/// Which blocks of a symmetric matrix may be other than zero.
struct BlockPattern {
  /// The block in row `first` and column `second`, with its mirror image.
  struct Link {
    int first = 0;
    int second = 0;
    bool isOptional = false;  ///< Only a full layout stores it.

    bool operator==(const Link&) const = default;
  };

  /// 3 or 6 for each block row. With 0 the row takes no part, and what is added to it is ignored.
  std::vector<int> sizes;
  std::vector<Link> links;

  bool operator==(const BlockPattern&) const = default;
};

/// The symbolic factorization: where each block of L and D lies, and what each elimination updates.
/// It depends only on the pattern and the order, so it is made once and shared.
struct BlockLayout {
  static constexpr int absent = -1;

  struct Column {
    int block = 0;
    int size = 0;
    int diagonalOffset = 0;
    int firstEntry = 0;
    int endEntry = 0;
  };

  /// A block below the diagonal.
  struct Entry {
    int block = 0;
    int size = 0;
    int offset = 0;
  };

  struct Place {
    int offset = absent;
    int rows = 0;
    int columns = 0;
    bool isTransposed = false;
    bool isOnDiagonal = false;
  };

  /// `order` lists the blocks that take part, in the order of their elimination.
  BlockLayout(const BlockPattern& pattern, const std::vector<int>& order, bool withOptionalLinks);

  std::vector<Column> columns;  ///< In the order of elimination,
  std::vector<Entry> entries;   ///< and so within each column.

  /// For each column, each entry i from the last, and each entry j up to i: the offset of (i, j).
  std::vector<int> updateOffsets;

  std::vector<Place> diagonals;  ///< By block.
  std::vector<Place> links;
  int valueCount = 0;
};

}  // namespace pivotry
