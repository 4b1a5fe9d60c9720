#include "engine/sparse/block_ldlt.h"

#include <algorithm>
#include <future>

#include "engine/sparse/lanes.h"
#include "engine/sparse/pivot_block.h"

namespace pivotry {
namespace {

using Entries = std::span<const BlockLayout::Entry>;

template <int Rows, int Columns>
using Block = LaneBlock<strideOf(Rows), Columns>;

template <int Rows, int Columns>
using BlockView =
    Eigen::Map<const Eigen::Matrix<double, Rows, Columns>, 0, Eigen::OuterStride<strideOf(Rows)>>;

Entries entriesOf(const BlockLayout& layout, const BlockLayout::Column& column) {
  return {layout.entries.begin() + column.firstEntry, layout.entries.begin() + column.endEntry};
}

// Those of a point in the plane.
constexpr RowMask planarRows = 0b11;

// A sweep would meet the same pivots, a and det / a, but divide twice while the next column waits.
// Returns the row that failed, if any.
std::optional<int> invertPlanar(double* diagonal, const Vec6& floor) {
  constexpr int stride = strideOf(3);
  const double a = diagonal[0];
  const double b = diagonal[1];
  const double c = diagonal[stride + 1];
  const double determinant = a * c - b * b;
  if (!(std::abs(a) > floor[0])) {
    return 0;
  }
  if (!(std::abs(determinant) > floor[1] * std::abs(a))) {
    return 1;
  }
  const auto column = [reciprocal = 1 / determinant](double first, double second) {
    const std::array<double, stride> numbers{first, second};
    return Lanes<stride>::gather([&](int row) { return numbers[row]; }) * reciprocal;
  };
  const Block<3, 3> inverse{{column(c, -b), column(-b, a), Lanes<stride>{}}};
  inverse.store(diagonal);
  return std::nullopt;
}

// Eliminates the columns of one stretch.
class Eliminator {
 public:
  Eliminator(BlockMatrix& matrix, std::span<BlockPivots> pivots, int half)
      : layout_(matrix.layout()),
        values_(matrix.values()),
        largestTerms_(matrix.largestTerms()),
        pivots_(pivots),
        half_(half) {}

  [[gnu::flatten, gnu::noinline]] std::optional<SingularPivot> eliminate(
      const BlockLayout::Stretch& stretch) const {
    const int* updateOffset = layout_.updateOffsets.data() + stretch.firstUpdate;
    for (int rank = stretch.firstColumn; rank < stretch.endColumn; ++rank) {
      const BlockLayout::Column& column = layout_.columns[rank];
      std::optional<int> failedRow;
      withBlockSize(column.size, [&]<int Size>() {
        failedRow = invert<Size>(values_ + column.diagonalOffset, column.block);
        if (!column.endsPanel) {
          updateBy<Size, 1>(rank, updateOffset);
        } else if constexpr (Size == 3) {
          updateBy<Size, BlockLayout::panelWidth>(rank, updateOffset);
        }
      });
      if (failedRow) {
        return SingularPivot{column.block, *failedRow};
      }
    }
    return std::nullopt;
  }

 private:
  // Returns the row that failed, if any.
  template <int Size>
  std::optional<int> invert(double* diagonal, int index) const {
    BlockPivots& pivots = pivots_[index];
    if (pivots.mayDrop) {
      invertIndependentRows<Size>(diagonal, pivots, largestTerms_[index]);
      return std::nullopt;
    }
    if (Size == 3 && pivots.active == planarRows) {
      return invertPlanar(diagonal, pivots.floor);
    }
    PivotBlock<Size> block(diagonal);
    if (const std::optional<int> failedRow = block.sweepInOrder(pivots)) {
      return failedRow;
    }
    block.storeInverse(diagonal, pivots.active);
    return std::nullopt;
  }

  // It has a block of its own, since choosing among the rows keeps that out of the registers.
  template <int Size>
  static void invertIndependentRows(double* diagonal, BlockPivots& pivots,
                                    BlockMatrix::LargestTerms& terms) {
    PivotBlock<Size> block(diagonal);
    pivots.dropped = block.sweepIndependentRows(pivots, terms[0].cwiseMax(terms[1]));
    terms.fill(Vec6::Zero());
    block.storeInverse(diagonal, pivots.active & ~pivots.dropped);
  }

  // One of the columns that update together.
  struct Source {
    const double* inverse = nullptr;
    int shift = 0;  // From the last column's blocks to its own.
  };

