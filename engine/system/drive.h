#pragma once

#include <optional>

#include "engine/system/constraint_row.h"
#include "engine/system/drive_state.h"
#include "engine/system/motor.h"

namespace pivotry {

enum class JointMode { Dynamic, Passive, Dependent };

/// q = offset + coefficient · q of the master, by a one-way row in a group of its own.
struct Dependency {
  int master = 0;  ///< In System::joints.
  double offset = 0;
  double coefficient = 1;
  GroupIndex index;
};

/// All that acts on the coordinates of a joint, or places them. A joint that is simply free has
/// none. Whatever the joint's mode ignores has its default here.
struct Drive {
  int joint = 0;  ///< In System::joints.
  JointMode mode = JointMode::Dynamic;
  std::optional<Vec3> start;    ///< None leaves it as the bodies are placed.
  Vec3 damping = Vec3::Zero();  ///< By coordinate.

  // Only for a joint with one coordinate.
  Motor motor;
  double friction = 0;
  double lower = -unlimited;
  double upper = unlimited;
  double restitution = 0;
  std::optional<Dependency> dependency;

  /// Each coordinate has a row in the joint's own group, so that a tree stays a tree.
  AddedGroup group;
  int firstRow = 0;

  bool hasLimits() const { return upper != unlimited; }
  bool hasMotion() const { return motor.control == Control::Motion; }

  /// A motion gives way to nothing, so its limits are only watched. Those of a passive joint
  /// only bound its posing.
  bool has(Switch which) const {
    if (which == LimitSwitch) {
      return hasLimits() && mode == JointMode::Dynamic && !hasMotion();
    }
    return which == MotorSwitch ? motor.holdsSpeed() : friction > 0;
  }
  bool hasSwitches() const { return has(LimitSwitch) || has(MotorSwitch) || has(FrictionSwitch); }
};

/// Of an effort that slips, whose bounds are ±`bound`. Zero for any other grip.
inline double slippingEffort(Grip grip, double bound) {
  if (grip == Grip::Forward || grip == Grip::Backward) {
    return grip == Grip::Forward ? bound : -bound;
  }
  return 0;
}

}  // namespace pivotry
