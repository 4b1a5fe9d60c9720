#include "engine/system/slope.h"

namespace pivotry {

PlanarMotion planarMotionOf(int node, const Kinematics& kinematics,
                            std::span<const Vec6> accelerations_W) {
  const NodeMotion& motion = kinematics.nodes[node];
  return {motion.p_WC.head<2>(), motion.v_WC.head<2>(),
          accelerations_W.empty() ? Vec2::Zero() : Vec2(accelerations_W[node].head<2>())};
}

Pose poseAlong(const Vec2& position, const Vec2& slope) {
  const Vec2 tangent = slope.normalized();
  Pose X_WS{inSpace(position)};
  X_WS.rotation.topLeftCorner<2, 2>() << tangent.x(), -tangent.y(), tangent.y(), tangent.x();
  return X_WS;
}

SectionMotion motionAlong(const PlanarMotion& position, const PlanarMotion& slope) {
  const SlopeGradients gradients(slope[0]);
  const double angularAcceleration = gradients.turn.dot(slope[2]) + gradients.biasOfAngle(slope[1]);
  return {poseAlong(position[0], slope[0]),
          stack(inSpace(position[1]), gradients.turn.dot(slope[1]) * Vec3::UnitZ()),
          stack(inSpace(position[2]), angularAcceleration * Vec3::UnitZ())};
}

SectionMotion motionOfSlopeNode(int node, const Kinematics& kinematics,
                                std::span<const Vec6> accelerations_W) {
  return motionAlong(planarMotionOf(node, kinematics, accelerations_W),
                     planarMotionOf(node + 1, kinematics, accelerations_W));
}

// Markers are compiled before every other item that has rows, except for bodies.
std::vector<int> riderGroups(const System& system) {
  std::vector<int> groups;
  for (int group = 0; group < std::ssize(system.groups); ++group) {
    const Category category = system.model.at(system.groups[group].item).type->category;
    if (category > Category::Marker) {
      break;
    }
    if (category == Category::Marker) {
      groups.push_back(group);
    }
  }
  return groups;
}

}  // namespace pivotry