  template <int Size, int Width>
  void updateBy(int lastRank, const int*& updateOffset) const {
    const BlockLayout::Column& last = layout_.columns[lastRank];
    Entries entries = entriesOf(layout_, last);
    if (entries.empty()) {
      return;
    }
    std::array<Source, Width> sources;
    for (int back = 0; back < Width; ++back) {
      const BlockLayout::Column& column = layout_.columns[lastRank - back];
      const int shift = layout_.entries[column.firstEntry + back].offset - entries[0].offset;
      sources[back] = {values_ + column.diagonalOffset, shift};
    }
    for (int entry = last.firstEntry; entry < last.endUpdatingEntry; ++entry) {
      withBlockSize(entries[0].size,
                    [&]<int Rows>() { update<Rows, Size, Width>(sources, entries, updateOffset); });
      entries = entries.subspan(1);
    }
  }

  // For the first entry j, and each entry i: L(j) = A(j) D⁻¹ and A(i, j) -= A(i) L(j)ᵀ.
  template <int Rows, int Size, int Width>
  void update(const std::array<Source, Width>& sources, Entries entries,
              const int*& updateOffset) const {
    double* const diagonal = values_ + *updateOffset++;
    for (const Source& source : sources) {
      divide<Rows, Size>(source, entries[0], diagonal);
    }
    if (entries.size() == 1) {
      return;
    }

    // No update can change these copies, so small ones stay in registers.
    std::array<Eigen::Matrix<double, Size, Rows>, Width> transposed;
    for (int k = 0; k < Width; ++k) {
      transposed[k] = BlockView<Rows, Size>(blockOf(sources[k], entries[0])).transpose();
    }
    for (const BlockLayout::Entry& entry : entries.subspan(1)) {
      double* const stored = values_ + *updateOffset++;
      withBlockSize(entry.size, [&]<int OtherRows>() {
        auto target = Block<OtherRows, Rows>::load(stored);
#pragma GCC unroll 3
        for (int k = 0; k < Width; ++k) {
          const auto other = Block<OtherRows, Size>::load(blockOf(sources[k], entry));
          for (int column = 0; column < Rows; ++column) {
            target.columns[column] =
                other.takenFrom(target.columns[column], &transposed[k](0, column));
          }
        }
        target.store(stored);
      });
    }
  }

  // Replaces A(j) by L(j), and updates the diagonal block of j.
  template <int Rows, int Size>
  void divide(const Source& source, const BlockLayout::Entry& entry, double* diagonal) const {
    constexpr std::ptrdiff_t stride = strideOf(Rows);
    double* const stored = blockOf(source, entry);
    const auto original = Block<Rows, Size>::load(stored);
    Block<Rows, Size> lower;
    for (int column = 0; column < Size; ++column) {
      lower.columns[column] =
          original.times(source.inverse + std::ptrdiff_t{column} * strideOf(Size));
    }
    if (pivots_[entry.block].mayDrop) {
      noteTerms<Rows, Size>(lower, stored, largestTerms_[entry.block][half_]);
    }
    for (int column = 0; column < Rows; ++column) {
      lower.subtractFrom(diagonal + column * stride, stored + column, stride);
    }
    lower.store(stored);
  }

  double* blockOf(const Source& source, const BlockLayout::Entry& entry) const {
    return values_ + (entry.offset + source.shift);
  }

  // The diagonal of L Aᵀ.
  template <int Rows, int Size>
  static void noteTerms(const Block<Rows, Size>& lower, const double* stored, Vec6& largest) {
    const auto original = Block<Rows, Size>::load(stored);
    auto sum = lower.columns[0] * original.columns[0];
    for (int column = 1; column < Size; ++column) {
      sum = sum + lower.columns[column] * original.columns[column];
    }
    Vec6 terms;
    sum.store(terms.data());
    largest.head<Rows>() = largest.head<Rows>().cwiseMax(terms.head<Rows>().cwiseAbs());
  }

