#pragma once

#include <string>

#include "engine/system/kinematics.h"

namespace pivotry {

/// One of the numbers that describe how a node is turned in the world. Its derivatives are in the
/// node's small rotation, in world axes.
struct RotationMeasure {
  enum class Kind { Angle, Quaternion, RotationVector };

  /// What its rate is read along, and its forces act along.
  enum class Direction { Gradient, WorldAxis, OwnAxis };

  Kind kind = Kind::Angle;
  Direction direction = Direction::Gradient;
  int component = 0;
  double sign = 1;
  int node = groundNode;
  int angle = noAngle;          ///< Set if it counts whole turns.
  bool startsInverted = false;  ///< The scalar of the node's quaternion starts below zero.
  std::string item;

  /// These three throw SolverError near a pose in which it has no gradient.
  double value(const Kinematics& kinematics) const;
  Vec3 axisInWorld(const Kinematics& kinematics) const;

  /// ∂axis/∂θ. Of a gradient, its symmetric part is the Hessian.
  Mat3 slopeOfAxis(const Kinematics& kinematics) const;

  bool isSingularAt(const Mat3& R_WN) const;
};

}  // namespace pivotry
