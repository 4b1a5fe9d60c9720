#include "engine/drives/hold_pace.h"

#include <algorithm>

#include "engine/drives/axis_reading.h"

namespace pivotry {
namespace {

// An effort may miss its straight prediction by these shares of its margin and of its size. Within
// a step it then strays from the chord by an eighth of that.
constexpr double marginShare = 0.1;
constexpr double sizeShare = 1e-3;

constexpr double mostShrinking = 0.3;  // An effort that jumps misses in a step of any length.

}  // namespace

double longestStepForHolds(const ConstrainedSolver& solver, const State& from, State& to) {
  const double h = to.time - from.time;
  double longest = unlimited;
  for (int drive = 0; drive < std::ssize(to.drives); ++drive) {
    DriveState& own = to.drives[drive];
    if (std::ranges::count(own.grips, Grip::Holding) == 0) {
      continue;
    }
    const AxisReading axis(solver, drive);
    const double effort = axis.holdingEffort(to);
    const double change = effort - axis.holdingEffort(from);
    const double miss = std::abs(change - h * std::exchange(own.effortRate, change / h));
    const EffortBounds bounds = axis.drive.boundsOfHold(own, axis.command);
    const double margin = std::max(0.0, std::min(effort - bounds.lower, bounds.upper - effort));
    const double allowed =
        marginShare * margin + sizeShare * std::abs(effort) + 1e5 * axis.effortRoundOff(to);
    longest = std::min(longest, h * std::max(mostShrinking, std::sqrt(allowed / miss)));
  }
  return longest;
}

double longestStepForGains(const ConstrainedSolver& solver) {
  double gain = 0;
  for (int drive = 0; drive < std::ssize(solver.system().drives); ++drive) {
    if (solver.kinematics().drives[drive].hold == Hold::Speed) {
      gain = std::max(gain, AxisReading(solver, drive).command.gain);
    }
  }
  return 1 / gain;
}

}  // namespace pivotry
