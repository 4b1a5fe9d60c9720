#include "engine/sparse/block_matrix.h"

#include "engine/core/large_pages.h"
#include "engine/sparse/lanes.h"

namespace pivotry {
namespace {

template <class Block>
void addBlock(double* values, const BlockLayout::Place& place, const Block& block) {
  if (place.offset == BlockLayout::absent) {
    return;
  }
  withBlockSize(place.rows, [&]<int Rows>() {
    withBlockSize(place.columns, [&]<int Columns>() {
      using Column = Lanes<strideOf(Rows)>;
      for (int column = 0; column < Columns; ++column) {
        double* const stored = values + (place.offset + column * strideOf(Rows));
        const auto added = [&](int row) { return row < Rows ? block(row, column) : 0.0; };
        (Column::load(stored) + Column::gather(added)).store(stored);
      }
    });
  });
}

Mat6 blockAt(const double* values, int rows, int columns) {
  Mat6 block = Mat6::Zero();
  block.topLeftCorner(rows, columns) =
      Eigen::Map<const Eigen::MatrixXd>(values, strideOf(rows), columns).topRows(rows);
  return block;
}

}  // namespace

BlockMatrix::BlockMatrix(std::shared_ptr<const BlockLayout> layout)
    : layout_(std::move(layout)),
      largestTerms_(layout_->diagonals.size(), {Vec6::Zero(), Vec6::Zero()}) {
  fillOnLargePages(values_, layout_->valueCount, 0.0);
}

[[gnu::flatten]] void BlockMatrix::addToDiagonal(int block, const Mat6& symmetric) {
  addBlock(values(), layout_->diagonals[block], symmetric);
}

[[gnu::flatten]] void BlockMatrix::addToLink(int link, const Mat6& block) {
  const BlockLayout::Place& place = layout_->links[link];
  if (!place.isTransposed) {
    addBlock(values(), place, block);
  }
  if (place.isTransposed || place.isOnDiagonal) {
    addBlock(values(), place, block.transpose());
  }
}

void BlockMatrix::multiply(const Eigen::Matrix<double, 6, Eigen::Dynamic>& x,
                           Eigen::Matrix<double, 6, Eigen::Dynamic>& product) const {
  for (const BlockLayout::Column& column : layout_->columns) {
    if (column.block >= x.cols()) {
      continue;
    }
    product.col(column.block) += diagonalBlock(column.block) * x.col(column.block);
    for (int index = column.firstEntry; index < column.endEntry; ++index) {
      if (const BlockLayout::Entry& entry = layout_->entries[index]; entry.block < x.cols()) {
        const Mat6 block = blockAt(values() + entry.offset, entry.size, column.size);
        product.col(entry.block) += block * x.col(column.block);
        product.col(column.block) += block.transpose() * x.col(entry.block);
      }
    }
  }
}

Mat6 BlockMatrix::diagonalBlock(int block) const {
  const BlockLayout::Place& place = layout_->diagonals[block];
  return place.offset == BlockLayout::absent
             ? Mat6::Zero()
             : blockAt(values() + place.offset, place.rows, place.columns);
}

}  // namespace pivotry
