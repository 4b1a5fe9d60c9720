#pragma once

#include <array>
#include <limits>
#include <string>

#include "engine/expr/lookup_table.h"
#include "engine/model/value.h"

namespace pivotry {

constexpr double unlimited = std::numeric_limits<double>::infinity();

enum class Control { Free, Force, Velocity, Position, Spring, Motion, Custom };

/// All that a motor's law may depend on.
struct MotorInput {
  double time = 0;
  double coordinate = 0;
  double speed = 0;
  double integral = 0;
};

/// What a motor under velocity, position or custom control is told.
struct SpeedCommand {
  double speed = 0;
  double acceleration = 0;  ///< The rate of that speed, while the joint has it.
  double gain = 0;          ///< -∂speed/∂q
  double error = 0;         ///< Of the position.
  double cap = unlimited;   ///< On the effort, but for the lock.
  bool isAtRest = false;    ///< It is told to stay where it is,
  bool isLocked = false;    ///< whatever the load.

  double bound() const {
    if (isLocked) {
      return unlimited;
    }
    return cap;
  }
};

/// What a motor under force or spring control gives, and how that falls with q and with its rate.
struct MotorPush {
  double effort = 0;
  double stiffness = 0;
  double damping = 0;
};

/// The law of a joint's motor (docs/joints.md). Its functions throw SolverError, which names the
/// joint, if one of the user's gives no finite number.
struct Motor {
  std::string jointName;
  Control control = Control::Free;
  double maxEffort = unlimited;
  TablePointer maxEffortTable;  ///< Against the size of the speed.
  double maxVelocity = unlimited;
  double proportionalGain = 0;
  double integralGain = 0;
  double derivativeGain = 0;
  double stiffness = 0;
  bool locks = false;
  bool takesShortWay = false;

  /// The target of time, and its first two derivatives. All null if it is 0.
  std::array<FunctionPointer, 3> targets;

  /// The speed and the cap of t, q, v and the target, and the derivatives by each. Null unless the
  /// control is custom.
  FunctionPointer controller;
  std::array<FunctionPointer, 4> controllerSlopes;

  bool holdsSpeed() const {
    return control == Control::Velocity || control == Control::Position ||
           control == Control::Custom;
  }
  bool pushes() const { return control == Control::Force || control == Control::Spring; }
  bool hasConstantTarget() const;

  /// Whether its functions differentiate themselves. Differences would show every jump as a peak.
  bool hasExactRates() const;

  double target(double time, int order = 0) const;
  double cap(double speed) const;
  double slopeOfCap(double speed) const;
  SpeedCommand command(const MotorInput& input) const;

  /// The load factor scales a constant force, as it does any load.
  MotorPush push(const MotorInput& input, double loadFactor) const;
};

}  // namespace pivotry
