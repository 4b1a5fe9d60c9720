#pragma once

#include "engine/system/kinematics.h"

namespace pivotry {

/// One coordinate of a node: its origin's position along a fixed direction, or its angle about one.
struct Coordinate {
  Attachment origin;
  Vec3 direction_W = Vec3::UnitX();
  int angle = noAngle;

  bool isAngle() const { return angle != noAngle; }

  double value(const Kinematics& kinematics) const {
    return isAngle() ? kinematics.angles[angle] : direction_W.dot(kinematics.point(origin).p_WM);
  }

  /// The rate is this times the node's velocities.
  Vec6 gradient(const Kinematics& kinematics) const {
    return isAngle() ? fromTorque(direction_W) : kinematics.point(origin).fromForce(direction_W);
  }

  double rate(const Kinematics& kinematics) const {
    return gradient(kinematics).dot(kinematics.nodes[origin.node].velocity());
  }

  /// The part of the second derivative that the node's accelerations do not give.
  double bias(const Kinematics& kinematics) const {
    return isAngle() ? 0 : direction_W.dot(kinematics.point(origin).centripetal());
  }

  /// The Hessian of the value in the node's small rotation.
  Mat3 curvature(const Kinematics& kinematics) const {
    return isAngle() ? Mat3::Zero() : turningHessian(direction_W, kinematics.point(origin).lever_W);
  }
};

}  // namespace pivotry
