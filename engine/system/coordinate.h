#pragma once

#include <memory>

#include "engine/system/kinematics.h"

namespace pivotry {

struct RotationMeasure;

/// One coordinate of a node: its origin's position along a fixed direction, its angle about one,
/// or one of the numbers that describe its rotation in space.
struct Coordinate {
  Attachment origin;
  Vec3 direction_W = Vec3::UnitX();
  int angle = noAngle;
  double zero = 0;                                  ///< It is counted from here.
  std::shared_ptr<const RotationMeasure> rotation;  ///< If set, it replaces direction and angle.

  bool isAngle() const { return angle != noAngle || rotation; }

  double value(const Kinematics& kinematics) const {
    if (rotation) {
      return valueOfRotation(kinematics) - zero;
    }
    return (isAngle() ? kinematics.angles[angle] : direction_W.dot(kinematics.point(origin).p_WM)) -
           zero;
  }

  /// The rate is this times the node's velocities, and forces act along it.
  Vec6 gradient(const Kinematics& kinematics) const {
    if (rotation) {
      return fromTorque(axisOfRotation(kinematics));
    }
    return isAngle() ? fromTorque(direction_W) : kinematics.point(origin).fromForce(direction_W);
  }

  double rate(const Kinematics& kinematics) const {
    return gradient(kinematics).dot(kinematics.nodes[origin.node].velocity());
  }

  /// The part of the rate's derivative that the node's accelerations do not give.
  double bias(const Kinematics& kinematics) const {
    if (rotation) {
      const Vec3& w_W = kinematics.nodes[origin.node].w_WN;
      return w_W.dot(slopeOfTorque(kinematics) * w_W);
    }
    return isAngle() ? 0 : direction_W.dot(kinematics.point(origin).centripetal());
  }

  /// The derivative of the gradient's torque in the node's small rotation.
  Mat3 slopeOfTorque(const Kinematics& kinematics) const;

  /// False if an axis stands in for the gradient. The rate is then not the value's derivative.
  bool followsGradient() const;
  Coordinate withTrueGradient() const;

 private:
  double valueOfRotation(const Kinematics& kinematics) const;
  Vec3 axisOfRotation(const Kinematics& kinematics) const;
};

}  // namespace pivotry
