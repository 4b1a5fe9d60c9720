#pragma once

#include <cmath>

#include "support/models.h"

namespace pivotry::test {

/// The mass `m` on the spring `k`, pushed from rest by `push` along x, for a second. Its sensor is
/// "Position". The solver fails once the time is past `until`.
inline Model oscillator() {
  Workbench bench;
  bench.setParameters({{"m", "1 kg"}, {"k", "100 N/m"}, {"push", 2}, {"until", 1e9}});
  bench.setSetting("timeIntegration.stepSize", "auto");
  bench.setSetting("timeIntegration.relativeTolerance", 1e-9);
  bench.setSetting("timeIntegration.absoluteTolerance", 1e-12);
  bench.setSetting("solutionSettings.sensorsWritePeriod", 1e-3);
  const ItemId mass = bench.point("mass", 1, Vec3::Zero());
  bench.set(mass, "mass", "m");
  createConnection(bench, "SpringDamper", "spring", {bench.ground}, {mass}, {{"stiffness", "k"}});
  const ItemId marker = bench.add("MarkerBodyPosition", "centre", {{"body", mass}});
  bench.add("LoadForceVector", "force",
            {{"marker", marker}, {"loadVectorUserFunction", {"push", "1e-9*sqrt(until - t)", 0}}});
  bench.watch(mass, "Position");
  return bench.result();
}

/// Its x at the time t.
inline double travelOfOscillator(double m, double k, double t = 1, double push = 2) {
  return push / k * (1 - std::cos(std::sqrt(k / m) * t));
}

}  // namespace pivotry::test
