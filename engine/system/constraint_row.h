#pragma once

#include <cstdint>
#include <vector>

#include "engine/core/geometry.h"
#include "engine/model/value.h"

// There is one kind of constraint: a row. With v the velocities of the nodes that it ties,
//
//   position level:  residual = Φ(q, t) = 0,  and its rate is  B v + timeDerivative
//   velocity level:  residual = B v + timeDerivative = 0
//   both:            B v̇ + bias = 0
//
// It applies the force -Gᵀ λ, where the force direction G is B unless the row is one-way.

namespace pivotry {

/// Part of the state. A row that is off has the multiplier zero.
enum class RowMode : std::uint8_t { HoldsPosition, Off, HoldsVelocity };

/// What does not change about a row during a run.
struct RowDeclaration {
  bool isAngle = false;  ///< Its residual is in radians and not in metres.
  bool isOneWay = false;
  bool isDriven = false;  ///< It may depend on time, or hold a velocity, and so do work.
  RowMode startMode = RowMode::HoldsPosition;
};

/// Up to six rows on the same nodes, which the factorization treats as one block.
struct ConstraintGroup {
  ItemId item;
  int firstRow = 0;  ///< In System::rows.
  int rowCount = 0;
  int firstSide = 0;  ///< In System::sides. A side is one of the nodes.
  int sideCount = 0;
  int firstPairLink = 0;  ///< The matrix links between sides (0, 1), (0, 2), ... (1, 2), ...
  bool isJoint = false;   ///< It ties its nodes to each other, wherever they are in the world.
  bool hasOneWayRows = false;
};

struct ConstraintSide {
  int node = 0;
  int link = 0;  ///< The matrix link from the group to the node.
};

/// The values of all rows at one instant. Row r of a group is component r of its vectors, and
/// column r of its sides' matrices.
struct RowValues {
  std::vector<Vec6> residuals;  ///< By group.
  std::vector<Vec6> timeDerivatives;
  std::vector<Vec6> biases;
  std::vector<Vec6> gains;  ///< Of a velocity row with feedback: ∂residual/∂q is this times B.
  std::vector<Mat6> jacobians;        ///< By side: Bᵀ.
  std::vector<Mat6> forceDirections;  ///< By side: Gᵀ. Empty if no row is one-way.
};

/// Where a group's values lie in RowValues.
struct GroupIndex {
  int group = 0;
  int firstSide = 0;
};

/// Indices that a constraint item keeps.
struct AddedGroup {
  GroupIndex index;
  int firstPairLink = 0;
};

/// What an item writes one row through. Values that it never writes are zero.
class ConstraintRow {
 public:
  ConstraintRow(RowValues& values, GroupIndex index, int row = 0)
      : values_(values), index_(index), row_(row) {}

  /// The row that lies `count` further on in the group.
  ConstraintRow operator+(int count) const { return {values_, index_, row_ + count}; }

  void setResidual(double value) const { values_.residuals[index_.group][row_] = value; }
  void setTimeDerivative(double value) const {
    values_.timeDerivatives[index_.group][row_] = value;
  }
  void setBias(double value) const { values_.biases[index_.group][row_] = value; }
  void setGain(double value) const { values_.gains[index_.group][row_] = value; }

  void setJacobian(int side, const Vec6& row) const {
    values_.jacobians[index_.firstSide + side].col(row_) = row;
  }

  /// Every row of a group that has a one-way row must set this.
  void setForceDirection(int side, const Vec6& row) const {
    values_.forceDirections[index_.firstSide + side].col(row_) = row;
  }

 private:
  RowValues& values_;
  GroupIndex index_;
  int row_;
};

}  // namespace pivotry
