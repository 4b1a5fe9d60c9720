#include "engine/solve/load_sharing.h"

#include <algorithm>

#include "engine/system/elimination.h"

namespace pivotry {
namespace {

bool holds(const DriveState& drive) {
  return drive.hold != Hold::None;
}

}  // namespace

std::optional<State> withLoadsShared(const System& system, const State& state) {
  std::optional<State> shared;
  if (std::ranges::none_of(state.drives, holds)) {
    return shared;
  }
  for (int index = 0; index < std::ssize(state.drives); ++index) {
    const Drive& drive = system.drives[index];
    const DriveState& own = state.drives[index];
    if (holds(own) || own.isJammed || !system.elimination->mayDrop[drive.group.index.group]) {
      continue;
    }
    for (const Switch which : {MotorSwitch, FrictionSwitch}) {
      if (drive.has(which) && own.grips[which] == Grip::Idle) {
        if (!shared) {
          shared = state;
        }
        shared->drives[index].grips[which] = Grip::Holding;
        shared->drives[index].held = system.coordinatesOf(system.jointOf(index), state);
        system.setHold(*shared, index, which == MotorSwitch ? Hold::Speed : Hold::Coordinates);
        break;
      }
    }
  }
  return shared;
}

bool holdsWithinBounds(const ConstrainedSolver& solver, const State& state) {
  const System& system = solver.system();
  for (int index = 0; index < std::ssize(state.drives); ++index) {
    const Drive& drive = system.drives[index];
    const DriveState& own = state.drives[index];
    const double effort = -state.multipliers[drive.group.index.group][drive.firstRow];
    SpeedCommand command;
    if (drive.has(MotorSwitch)) {
      const CoordinateMotion q = system.jointOf(index).measure(solver.kinematics());
      command = drive.motor.command({state.time, q.value, q.rate, own.integral});
    }
    const EffortBounds bounds = drive.boundsOfHold(own, command);
    if (effort < bounds.lower || effort > bounds.upper) {
      return false;
    }
  }
  return true;
}

}  // namespace pivotry
