#pragma once

#include <span>
#include <vector>

#include "engine/sparse/block_ldlt.h"
#include "engine/system/system.h"

namespace pivotry {

/// A one-way row pushes along G and not along its Jacobian B, so the matrix is the symmetric K plus
/// U Eᵀ: a column of U is Gᵀ - Bᵀ for one such row, and E picks that row's multiplier.
/// Woodbury's formula corrects a solution y of K:  x = y - Z (I + Eᵀ Z)⁻¹ Eᵀ y,  with Z = K⁻¹ U.
class OneWayCorrection {
 public:
  explicit OneWayCorrection(const System& system);

  /// After each factorization. It costs one solve for each one-way row.
  void prepare(const BlockMatrix& factors, const RowValues& values);

  void apply(std::span<Vec6> solution);

 private:
  struct Row {
    int group = 0;
    int row = 0;
    std::vector<Vec6> response;  // Its column of Z.
  };

  double multiplierOf(const Row& row, std::span<const Vec6> solution) const {
    return solution[system_.nodes.size() + row.group][row.row];
  }

  const System& system_;
  std::vector<Row> rows_;
  Eigen::MatrixXd inverseCapacitance_;
  Eigen::VectorXd picked_;
};

}  // namespace pivotry