  const BlockLayout& layout_;
  double* values_;
  std::span<BlockMatrix::LargestTerms> largestTerms_;
  std::span<BlockPivots> pivots_;
  int half_;
};

// Lᵀ x for one column. A mesh has many entries of three rows, whose lanes are added only at the
// end.
template <int Size>
Eigen::Matrix<double, Size, 1> productOfColumn(const double* values, Entries entries,
                                               std::span<const Vec6> x) {
  Eigen::Matrix<double, Size, 1> product = Eigen::Matrix<double, Size, 1>::Zero();
  Block<3, Size> terms{};
  for (const BlockLayout::Entry& entry : entries) {
    if (entry.size == 6) {
      const BlockView<6, Size> lower(values + entry.offset);
      product += lower.transpose().lazyProduct(x[entry.block]);
      continue;
    }
    const auto lower = Block<3, Size>::load(values + entry.offset);
    const auto known = Lanes<strideOf(3)>::load(x[entry.block].data());
    for (int column = 0; column < Size; ++column) {
      terms.columns[column] = terms.columns[column] + lower.columns[column] * known;
    }
  }
  for (int column = 0; column < Size; ++column) {
    std::array<double, strideOf(3)> lanes{};
    terms.columns[column].store(lanes.data());
    product[column] += lanes[0] + lanes[1] + lanes[2];
  }
  return product;
}

std::optional<SingularPivot> eliminateHalves(BlockMatrix& matrix, std::span<BlockPivots> pivots,
                                             bool mayUseSecondThread) {
  const BlockLayout& layout = matrix.layout();
  const auto eliminateHalf = [&](int half) {
    return Eliminator(matrix, pivots, half).eliminate(layout.halves.at(half));
  };
  // With both policies, it is deferred only if no thread can be started.
  const std::launch policy =
      mayUseSecondThread ? std::launch::async | std::launch::deferred : std::launch::deferred;
  std::future<std::optional<SingularPivot>> second = std::async(policy, eliminateHalf, 1);
  const std::optional<SingularPivot> inFirst = eliminateHalf(0);
  const std::optional<SingularPivot> inSecond = second.get();

  double* const values = matrix.values();
  std::transform(values + layout.spareOffset, values + layout.valueCount,
                 values + layout.sharedOffset, values + layout.sharedOffset, std::plus());
  return inFirst ? inFirst : inSecond;
}

}  // namespace

std::optional<SingularPivot> factorInPlace(BlockMatrix& matrix, std::span<BlockPivots> pivots,
                                           bool mayUseSecondThread) {
  const BlockLayout::Stretch& shared = matrix.layout().shared;
  std::optional<SingularPivot> failure;
  if (shared.firstColumn > 0) {
    failure = eliminateHalves(matrix, pivots, mayUseSecondThread);
  }
  if (!failure) {
    failure = Eliminator(matrix, pivots, 0).eliminate(shared);
  }
  if (failure) {
    std::ranges::fill(matrix.largestTerms(), BlockMatrix::LargestTerms{Vec6::Zero(), Vec6::Zero()});
  }
  return failure;
}

[[gnu::flatten]] void solveInPlace(const BlockMatrix& factors, std::span<Vec6> x) {
  const BlockLayout& layout = factors.layout();
  const double* values = factors.values();
  for (const BlockLayout::Column& column : layout.columns) {
    withBlockSize(column.size, [&]<int Size>() {
      const Eigen::Matrix<double, Size, 1> known = x[column.block].head<Size>();
      for (const BlockLayout::Entry& entry : entriesOf(layout, column)) {
        withBlockSize(entry.size, [&]<int Rows>() {
          Block<Rows, Size>::load(values + entry.offset)
              .subtractFrom(x[entry.block].data(), known.data());
        });
      }
      x[column.block].tail<2>().setZero();
      Block<Size, Size>::load(values + column.diagonalOffset)
          .times(known.data())
          .store(x[column.block].data());
    });
  }
  for (std::size_t rank = layout.columns.size(); rank-- > 0;) {
    const BlockLayout::Column& column = layout.columns[rank];
    withBlockSize(column.size, [&]<int Size>() {
      // The next column of a chain loads it at once, which stalls if it was stored in pieces.
      using Column = Lanes<strideOf(Size)>;
      const auto product = productOfColumn<Size>(values, entriesOf(layout, column), x);
      const auto packed = Column::gather([&](int row) { return row < Size ? product[row] : 0.0; });
      (Column::load(x[column.block].data()) - packed).store(x[column.block].data());
    });
  }
}

// Eliminating D⁻¹ from its last row gives the reciprocals of the pivots that made it.
int countNegativePivots(const BlockMatrix& factors) {
  int count = 0;
  for (const BlockLayout::Column& column : factors.layout().columns) {
    PivotBlock<6> inverse(factors.diagonalBlock(column.block).data());
    for (int row = column.size - 1; row >= 0; --row) {
      if (inverse.pivot(row) != 0) {
        count += inverse.pivot(row) < 0 ? 1 : 0;
        inverse.sweep(row);
      }
    }
  }
  return count;
}

}  // namespace pivotry
