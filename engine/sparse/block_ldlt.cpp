#include "engine/sparse/block_ldlt.h"

#include <cmath>

namespace pivotry {
namespace {

// A pivot below this share of its largest term has cancelled.
constexpr double cancelledShare = 1e-7;

template <int Size>
using Square = Eigen::Matrix<double, Size, Size>;

// The sweep operator. After a sweep on each row of a set, that part holds minus its own inverse.
template <int Size>
void sweep(Square<Size>& block, int row) {
  const double reciprocal = 1 / block(row, row);
  const Eigen::Matrix<double, Size, 1> column = block.col(row);
  const Eigen::Matrix<double, Size, 1> scaled = reciprocal * column;
  for (int j = 0; j < Size; ++j) {
    block.col(j) -= column[j] * scaled;
  }
  block.col(row) = scaled;
  block.row(row) = scaled.transpose();
  block(row, row) = -reciprocal;
}

// Of the rows that are left, the first whose pivot is nearly the best. A fixed preference keeps the
// same rows from step to step. Returns -1 if no pivot is above its floor.
template <int Size>
int choosePivot(const Square<Size>& block, const Vec6& floor, RowMask left) {
  constexpr double nearlyBest = 0.1;
  Vec6 merits = Vec6::Zero();
  for (int row = 0; row < Size; ++row) {
    merits[row] = left[row] ? std::abs(block(row, row)) / floor[row] : 0;
  }
  const double enough = std::max(1.0, nearlyBest * merits.maxCoeff());
  for (int row = 0; row < Size; ++row) {
    if (merits[row] > enough) {
      return row;
    }
  }
  return -1;
}

// Inverts the kept rows and columns, and zeroes the others. Returns the row that failed, if any.
template <int Size>
std::optional<int> invert(Square<Size>& block, BlockPivots& pivots) {
  RowMask left = pivots.active;
  if (pivots.mayDrop) {
    Vec6 terms = pivots.largestTerms;
    terms.head<Size>() = terms.head<Size>().cwiseMax(block.diagonal().cwiseAbs());
    const Vec6 floor =
        pivots.floor.cwiseMin((cancelledShare * terms).cwiseMax(1e-14 * pivots.floor));
    for (int row = choosePivot(block, floor, left); row >= 0;
         row = choosePivot(block, floor, left)) {
      sweep(block, row);
      left[row] = false;
    }
    pivots.dropped = left;
  } else {
#pragma GCC unroll 6
    for (int row = 0; row < Size; ++row) {
      if (left[row]) {
        if (!(std::abs(block(row, row)) > pivots.floor[row])) {
          return row;
        }
        sweep(block, row);
      }
    }
  }
  block = -block;
  const RowMask kept = pivots.active & ~pivots.dropped;
  for (int row = 0; row < Size; ++row) {
    if (!kept[row]) {
      block.row(row).setZero();
      block.col(row).setZero();
    }
  }
  return std::nullopt;
}

// L(i) = A(i) D⁻¹ and A(i, j) -= L(i) A(j)ᵀ. Going from the last entry to the first lets L(i)
// replace A(i) as soon as it is known.
template <int Size>
void eliminate(const Square<Size>& inverse, std::span<const BlockLayout::Entry> entries,
               std::span<BlockPivots> pivots, double* values, const int*& updateOffset) {
  for (std::size_t i = entries.size(); i-- > 0;) {
    withBlockSize(entries[i].size, [&]<int Rows>() {
      BlockView<Rows, Size> stored(values + entries[i].offset);
      const Eigen::Matrix<double, Rows, Size> lower = stored.lazyProduct(inverse);
      for (std::size_t j = 0; j <= i; ++j) {
        withBlockSize(entries[j].size, [&]<int Columns>() {
          const ConstBlockView<Columns, Size> other(values + entries[j].offset);
          BlockView<Rows, Columns>(values + *updateOffset++) -=
              lower.lazyProduct(other.transpose());
        });
      }
      if (BlockPivots& later = pivots[entries[i].block]; later.mayDrop) {
        auto terms = later.largestTerms.head<Rows>();
        terms = terms.cwiseMax(lower.cwiseProduct(stored).rowwise().sum().cwiseAbs());
      }
      stored = lower;
    });
  }
}

std::span<const BlockLayout::Entry> entriesOf(const BlockLayout& layout,
                                              const BlockLayout::Column& column) {
  return {layout.entries.begin() + column.firstEntry, layout.entries.begin() + column.endEntry};
}

}  // namespace

[[gnu::flatten]] std::optional<SingularPivot> factorInPlace(BlockMatrix& matrix,
                                                            std::span<BlockPivots> pivots) {
  const BlockLayout& layout = matrix.layout();
  const int* updateOffset = layout.updateOffsets.data();
  for (BlockPivots& block : pivots) {
    block.largestTerms.setZero();
  }
  for (const BlockLayout::Column& column : layout.columns) {
    std::optional<int> failedRow;
    withBlockSize(column.size, [&]<int Size>() {
      BlockView<Size, Size> diagonal(matrix.values() + column.diagonalOffset);
      Square<Size> inverse = diagonal;
      failedRow = invert(inverse, pivots[column.block]);
      diagonal = inverse;
      eliminate(inverse, entriesOf(layout, column), pivots, matrix.values(), updateOffset);
    });
    if (failedRow) {
      return SingularPivot{column.block, *failedRow};
    }
  }
  return std::nullopt;
}

[[gnu::flatten]] void solveInPlace(const BlockMatrix& factors, std::span<Vec6> x) {
  const BlockLayout& layout = factors.layout();
  const double* values = factors.values();
  for (const BlockLayout::Column& column : layout.columns) {
    withBlockSize(column.size, [&]<int Size>() {
      const Eigen::Matrix<double, Size, 1> known = x[column.block].head<Size>();
      for (const BlockLayout::Entry& entry : entriesOf(layout, column)) {
        withBlockSize(entry.size, [&]<int Rows>() {
          x[entry.block].head<Rows>() -=
              ConstBlockView<Rows, Size>(values + entry.offset).lazyProduct(known);
        });
      }
      x[column.block].tail<3>().setZero();
      x[column.block].head<Size>() =
          ConstBlockView<Size, Size>(values + column.diagonalOffset).lazyProduct(known);
    });
  }
  for (std::size_t rank = layout.columns.size(); rank-- > 0;) {
    const BlockLayout::Column& column = layout.columns[rank];
    withBlockSize(column.size, [&]<int Size>() {
      Eigen::Matrix<double, Size, 1> unknown = x[column.block].head<Size>();
      for (const BlockLayout::Entry& entry : entriesOf(layout, column)) {
        withBlockSize(entry.size, [&]<int Rows>() {
          const ConstBlockView<Rows, Size> lower(values + entry.offset);
          unknown -= lower.transpose().lazyProduct(x[entry.block].head<Rows>());
        });
      }
      x[column.block].head<Size>() = unknown;
    });
  }
}

// Eliminating D⁻¹ from its last row gives the reciprocals of the pivots that made it.
int countNegativePivots(const BlockMatrix& factors) {
  int count = 0;
  for (const BlockLayout::Column& column : factors.layout().columns) {
    Mat6 inverse = factors.diagonalBlock(column.block);
    for (int row = column.size - 1; row >= 0; --row) {
      if (inverse(row, row) != 0) {
        count += inverse(row, row) < 0 ? 1 : 0;
        sweep(inverse, row);
      }
    }
  }
  return count;
}

}  // namespace pivotry
