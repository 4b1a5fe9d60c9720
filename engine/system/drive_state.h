#pragma once

#include <array>
#include <cstdint>

#include "engine/core/geometry.h"

namespace pivotry {

/// What the rows of a joint's coordinates hold them to.
enum class Hold : std::uint8_t {
  None,
  Coordinates,  ///< DriveState::held.
  Speed,        ///< The speed that its motor is told.
  Target,       ///< Its motor's target, exactly.
  Master,
};

/// What can hold a coordinate with a bounded effort. They share one row, so one at most holds.
enum Switch : std::uint8_t { LimitSwitch, MotorSwitch, FrictionSwitch };
constexpr std::array switches = {LimitSwitch, MotorSwitch, FrictionSwitch};

enum class Grip : std::uint8_t {
  Idle,      ///< It gives no effort.
  Holding,   ///< It gives what is needed, which lies within its bounds.
  Forward,   ///< It slips, and gives its upper bound,
  Backward,  ///< or its lower one.
  Stalled,   ///< A motor without a cap stands against the joint's own limit, which holds.
};

/// The part of the state that belongs to a Drive. It stays the same within a step, but for the
/// controller's integral.
struct DriveState {
  Hold hold = Hold::None;
  std::array<Grip, switches.size()> grips{};

  /// Other joints leave it no freedom, so its master, its motion or its motor without a cap is
  /// ignored.
  bool isJammed = false;
  Vec3 held = Vec3::Zero();
  double integral = 0;    ///< Of the position controller's error,
  double error = 0;       ///< which is this now.
  double effortRate = 0;  ///< Of the switch that holds, in the last automatic step.
};

}  // namespace pivotry
