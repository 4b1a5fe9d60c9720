#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <optional>

#include "engine/sparse/block_ldlt.h"

namespace pivotry {

/// The lower triangle of a diagonal block, while it is inverted. Every loop is unrolled, so that
/// the numbers stay in registers.
template <int Size>
class PivotBlock {
 public:
  explicit PivotBlock(const double* stored) {
    forEachNumber([&](int row, int column) { at(row, column) = stored[placeOf(row, column)]; });
  }

  double pivot(int row) const { return numbers_[row][row]; }

  /// The sweep operator. After a sweep on each row of a set, that part holds minus its own inverse.
  void sweep(int swept) {
    const double reciprocal = 1 / pivot(swept);
    std::array<double, Size> old{};
    for (int row = 0; row < Size; ++row) {
      old[row] = at(row, swept);
    }
    forEachNumber([&](int row, int column) {
      if (row != swept && column != swept) {
        at(row, column) -= old[row] * (reciprocal * old[column]);
      }
    });
    for (int row = 0; row < Size; ++row) {
      at(row, swept) = row == swept ? -reciprocal : reciprocal * old[row];
    }
  }

  /// Sweeps the rows that are active. Returns the first whose pivot is not above its floor, if any.
  std::optional<int> sweepInOrder(const BlockPivots& pivots) {
#pragma GCC unroll 6
    for (int row = 0; row < Size; ++row) {
      if (pivots.active[row]) {
        if (!(std::abs(pivot(row)) > pivots.floor[row])) {
          return row;
        }
        sweep(row);
      }
    }
    return std::nullopt;
  }

  /// Sweeps active rows while one has a pivot that has not cancelled. Returns those that are left.
  RowMask sweepIndependentRows(const BlockPivots& pivots, const Vec6& largestTerms) {
    // A pivot below this share of its largest term has cancelled.
    constexpr double cancelledShare = 1e-7;
    std::array<double, Size> weights{};
    for (int row = 0; row < Size; ++row) {
      const double term = std::max(largestTerms[row], std::abs(pivot(row)));
      const double floor = pivots.floor[row];
      weights[row] = 1 / std::min(floor, std::max(cancelledShare * term, 1e-14 * floor));
    }
    RowMask left = pivots.active;
    while (left.any() && sweepBest(weights, left)) {
    }
    return left;
  }

  /// Stores the inverse of the rows and columns that were swept, and zeroes the others.
  void storeInverse(double* stored, RowMask swept) {
    forEachNumber([&](int row, int column) {
      stored[placeOf(row, column)] = stored[placeOf(column, row)] = -at(row, column);
    });
    for (int row = 0; row < Size; ++row) {
      for (int column = 0; !swept[row] && column < Size; ++column) {
        stored[placeOf(row, column)] = stored[placeOf(column, row)] = 0;
      }
    }
  }

 private:
  static int placeOf(int row, int column) {
    return row + strideOf(Size) * column;
  }
  double& at(int row, int column) {
    return numbers_[std::max(row, column)][std::min(row, column)];
  }

  template <class Visit>
  static void forEachNumber(const Visit& visit) {
#pragma GCC unroll 6
    for (int column = 0; column < Size; ++column) {
#pragma GCC unroll 6
      for (int row = column; row < Size; ++row) {
        visit(row, column);
      }
    }
  }

  // Of the rows that are left, it takes the first whose pivot is nearly the best. A fixed
  // preference keeps the same rows from step to step. Returns false if no pivot is above its floor.
  bool sweepBest(const std::array<double, Size>& weights, RowMask& left) {
    constexpr double nearlyBest = 0.1;
    std::array<double, Size> merits{};
    double enough = 1;
    for (int row = 0; row < Size; ++row) {
      merits[row] = left[row] ? std::abs(pivot(row)) * weights[row] : 0;
      enough = std::max(enough, nearlyBest * merits[row]);
    }
#pragma GCC unroll 6
    for (int row = 0; row < Size; ++row) {
      if (merits[row] > enough) {
        sweep(row);
        left[row] = false;
        return true;
      }
    }
    return false;
  }

  std::array<std::array<double, Size>, Size> numbers_;
};

}  // namespace pivotry
