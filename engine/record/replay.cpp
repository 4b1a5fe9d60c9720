#include "engine/record/replay.h"

#include <algorithm>
#include <limits>

#include "engine/run/simulation_parts.h"

namespace pivotry {
namespace {

constexpr double timeRoundOff = 1e-14;

// A function is not called again, so one that was added after the run has no values.
Vec3 recordedValue(const Snapshot& instant, const Sensor& sensor) {
  const std::vector<Sensor>& sensors = instant.system->sensors;
  const auto old = std::ranges::find(sensors, sensor.item, &Sensor::item);
  return old != sensors.end() ? old->output.read(instant.readout).value
                              : Vec3::Constant(std::numeric_limits<double>::quiet_NaN());
}

}  // namespace

Snapshot withLooksOf(Snapshot instant, const SystemPointer& system) {
  if (instant.system == system || !movesAlike(instant.system->model, system->model)) {
    return instant;
  }
  std::vector<double> values;
  for (const Sensor& sensor : system->sensors) {
    const Vec3 value = sensor.function ? recordedValue(instant, sensor)
                                       : sensor.output.read(instant.readout).value;
    values.insert(values.end(), value.data(), value.data() + sensor.output.size);
  }
  instant.readout.sensors = std::move(values);
  instant.system = system;
  return instant;
}

bool isSolvableBetween(const Recording& recording) {
  if (!recording.canBeSolvedAgain()) {
    return false;
  }
  const System& system = *recording.instants.back()->system;
  return !system.hasCode && !hasStepCode(system);
}

Snapshot instantAt(const Recording& recording, double time, const Checkpoint& checkpoint) {
  const Snapshot& nearest = *recording.instants[recording.indexNearest(time)];
  const std::size_t count = recording.countUpTo(time);
  if (std::abs(nearest.time - time) <= timeRoundOff * time || count == 0 ||
      count == recording.instants.size() || !isSolvableBetween(recording)) {
    return nearest;
  }
  const Snapshot& earlier = *recording.instants[count - 1];
  if (earlier.system->hasCode || hasStepCode(*earlier.system)) {
    return nearest;
  }
  Simulation simulation(earlier.system, earlier.system->start, Analysis::Dynamics);
  simulation.goBackTo(earlier, earlier.system);
  if (!solveUntil(simulation, time, checkpoint)) {
    return nearest;
  }
  Snapshot solved = earlier;
  solved.time = time;
  solved.readout = simulation.readout();
  for (int node = 0; node < std::ssize(solved.X_WN); ++node) {
    solved.X_WN[node] = earlier.system->poseOf(node, simulation.state());
  }
  return solved;
}

std::optional<Snapshot> posesAt(const Recording& recording, double time) {
  const std::size_t count = recording.countUpTo(time);
  if (count == 0 || time > recording.span().to * (1 + timeRoundOff)) {
    return std::nullopt;
  }
  const Snapshot& before = *recording.instants[count - 1];
  const Snapshot& after = *recording.instants[std::min(count, recording.instants.size() - 1)];
  Snapshot blend{.time = time, .system = before.system, .X_WN = before.X_WN};
  if (after.time > before.time && after.X_WN.size() == before.X_WN.size()) {
    const double share = (time - before.time) / (after.time - before.time);
    for (std::size_t node = 0; node < blend.X_WN.size(); ++node) {
      Pose& X_WN = blend.X_WN[node];
      X_WN.position += share * (after.X_WN[node].position - X_WN.position);
      X_WN.rotation = Quat(X_WN.rotation).slerp(share, Quat(after.X_WN[node].rotation));
    }
  }
  return blend;
}

bool solveUntil(Simulation& simulation, double time, const Checkpoint& checkpoint) {
  while (simulation.time() < time * (1 - timeRoundOff)) {
    if (checkpoint) {
      checkpoint();
    }
    if (simulation.isStopped() || !simulation.stepTowards(time)) {
      return false;
    }
  }
  return !simulation.failure();
}

}  // namespace pivotry
