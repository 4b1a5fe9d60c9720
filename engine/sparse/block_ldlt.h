#pragma once

#include <bitset>
#include <optional>
#include <span>

#include "engine/sparse/block_matrix.h"

namespace pivotry {

using RowMask = std::bitset<6>;

/// How to treat the rows of one diagonal block. A row that is not kept gets the solution zero.
struct BlockPivots {
  Vec6 floor = Vec6::Zero();  ///< A pivot must be larger than this, in magnitude.

  /// A row whose pivot is below the floor is dropped, and is no failure. It stays if its pivot is
  /// merely small, and not what is left of terms that cancelled.
  bool mayDrop = false;
  RowMask active;  ///< The rows that take part.

  // Set by the factorization.
  RowMask dropped;
};

struct SingularPivot {
  int block = 0;
  int row = 0;
};

/// Replaces `matrix` by L and D⁻¹ of L D Lᵀ. Blocks are never exchanged: the layout's order must
/// make every pivot block regular, apart from rows that may drop. A second thread changes no bit of
/// the result.
std::optional<SingularPivot> factorInPlace(BlockMatrix& matrix, std::span<BlockPivots> pivots,
                                           bool mayUseSecondThread = false);

/// Replaces the right-hand side `x`, which has one element for each block, by the solution.
/// Components beyond a block's size become zero. Blocks that take no part are left alone.
void solveInPlace(const BlockMatrix& factors, std::span<Vec6> x);

/// By Sylvester's law, this is how many eigenvalues of the factorized matrix are negative.
int countNegativePivots(const BlockMatrix& factors);

}  // namespace pivotry
