#pragma once

#include <string>
#include <vector>

#include "engine/model/value.h"
#include "engine/system/kinematics.h"
#include "engine/system/polar_angle.h"

namespace pivotry {

/// In place of an index into System::joints, and into System::drives.
constexpr int noJoint = -1;
constexpr int noDrive = -1;

/// A coordinate at one instant. Its rate is onFirst · v + onSecond · v, of the two nodes.
struct CoordinateMotion {
  double value = 0;
  double rate = 0;
  Vec6 onFirst;
  Vec6 onSecond;
};

/// One elementary motion of a joint's second frame B in its first frame A: Tx, Ty, Tz, Rx, Ry or
/// Rz.
struct Freedom {
  bool isTurn = false;
  int axis = 2;

  /// Exact for R_AB = Rx Ry and for R_AB = Rz, and to first order for any small rotation.
  PolarAngle angle(const Mat3& R_WA, const Mat3& R_WB) const;

  /// A turn is within ±π.
  CoordinateMotion measure(const FrameMotion& a, const FrameMotion& b) const;

  /// The part of the second derivative that the nodes' accelerations do not give.
  double bias(const FrameMotion& a, const FrameMotion& b) const;

  /// "x" to "rz".
  std::string name() const { return std::string(isTurn ? "r" : "") + "xyz"[axis]; }
  std::string unit() const { return isTurn ? "rad" : "m"; }
  std::string effortUnit() const { return isTurn ? "N*m" : "N"; }

  bool operator==(const Freedom&) const = default;
};

/// A joint that has coordinates: X_AB is the product of its freedoms, in their order.
struct Joint {
  ItemId item;
  Attachment first;
  Attachment second;
  std::vector<Freedom> freedoms;  ///< One to three.
  double pitch = 0;               ///< A screw travels this far along z for each radian.
  bool isCyclic = false;

  /// In Kinematics::angles, which has minus the turn about z: it counts the first frame's angle
  /// from the second, so that the axis is the first's even where the two are opposed.
  int angle = noAngle;
  int effort = 0;
  int drive = noDrive;

  int size() const { return static_cast<int>(freedoms.size()); }

  /// Its coordinates are Euler angles, which are only shown and typed. No equation uses them.
  bool isBall() const { return size() == 3 && freedoms[0].isTurn; }
  bool countsTurns(int index) const {
    return angle != noAngle && freedoms[index].isTurn && freedoms[index].axis == 2;
  }

  /// X_AB
  Pose displacement(const Vec3& coordinates) const;

  /// `turn` is the angle about z with its whole turns, if it counts them.
  Vec3 coordinatesFrom(const Pose& X_AB, double turn) const;
  Vec3 coordinates(const Kinematics& kinematics) const;

  /// Of a ball, the angular velocity in the axes of A.
  Vec3 rates(const Kinematics& kinematics) const;

  /// Not of a ball.
  CoordinateMotion measure(const Kinematics& kinematics, int index = 0) const;
  double bias(const Kinematics& kinematics, int index = 0) const {
    return freedoms[index].bias(kinematics.frame(first), kinematics.frame(second));
  }
};

}  // namespace pivotry
