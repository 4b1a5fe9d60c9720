#pragma once

#include <array>
#include <span>

#include "engine/system/strand.h"
#include "engine/system/system.h"

// A slope node of the model is two nodes of the system, both points in the plane: the position r of
// a curve, and right after it the direction r'. Neither turns. A marker that needs a frame there,
// or lies between two of them, has a rider: a planar rigid node without mass, which one group of
// rows ties to the curve. The marker owns both, and the rider is the group's first side.

namespace pivotry {

using Vec2 = Eigen::Vector2d;
using Mat2 = Eigen::Matrix2d;

inline Vec3 inSpace(const Vec2& planar) {
  return {planar.x(), planar.y(), 0};
}

inline Mat3 inSpace(const Mat2& planar) {
  Mat3 spatial = Mat3::Zero();
  spatial.topLeftCorner<2, 2>() = planar;
  return spatial;
}

/// The derivatives, in a slope r', of ln |r'| and of its angle.
template <class Number>
struct SlopeGradients {
  using Planar = Eigen::Matrix<Number, 2, 1>;

  explicit SlopeGradients(const Eigen::Matrix<Number, 2, 1>& slope)
      : growth(slope * (1 / slope.dot(slope))), turn(-growth.y(), growth.x()) {}

  Eigen::Matrix<Number, 2, 2> hessianOfAngle() const {
    return -(turn * growth.transpose() + growth * turn.transpose());
  }

  /// The part of the angle's acceleration that the slope's does not give.
  Number biasOfAngle(const Planar& rate) const { return -2 * growth.dot(rate) * turn.dot(rate); }

  Planar growth;
  Planar turn;
};

/// A value, its rate and its acceleration.
using PlanarMotion = std::array<Vec2, 3>;

/// If there are no accelerations, the result's is zero.
PlanarMotion planarMotionOf(int node, const Kinematics& kinematics,
                            std::span<const Vec6> accelerations_W);

/// The frame whose x axis lies along the slope.
Pose poseAlong(const Vec2& position, const Vec2& slope);
SectionMotion motionAlong(const PlanarMotion& position, const PlanarMotion& slope);

/// Whether this is the position of a slope node.
inline bool hasSlope(const System& system, int node) {
  return node + 1 < std::ssize(system.nodes) && system.nodes[node + 1].isDirection;
}

SectionMotion motionOfSlopeNode(int node, const Kinematics& kinematics,
                                std::span<const Vec6> accelerations_W);

/// The groups that tie riders.
std::vector<int> riderGroups(const System& system);

inline int riderOf(const System& system, int group) {
  return system.sides[system.groups[group].firstSide].node;
}

}  // namespace pivotry
