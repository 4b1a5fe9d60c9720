#include "engine/drives/axis_reading.h"

namespace pivotry {

AxisReading::AxisReading(const ConstrainedSolver& solver, int driveIndex)
    : kinematics(solver.kinematics()),
      drive(solver.system().drives[driveIndex]),
      joint(solver.system().jointOf(driveIndex)),
      q(joint.measure(kinematics)),
      unit(solver.system().unitOf(driveIndex)),
      system_(solver.system()) {
  const DriveState& state = kinematics.drives[driveIndex];
  if (drive.has(MotorSwitch)) {
    command = drive.motor.command({kinematics.time, q.value, q.rate, state.integral});
    hasMotor = !state.isJammed;
  }
  const double terms =
      q.onFirst.cwiseAbs().dot(kinematics.nodes[joint.first.node].velocity().cwiseAbs()) +
      q.onSecond.cwiseAbs().dot(kinematics.nodes[joint.second.node].velocity().cwiseAbs());
  const double roundOff = 1e-14 * (unit + std::abs(q.value));
  placeTolerance = 1e-9 * unit + roundOff;
  speedTolerance = 1e-10 * (unit + terms) + std::abs(command.gain) * roundOff;
}

double AxisReading::effortRoundOff(const State& state) const {
  const double load = state.multipliers[drive.group.index.group].cwiseAbs().maxCoeff();
  return 1e-11 * system_.length / unit * (system_.mass * system_.length + load);
}

double AxisReading::acceleration(const State& state) const {
  const auto ofNode = [&](int node) {
    return toWorldAxes(kinematics.nodes[node], state.nodes[node].acceleration);
  };
  return q.onFirst.dot(ofNode(joint.first.node)) + q.onSecond.dot(ofNode(joint.second.node)) +
         joint.bias(kinematics);
}

}  // namespace pivotry
