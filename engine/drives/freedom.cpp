#include "engine/drives/freedom.h"

#include <algorithm>

#include "engine/solve/consistency.h"
#include "engine/solve/scatter.h"
#include "engine/system/elimination.h"

namespace pivotry {
namespace {

// In radians, or as shares of the largest part.
constexpr double nudgeSize = 0.03;
constexpr double leastMove = 2e-6;  // Well above the play of a loop with rounded dimensions.

// Of the response that a unit effort would have on the model's largest mass.
constexpr double leastResponse = 1e-9;

// Leaves the nodes' response to a unit effort on the joint in the solver.
void push(ConstrainedSolver& solver, const Joint& joint) {
  const CoordinateMotion q = joint.measure(solver.kinematics());
  solver.clear();
  solver.nodePart()[joint.first.node] += q.onFirst;
  solver.nodePart()[joint.second.node] += q.onSecond;
  solver.solve();
}

double responseOf(ConstrainedSolver& solver, const Joint& joint) {
  const CoordinateMotion q = joint.measure(solver.kinematics());
  return q.onFirst.dot(solver.nodePart()[joint.first.node]) +
         q.onSecond.dot(solver.nodePart()[joint.second.node]);
}

double leastResponseOf(const System& system, const Joint& joint) {
  return leastResponse / system.mass / std::pow(system.length / system.unitOf(joint), 2);
}

double responseIn(ConstrainedSolver& solver, State state, const Joint& joint) {
  solver.evaluate(state);
  solver.factorOrThrow(state, geometricMetric);
  push(solver, joint);
  return responseOf(solver, joint);
}

// The joint's response falls with the square of the distance to the dead point, so it is many times
// larger after a nudge. That of a joint that is merely geared down stays the same.
bool isNearDeadPoint(ConstrainedSolver& solver, State state, int drive) {
  const Joint& joint = solver.system().jointOf(drive);
  solver.system().setHold(state, drive, Hold::None);
  try {
    const std::optional<State> nudged = offDeadPoint(solver, state, drive);
    return nudged && responseIn(solver, *nudged, joint) > 4 * responseIn(solver, state, joint);
  } catch (const SolverError&) {
    return false;
  }
}

}  // namespace

bool isFreeToMove(ConstrainedSolver& solver, State state, int drive, RowMask rows) {
  const System& system = solver.system();
  if (!system.elimination->mayDrop[system.drives[drive].group.index.group]) {
    return true;
  }
  const auto countRedundantRows = [&] {
    solver.factorOrThrow(state, geometricMetric);
    return countMobility(solver).redundantRows;
  };
  solver.evaluate(state);
  const int before = countRedundantRows();
  system.setRows(state, drive, rows, RowMode::HoldsPosition);
  return countRedundantRows() == before;
}

bool holdUnlessItBlocks(ConstrainedSolver& solver, State& state, int drive,
                        std::span<const int> moved) {
  const System& system = solver.system();
  state.drives[drive].held = system.coordinatesOf(system.jointOf(drive), state);
  system.setHold(state, drive, Hold::Coordinates);
  if (std::ranges::all_of(moved, [&](int each) { return isFreeToMove(solver, state, each); })) {
    return true;
  }
  system.setHold(state, drive, Hold::None);
  return false;
}

// The Schur complement of the two joints' responses to each other.
bool isFreeOfMaster(ConstrainedSolver& solver, State state, int drive) {
  const System& system = solver.system();
  const Joint& follower = system.jointOf(drive);
  const Joint& master = system.joints[system.drives[drive].dependency->master];
  solver.evaluate(state);
  solver.factorOrThrow(state, geometricMetric);
  push(solver, master);
  const double ofMaster = responseOf(solver, master);
  const double shared = responseOf(solver, follower);
  push(solver, follower);
  const double tied = ofMaster > leastResponseOf(system, master) ? shared * shared / ofMaster : 0;
  return responseOf(solver, follower) - tied > leastResponseOf(system, follower);
}

std::optional<State> offDeadPoint(ConstrainedSolver& solver, State state, int drive) {
  const System& system = solver.system();
  const Vec3 before = system.coordinatesOf(system.jointOf(drive), state);
  solver.evaluate(state);
  solver.factorOrThrow(state, geometricMetric);
  solver.clear();
  Scatter scatter;
  for (Vec6& load : solver.nodePart()) {
    std::ranges::generate(load, [&] { return system.mass * scatter.next(); });
    load.tail<3>() *= system.length;
  }
  solver.solve();
  double size = 0;
  for (const Vec6& motion : solver.nodePart()) {
    size = std::max(size, system.sizeOf(motion));
  }
  if (size < 1e-6) {
    return std::nullopt;
  }
  for (int node = 1; node < std::ssize(state.nodes); ++node) {
    displace(state.nodes[node], nudgeSize * system.length / size * solver.nodePart()[node]);
  }
  bool hasClosed = closeJoints(solver, state, staticMetric);
  for (int group = 0; group < std::ssize(system.groups); ++group) {
    hasClosed = hasClosed && isClosed(solver, group);
  }
  const double moved = (system.coordinatesOf(system.jointOf(drive), state) - before).norm();
  return hasClosed && moved > leastMove * system.unitOf(drive) ? std::optional(state)
                                                               : std::nullopt;
}

std::optional<int> findMotorAtDeadPoint(ConstrainedSolver& solver, const State& state) {
  const System& system = solver.system();
  for (int drive = 0; drive < std::ssize(system.drives); ++drive) {
    const Hold hold = state.drives[drive].hold;
    const bool isInLoop = system.elimination->mayDrop[system.drives[drive].group.index.group];
    if ((hold == Hold::Speed || hold == Hold::Target) && isInLoop &&
        isNearDeadPoint(solver, state, drive)) {
      return drive;
    }
  }
  return std::nullopt;
}

}  // namespace pivotry
