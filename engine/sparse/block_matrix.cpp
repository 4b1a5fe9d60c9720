#include "engine/sparse/block_matrix.h"

namespace pivotry {
namespace {

template <class Block>
void addAt(double* values, const BlockLayout::Place& place, const Block& block) {
  if (place.offset == BlockLayout::absent) {
    return;
  }
  withBlockSize(place.rows, [&]<int Rows>() {
    withBlockSize(place.columns, [&]<int Columns>() {
      BlockView<Rows, Columns>(values + place.offset) +=
          block.template topLeftCorner<Rows, Columns>();
    });
  });
}

}  // namespace

void BlockMatrix::addToDiagonal(int block, const Mat6& symmetric) {
  addAt(values(), layout_->diagonals[block], symmetric);
}

void BlockMatrix::addToLink(int link, const Mat6& block) {
  const BlockLayout::Place& place = layout_->links[link];
  if (!place.isTransposed) {
    addAt(values(), place, block);
  }
  if (place.isTransposed || place.isOnDiagonal) {
    addAt(values(), place, block.transpose());
  }
}

}  // namespace pivotry
