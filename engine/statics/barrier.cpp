#include "engine/statics/barrier.h"

#include <limits>

namespace pivotry {
namespace {

constexpr int samplesInAScan = 8;
constexpr int mostZooms = 6;

// As multiples of the drive: a fall of resistance that counts, and a rise that Newton would take
// too long to come back from.
constexpr double leastFall = 0.01;
constexpr double steepestRise = 1e12;

// What loads and springs put against the step, at a share of it. Not a number where one has none.
double resistanceAt(ConstrainedSolver& solver, State state, const NodeVector& step, double share) {
  for (int node = 1; node < step.cols(); ++node) {
    displace(state.nodes[node], share * step.col(node));
  }
  try {
    solver.evaluate(state);
  } catch (const SolverError&) {
    return std::numeric_limits<double>::quiet_NaN();
  }
  double resistance = 0;
  for (int node = 1; node < step.cols(); ++node) {
    resistance -= solver.equations().forces_W[node].dot(step.col(node));
  }
  return resistance;
}

}  // namespace

double shareBeforeBarrier(ConstrainedSolver& solver, const State& state, const NodeVector& step,
                          double drive) {
  const double start = resistanceAt(solver, state, step, 0);
  double span = 1;
  for (int zoom = 0; zoom < mostZooms; ++zoom, span /= samplesInAScan) {
    double highest = start;
    int clearCount = 0;
    for (; clearCount < samplesInAScan; ++clearCount) {
      const double resistance =
          resistanceAt(solver, state, step, span * (clearCount + 1) / samplesInAScan);
      const bool isClear =
          resistance >= highest - leastFall * drive && resistance < start + steepestRise * drive;
      if (!isClear) {
        break;
      }
      highest = std::max(highest, resistance);
    }
    if (clearCount > 0 && highest > start) {
      return span * clearCount / samplesInAScan;
    }
    if (clearCount == samplesInAScan) {
      break;  // It only falls, so the barrier is behind.
    }
  }
  return 1;
}

}  // namespace pivotry
