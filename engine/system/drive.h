#pragma once

#include <algorithm>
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

struct EffortBounds {
  double lower = -unlimited;
  double upper = unlimited;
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

  Vec3 withinLimits(Vec3 coordinates) const {
    coordinates[0] = std::clamp(coordinates[0], lower, upper);
    return coordinates;
  }

  /// While a limit holds, which it does at exactly its own value: 1 for the upper, -1 for the
  /// lower.
  double outward(const DriveState& state) const { return state.held[0] == upper ? 1 : -1; }

  /// What the switch that holds can give. Any other hold has no bounds.
  EffortBounds boundsOfHold(const DriveState& state, const SpeedCommand& command) const {
    if (state.grips[MotorSwitch] == Grip::Holding) {
      return {-command.bound(), command.bound()};
    }
    if (state.grips[FrictionSwitch] == Grip::Holding) {
      return {-friction, friction};
    }
    if (state.grips[LimitSwitch] != Grip::Holding || state.grips[MotorSwitch] == Grip::Stalled ||
        lower == upper) {
      return {};
    }
    return outward(state) > 0 ? EffortBounds{.upper = 0} : EffortBounds{.lower = 0};
  }
};

/// Of an effort that slips, whose bounds are ±`bound`. Zero for any other grip.
inline double slippingEffort(Grip grip, double bound) {
  if (grip == Grip::Forward || grip == Grip::Backward) {
    return grip == Grip::Forward ? bound : -bound;
  }
  return 0;
}

}  // namespace pivotry
