#pragma once

#include <algorithm>
#include <memory>
#include <vector>

#include "engine/core/geometry.h"
#include "engine/sparse/block_layout.h"

namespace pivotry {

/// A symmetric matrix of small blocks, stored with room for its factors. Every block is given as
/// 6 × 6, and a smaller one takes the top left corner.
class BlockMatrix {
 public:
  explicit BlockMatrix(std::shared_ptr<const BlockLayout> layout)
      : layout_(std::move(layout)), values_(layout_->valueCount) {}

  void setZero() { std::fill(values_.begin(), values_.end(), 0.0); }

  void addToDiagonal(int block, const Mat6& symmetric);

  /// Adds `block` at the link's row and column, and its transpose at the mirror image.
  void addToLink(int link, const Mat6& block);

  /// Adds the matrix times `x` to `product`. Each has a column for each of the first blocks, and
  /// the other blocks are left out.
  void multiply(const Eigen::Matrix<double, 6, Eigen::Dynamic>& x,
                Eigen::Matrix<double, 6, Eigen::Dynamic>& product) const;

  /// Zero beyond the block's size.
  Mat6 diagonalBlock(int block) const;

  const BlockLayout& layout() const { return *layout_; }
  double* values() { return values_.data(); }
  const double* values() const { return values_.data(); }

 private:
  std::shared_ptr<const BlockLayout> layout_;
  std::vector<double> values_;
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

template <int Rows, int Columns>
using BlockView = Eigen::Map<Eigen::Matrix<double, Rows, Columns>>;

template <int Rows, int Columns>
using ConstBlockView = Eigen::Map<const Eigen::Matrix<double, Rows, Columns>>;

}  // namespace pivotry
