#include "engine/solve/one_way_correction.h"

#include <Eigen/LU>

namespace pivotry {

OneWayCorrection::OneWayCorrection(const System& system) : system_(system) {
  const std::size_t blockCount = system.nodes.size() + system.groups.size();
  for (int index = 0; index < std::ssize(system.groups); ++index) {
    const ConstraintGroup& group = system.groups[index];
    for (int row = 0; row < group.rowCount; ++row) {
      if (system.rows[group.firstRow + row].isOneWay) {
        rows_.push_back({index, row, std::vector<Vec6>(blockCount)});
      }
    }
  }
  picked_.resize(std::ssize(rows_));
}

void OneWayCorrection::prepare(const BlockMatrix& factors, const RowValues& values) {
  if (rows_.empty()) {
    return;
  }
  Eigen::MatrixXd capacitance = Eigen::MatrixXd::Identity(picked_.size(), picked_.size());
  for (int j = 0; j < picked_.size(); ++j) {
    Row& row = rows_[j];
    const ConstraintGroup& group = system_.groups[row.group];
    std::fill(row.response.begin(), row.response.end(), Vec6::Zero());
    for (int side = group.firstSide; side < group.firstSide + group.sideCount; ++side) {
      row.response[system_.sides[side].node] +=
          values.forceDirections[side].col(row.row) - values.jacobians[side].col(row.row);
    }
    row.response[groundNode].setZero();
    solveInPlace(factors, row.response);
    for (int i = 0; i < picked_.size(); ++i) {
      capacitance(i, j) += multiplierOf(rows_[i], row.response);
    }
  }
  inverseCapacitance_ = capacitance.inverse();
}

void OneWayCorrection::apply(std::span<Vec6> solution) {
  for (int i = 0; i < picked_.size(); ++i) {
    picked_[i] = multiplierOf(rows_[i], solution);
  }
  for (int j = 0; j < picked_.size(); ++j) {
    const double amount = inverseCapacitance_.row(j).dot(picked_);
    for (std::size_t block = 0; block < solution.size(); ++block) {
      solution[block] -= amount * rows_[j].response[block];
    }
  }
}

}  // namespace pivotry
