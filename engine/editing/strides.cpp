#include "engine/editing/strides.h"

#include <algorithm>

#include "engine/solve/consistency.h"

namespace pivotry {
namespace {

bool areGapsWithin(const ConstrainedSolver& solver, double largestGap) {
  for (int group = 0; group < std::ssize(solver.system().groups); ++group) {
    if (!(gapOf(solver, group, solver.activeRows(group)) <= largestGap)) {
      return false;
    }
  }
  return true;
}

}  // namespace

double sizeOfStride(const System& system, std::span<const Vec6> stride) {
  double size = 0;
  for (const Vec6& movement : stride) {
    size = std::max(size, movement.tail<3>().norm());
  }
  for (const ConstraintGroup& group : system.groups) {
    const Vec6& first = stride[system.sides[group.firstSide].node];
    const Vec6& last = stride[system.sides[group.firstSide + group.sideCount - 1].node];
    size = std::max(size, (last - first).head<3>().norm() / system.length);
  }
  return size;
}

void takeStride(const System& system, State& state, std::span<const Vec6> stride, double share) {
  for (std::size_t node = 1; node < stride.size(); ++node) {
    displace(state.nodes[node], share * stride[node]);
  }
  system.countTurns(state);
}

bool areAllClosed(const ConstrainedSolver& solver) {
  return areGapsWithin(solver, largestClosedGap);
}

// A step leaves a gap of about its square. Measuring that is cheaper than one more step.
bool closeAfterStride(ConstrainedSolver& solver, State& state) {
  constexpr double roundOff = 1e-12;
  if (!closeJoints(solver, state, geometricMetric, 1e-5)) {
    return false;
  }
  return areGapsWithin(solver, roundOff) ||
         (closeJoints(solver, state, geometricMetric, 1e-8) && areAllClosed(solver));
}

}  // namespace pivotry
