#pragma once

#include <vector>

#include "engine/core/geometry.h"
#include "engine/system/coupler_state.h"
#include "engine/system/drive_state.h"

// Items see every node alike: a centre of mass C, axes N, and six components of motion and of force
// in world axes, about C. The solver ignores the components that a node does not have.

namespace pivotry {

/// The node that never moves.
constexpr int groundNode = 0;

/// In place of an index into Kinematics::angles.
constexpr int noAngle = -1;

struct NodeMotion {
  Vec3 p_WC = Vec3::Zero();
  Mat3 R_WN = Mat3::Identity();
  Vec3 v_WC = Vec3::Zero();
  Vec3 w_WN = Vec3::Zero();
  Quat q_WN = Quat::Identity();  ///< The same as R_WN, with a sign that is continuous in time.

  Vec6 velocity() const { return stack(v_WC, w_WN); }
};

/// A marker M, fixed to a node.
struct Attachment {
  int node = groundNode;
  Vec3 lever_N = Vec3::Zero();  ///< From C to M.
  Mat3 R_NM = Mat3::Identity();
};

/// The same where only the position matters. It is a third of the size, and quicker to follow.
struct PointAttachment {
  explicit PointAttachment(const Attachment& marker)
      : node(marker.node), isAtCentre(marker.lever_N.isZero(0)), lever_N(marker.lever_N) {}

  int node;
  bool isAtCentre;
  Vec3 lever_N;
};

struct PointMotion {
  Vec3 lever_W;  ///< From C to M.
  Vec3 p_WM;
  Vec3 v_WM;
  Vec3 w_WM;

  /// Jᵀ f: what a force at the marker does to the node.
  Vec6 fromForce(const Vec3& force_W) const { return stack(force_W, lever_W.cross(force_W)); }

  /// The part of the marker's acceleration that the node's accelerations do not give.
  Vec3 centripetal() const { return w_WM.cross(w_WM.cross(lever_W)); }
};

struct FrameMotion : PointMotion {
  Mat3 R_WM;
};

/// Jᵀ m: what a torque does to the node.
inline Vec6 fromTorque(const Vec3& torque_W) {
  return stack(Vec3::Zero(), torque_W);
}

/// Where everything is and how it moves, at one instant.
struct Kinematics {
  double time = 0;
  double loadFactor = 1;  ///< Scales every load that has no user function.
  std::vector<NodeMotion> nodes;
  std::vector<double> angles;  ///< Of System::countedAngles.
  std::vector<DriveState> drives;
  std::vector<CouplerState> couplers;
  std::vector<Vec3> loadValues;  ///< As in the state.

  PointMotion point(const Attachment& marker) const {
    const NodeMotion& node = nodes[marker.node];
    return pointOn(node, node.R_WN * marker.lever_N);
  }

  PointMotion point(const PointAttachment& marker) const {
    const NodeMotion& node = nodes[marker.node];
    Vec3 lever_W = Vec3::Zero();
    if (!marker.isAtCentre) {
      lever_W.noalias() = node.R_WN * marker.lever_N;
    }
    return pointOn(node, lever_W);
  }

  static PointMotion pointOn(const NodeMotion& node, const Vec3& lever_W) {
    return {lever_W, node.p_WC + lever_W, node.v_WC + node.w_WN.cross(lever_W), node.w_WN};
  }

  FrameMotion frame(const Attachment& marker) const {
    return {point(marker), nodes[marker.node].R_WN * marker.R_NM};
  }
};

}  // namespace pivotry
