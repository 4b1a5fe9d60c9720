#pragma once

#include <algorithm>
#include <array>
#include <memory>
#include <span>
#include <vector>

#include "engine/core/geometry.h"
#include "engine/sparse/block_layout.h"
#include "engine/sparse/lanes.h"

namespace pivotry {

/// A quarter of a block, by its first row and column.
struct Corner {
  int row = 0;
  int column = 0;
};

constexpr Corner topLeft{0, 0};
constexpr Corner topRight{0, 3};
constexpr Corner bottomLeft{3, 0};
constexpr Corner bottomRight{3, 3};

/// A symmetric matrix of small blocks, stored with room for its factors. Every block is given as
/// 6 × 6, and a smaller one takes the top left corner.
class BlockMatrix {
 public:
  /// Of those that made each pivot of a block, from each half of the layout.
  using LargestTerms = std::array<Vec6, 2>;

  explicit BlockMatrix(std::shared_ptr<const BlockLayout> layout);

  void setZero() { std::fill(values_.begin(), values_.end(), 0.0); }

  void addToDiagonal(int block, const Mat6& symmetric);

  /// Adds `block` at the link's row and column, and its transpose at the mirror image.
  void addToLink(int link, const Mat6& block);

  /// The same for one corner of a block. On the diagonal, the mirror image is not added.
  void addToDiagonal(int block, Corner corner, const Mat3& part) {
    addAt(layout_->diagonals[block], corner, part);
  }
  void addToLink(int link, Corner corner, const Mat3& part) {
    addWithMirrorImage(layout_->links[link], corner, part);
  }

  /// The same for the first two rows and columns. The link must join two different blocks.
  void addPlanarToDiagonal(int block, const Eigen::Matrix2d& part) {
    addPlanarAt(layout_->diagonals[block], part);
  }
  void addPlanarToLink(int link, const Eigen::Matrix2d& part) {
    addPlanarAt(layout_->links[link], part);
  }

  /// The same for mass · I in the top left corner.
  void addMassToDiagonal(int block, double mass) { addMassAt(layout_->diagonals[block], mass); }
  void addMassToLink(int link, double mass) { addMassAt(layout_->links[link], mass); }

  /// 0 if the block takes no part.
  int sizeOf(int block) const { return layout_->diagonals[block].rows; }

  /// Adds the matrix times `x` to `product`. Each has a column for each of the first blocks, and
  /// the other blocks are left out.
  void multiply(const Eigen::Matrix<double, 6, Eigen::Dynamic>& x,
                Eigen::Matrix<double, 6, Eigen::Dynamic>& product) const;

  /// Zero beyond the block's size.
  Mat6 diagonalBlock(int block) const;

  const BlockLayout& layout() const { return *layout_; }
  double* values() { return values_.data(); }
  const double* values() const { return values_.data(); }

  /// By block. It is room for the factorization, which leaves it zero.
  std::span<LargestTerms> largestTerms() { return largestTerms_; }

 private:
  template <class Part>
  void addAt(const BlockLayout::Place& place, Corner corner, const Part& part) {
    if (corner.row < place.rows && corner.column < place.columns) {
      const int stride = strideOf(place.rows);
      double* const first = &values_[place.offset + corner.column * stride + corner.row];
      using Stored = Eigen::Matrix<double, Part::RowsAtCompileTime, Part::ColsAtCompileTime>;
      Eigen::Map<Stored, 0, Eigen::OuterStride<>>(first, Eigen::OuterStride<>(stride)) += part;
    }
  }

  template <class Part>
  void addWithMirrorImage(const BlockLayout::Place& place, Corner corner, const Part& part) {
    if (!place.isTransposed) {
      addAt(place, corner, part);
    }
    if (place.isTransposed || place.isOnDiagonal) {
      addAt(place, {corner.column, corner.row}, part.transpose());
    }
  }

  template <int Count>
  void addToColumn(const BlockLayout::Place& place, int column, const Lanes<Count>& part) {
    double* const first = &values_[place.offset + column * strideOf(place.rows)];
    (Lanes<Count>::load(first) + part).store(first);
  }

  void addPlanarAt(BlockLayout::Place place, const Eigen::Matrix2d& part) {
    if (place.offset == BlockLayout::absent) {
      return;
    }
    if (place.isTransposed) {
      addToColumn(place, 0, Lanes<2>::gather([&](int row) { return part(0, row); }));
      addToColumn(place, 1, Lanes<2>::gather([&](int row) { return part(1, row); }));
    } else {
      addToColumn(place, 0, Lanes<2>::gather([&](int row) { return part(row, 0); }));
      addToColumn(place, 1, Lanes<2>::gather([&](int row) { return part(row, 1); }));
    }
  }

  void addMassAt(BlockLayout::Place place, double mass) {
    if (place.offset == BlockLayout::absent) {
      return;
    }
    for (int column = 0; column < 3; ++column) {
      addToColumn(place, column,
                  Lanes<4>::gather([&](int row) { return row == column ? mass : 0; }));
    }
  }

  std::shared_ptr<const BlockLayout> layout_;
  std::vector<double, Eigen::aligned_allocator<double>>
      values_;  // No register straddles two lines.
  std::vector<LargestTerms> largestTerms_;
};

/// Calls `kernel.operator()<size>()`, so that block arithmetic has sizes fixed at compile time.
template <class Kernel>
[[gnu::always_inline]] inline void withBlockSize(int size, const Kernel& kernel) {
  if (size == 6) {
    kernel.template operator()<6>();
  } else {
    kernel.template operator()<3>();
  }
}

}  // namespace pivotry
