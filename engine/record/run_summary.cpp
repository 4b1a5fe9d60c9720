#include "engine/record/run_summary.h"

#include <algorithm>
#include <cmath>
#include <unordered_map>

#include "engine/system/applied_loads.h"

namespace pivotry {
namespace {

// The same peak of a later cycle differs by the solver's error, and does not replace the first.
void raise(Peak& peak, double value, double time, bool isIndeterminate = false) {
  constexpr double leastGain = 1 + 1e-7;
  peak.sumOfSquares += value * value;
  if (value > leastGain * peak.value) {
    peak = {value, time, isIndeterminate, peak.sumOfSquares};
  }
}

}  // namespace

void RunSummary::add(const Snapshot& instant) {
  const System& system = *instant.system;
  const Readout& now = instant.readout;
  followItems(system);
  for (std::size_t index = 0; index < items.size(); ++index) {
    const SplitEffort effort = splitEffort(system, now, static_cast<int>(index));
    const auto raiseBoth = [&](Peak& force, Peak& torque, const Wrench& wrench) {
      raise(force, wrench.force_W.norm(), instant.time, wrench.isForceOpen());
      raise(torque, wrench.torque_W.norm(), instant.time, wrench.isTorqueOpen());
    };
    raiseBoth(items[index].force, items[index].torque, effort.rest);
    raiseBoth(items[index].motorForce, items[index].motorTorque, effort.motor);
  }
  for (std::size_t node = 0; node < system.nodes.size(); ++node) {
    if (!system.nodes[node].isDirection) {
      topSpeed = std::max(topSpeed, now.kinematics.nodes[node].v_WC.norm());
    }
  }

  addWork(instant);
  last = now.totals;
  if (count_++ == 0) {
    first = last;
  }
  raise(energyError, std::abs(last.energyError - first.energyError), instant.time);
  turnover = std::max({turnover, last.kinetic, std::abs(last.potential - first.potential),
                       std::abs(last.work - first.work), last.dissipated - first.dissipated});
  raise(drift, last.largestGap, instant.time);
  raise(angularDrift, last.largestAngularGap, instant.time);
}

double RunSummary::usualSize(const Peak& peak) const {
  constexpr double mostTimesRms = 3;
  const double rms =
      std::sqrt(peak.sumOfSquares / static_cast<double>(std::max<std::int64_t>(count_, 1)));
  return std::min(peak.value, mostTimesRms * rms);
}

void RunSummary::addWork(const Snapshot& instant) {
  const System& system = *instant.system;
  const Readout& now = instant.readout;
  double motorPower = 0;
  for (const Drive& drive : system.drives) {
    const Joint& joint = system.joints[drive.joint];
    motorPower += now.efforts[joint.effort].drive.dot(joint.rates(now.kinematics));
  }
  double loadPower = 0;
  for (std::size_t load = 0; load < system.appearance.loads.size(); ++load) {
    const Site& site = system.sites[system.appearance.loads[load].item.index];
    loadPower += system.loadsWithPotential[load] ? 0 : now.efforts[site.effort].power;
  }
  const double halfStep = count_ > 0 ? (instant.time - lastTime_) / 2 : 0;
  motorWork += halfStep * (std::exchange(motorPower_, motorPower) + motorPower);
  loadWork += halfStep * (std::exchange(loadPower_, loadPower) + loadPower);
  lastTime_ = instant.time;
}

void RunSummary::followItems(const System& system) {
  if (std::ranges::equal(items, system.effortOwners, {}, &ItemPeaks::item)) {
    return;
  }
  std::unordered_map<std::uint32_t, ItemPeaks> known;
  for (const ItemPeaks& peaks : items) {
    known[peaks.item.index] = peaks;
  }
  items.clear();
  for (const ItemId item : system.effortOwners) {
    items.push_back(known[item.index]);
    items.back().item = item;
  }
}

}  // namespace pivotry
