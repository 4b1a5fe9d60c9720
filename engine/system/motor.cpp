#include "engine/system/motor.h"

#include <algorithm>
#include <cmath>
#include <numbers>

#include <fmt/core.h>

#include "engine/core/diagnostic.h"
#include "engine/expr/user_function.h"

namespace pivotry {
namespace {

// v = P e + I ∫e - D v, solved for v.
SpeedCommand commandPosition(const Motor& motor, const MotorInput& input) {
  double error = motor.target(input.time) - input.coordinate;
  if (motor.takesShortWay) {
    error = std::remainder(error, 2 * std::numbers::pi);
  }
  const double proportional = motor.proportionalGain / (1 + motor.derivativeGain);
  const double integral = motor.integralGain / (1 + motor.derivativeGain);
  return {
      .speed = proportional * error + integral * input.integral,
      .acceleration = proportional * (motor.target(input.time, 1) - input.speed) + integral * error,
      .gain = proportional,
      .error = error};
}

// v = u(t, q, v), solved for v by one Newton step. That is exact where the joint has the speed.
SpeedCommand commandByController(const Motor& motor, const MotorInput& input) {
  const std::array arguments = {input.time, input.coordinate, input.speed,
                                motor.target(input.time)};
  std::array<double, 2> results{};
  motor.controller->evaluate(arguments, results);
  const auto [speed, cap] = results;
  if (!std::isfinite(speed + cap) || cap < 0) {
    throw SolverError(
        motor.jointName,
        fmt::format(
            "at t = {:g} s and q = {:g} its controller gives no finite number, or a cap below 0. "
            "Look for a division by zero, or a root of a negative number.",
            input.time, input.coordinate));
  }
  // A law such as a root has no slope at a point where it still has a value.
  const auto slopeBy = [&](int argument) {
    motor.controllerSlopes.at(argument)->evaluate(arguments, results);
    return std::isfinite(results[0]) ? results[0] : 0;
  };
  const double divisor = 1 - slopeBy(2);
  if (divisor < 1e-9) {
    throw SolverError(
        motor.jointName,
        fmt::format("at t = {:g} s the velocity of its controller grows with v as fast as v does, "
                    "or faster, so no speed can meet it. Give v a factor below 1.",
                    input.time));
  }
  const double byCoordinate = slopeBy(1);
  const double rate =
      slopeBy(0) + byCoordinate * input.speed + slopeBy(3) * motor.target(input.time, 1);
  return {.speed = divisor == 1 ? speed : input.speed + (speed - input.speed) / divisor,
          .acceleration = rate / divisor,
          .gain = -byCoordinate / divisor,
          .cap = cap};
}

}  // namespace

bool Motor::hasConstantTarget() const {
  return !targets[0] || targets[0]->isConstant();
}

bool Motor::hasExactRates() const {
  return (!targets[1] || targets[1]->isSymbolic()) &&
         (!controller || controllerSlopes[0]->isSymbolic());
}

double Motor::target(double time, int order) const {
  double result = 0;
  if (const FunctionPointer& function = targets.at(order)) {
    function->evaluate({&time, 1}, {&result, 1});
  }
  if (!std::isfinite(result)) {
    throw SolverError(jointName,
                      fmt::format("its target has no finite {} at t = {:g} s. Look for a division "
                                  "by zero, or a root of zero or less.",
                                  order == 0 ? "value" : "derivative", time));
  }
  return result;
}

double Motor::cap(double speed) const {
  if (!maxEffortTable) {
    return maxEffort;
  }
  const std::vector<double>& speeds = maxEffortTable->arguments();
  const double size = std::clamp(std::abs(speed), speeds.front(), speeds.back());
  return std::clamp(maxEffortTable->value(size, 0), 0.0, maxEffort);
}

double Motor::slopeOfCap(double speed) const {
  const double size = std::abs(speed);
  if (!maxEffortTable || size < maxEffortTable->arguments().front() ||
      size > maxEffortTable->arguments().back() || cap(speed) == maxEffort) {
    return 0;
  }
  return std::copysign(1, speed) * maxEffortTable->slope(size, 0);
}

SpeedCommand Motor::command(const MotorInput& input) const {
  SpeedCommand command;
  if (control == Control::Position) {
    command = commandPosition(*this, input);
  } else if (control == Control::Custom) {
    command = commandByController(*this, input);
  } else {
    command = {.speed = target(input.time), .acceleration = target(input.time, 1)};
  }
  if (std::abs(command.speed) > maxVelocity) {
    command.speed = std::copysign(maxVelocity, command.speed);
    command.acceleration = 0;
    command.gain = 0;
  }
  command.cap = std::min(command.cap, cap(input.speed));
  command.isAtRest =
      control == Control::Velocity && command.speed == 0 && command.acceleration == 0;
  command.isLocked = command.isAtRest && locks;
  return command;
}

MotorPush Motor::push(const MotorInput& input, double loadFactor) const {
  MotorPush wanted{(hasConstantTarget() ? loadFactor : 1) * target(input.time)};
  if (control == Control::Spring) {
    wanted = {stiffness * (target(input.time) - input.coordinate), stiffness};
  }
  if (std::abs(wanted.effort) <= cap(input.speed)) {
    return wanted;
  }
  const double sign = std::copysign(1, wanted.effort);
  return {sign * cap(input.speed), 0, -sign * slopeOfCap(input.speed)};
}

}  // namespace pivotry
