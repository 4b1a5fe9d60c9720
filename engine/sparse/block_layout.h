#pragma once

#include <array>
#include <cstddef>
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

/// How far apart the columns of a block lie. Three rows get a fourth of zeros, to fill a register.
constexpr int strideOf(int rows) {
  return rows == 3 ? 4 : rows;
}

/// The symbolic factorization: where each block of L and D lies, and what each elimination updates.
/// It depends only on the pattern and the order, so it is made once and shared.
struct BlockLayout {
  static constexpr int absent = -1;

  /// So many columns of size 3, each with the next as its first entry and the same entries after
  /// that, form a panel. What lies beyond it is updated once for all of them, by its last column.
  static constexpr int panelWidth = 3;

  struct Column {
    int block = 0;
    int size = 0;
    int diagonalOffset = 0;
    int firstEntry = 0;
    int endEntry = 0;
    int endUpdatingEntry = 0;  ///< The entries from here on are left to the panel's last column.
    bool endsPanel = false;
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

  /// Columns that are eliminated together, and where their updates begin.
  struct Stretch {
    int firstColumn = 0;
    int endColumn = 0;
    std::size_t firstUpdate = 0;
  };

  /// `order` lists the blocks that take part, in the order of their elimination. Columns that do
  /// not depend on each other may change places.
  BlockLayout(const BlockPattern& pattern, const std::vector<int>& order, bool withOptionalLinks);

  std::vector<Column> columns;  ///< In the order of elimination,
  std::vector<Entry> entries;   ///< and so within each column.

  /// For each column, each updating entry j, and each entry i from j on: the offset of (i, j).
  std::vector<int> updateOffsets;

  /// The halves can be eliminated at once, and are empty in a small matrix. The second one updates
  /// a spare copy of the shared columns, which is then added to them. So no sum depends on timing.
  std::array<Stretch, 2> halves;
  Stretch shared;
  int sharedOffset = 0;
  int spareOffset = 0;  ///< The spare copy runs from here to valueCount.

  std::vector<Place> diagonals;  ///< By block.
  std::vector<Place> links;
  int valueCount = 0;

 private:
  using Ranks = std::vector<std::vector<int>>;

  void layOut(const Stretch& stretch, const BlockPattern& pattern, const std::vector<int>& order,
              const Ranks& below);
  void formPanels(const Stretch& stretch);
  Place placeOf(int rowRank, int columnRank, const Ranks& below) const;
  void listUpdates(Stretch& stretch, int sharedShift, const Ranks& below);
};

}  // namespace pivotry
