#include "engine/system/strand_outputs.h"

#include <algorithm>
#include <limits>

#include "engine/system/output_makers.h"
#include "engine/system/strand.h"

namespace pivotry {
namespace {

using outputs::output;

// At both ends of each element, since a point load makes a jump, and in its middle.
template <class Measure>
double peakOf(const Strand& strand, const Readout& now, const Measure& measure) {
  double peak = -std::numeric_limits<double>::infinity();
  for (std::size_t next = 1; next < strand.knots.size(); ++next) {
    const double from = strand.knots[next - 1].station;
    const double to = strand.knots[next].station;
    for (const double station : {from, (from + to) / 2, std::nextafter(to, from)}) {
      peak = std::max(peak, measure(strand.loadAt(station, now)));
    }
  }
  return peak;
}

}  // namespace

std::vector<Output> motionOutputsOf(const std::shared_ptr<const Strand>& strand,
                                    const Vec3& point) {
  using Now = const Readout&;
  const auto motion = [=](Now now) { return strand->motionOf(point, now.kinematics, {}); };
  const auto acceleration = [=](Now now) {
    return strand->motionOf(point, now.kinematics, now.accelerations_W).acceleration_W;
  };
  const auto localSpin = [=](Now now) -> Vec3 {
    const SectionMotion section = motion(now);
    return section.X_WS.rotation.transpose() * section.velocity_W.tail<3>();
  };
  return {
      output("Position", "m", [=](Now now) { return motion(now).X_WS.position; }),
      output("Velocity", "m/s", [=](Now now) -> Vec3 { return motion(now).velocity_W.head<3>(); }),
      output("Acceleration", "m/s^2", [=](Now now) -> Vec3 { return acceleration(now).head<3>(); }),
      output("Rotation", "rad",
             [=](Now now) { return anglesFromRotation(motion(now).X_WS.rotation); }),
      output("AngularVelocity", "rad/s",
             [=](Now now) -> Vec3 { return motion(now).velocity_W.tail<3>(); }),
      output("AngularVelocityLocal", "rad/s", localSpin),
      output("AngularAcceleration", "rad/s^2",
             [=](Now now) -> Vec3 { return acceleration(now).tail<3>(); })};
}

std::vector<Output> sectionOutputsOf(const std::shared_ptr<const Strand>& strand, double station) {
  const auto load = [strand, onIt = std::clamp(station, 0.0, strand->length())](
                        const Readout& now) { return strand->loadAt(onIt, now); };
  std::vector<Output> outputs = {
      output("ForceLocal", "N", [=](const Readout& now) { return load(now).force_S; }),
      output("TorqueLocal", "N*m", [=](const Readout& now) { return load(now).moment_S; })};
  if (strand->hasStress) {
    outputs.push_back(output("Stress", "Pa", [=](const Readout& now) {
      return strand->section.stressUnder(load(now));
    }));
  }
  return outputs;
}

std::vector<Output> overallOutputsOf(const std::shared_ptr<const Strand>& strand, int effort) {
  const auto peak = [&](const char* name, const char* unit, auto measure) {
    return output(name, unit,
                  [strand, measure](const Readout& now) { return peakOf(*strand, now, measure); });
  };
  std::vector<Output> outputs = {
      peak("PeakTension", "N", [](const SectionLoad& load) { return load.force_S.x(); }),
      peak("PeakBendingMoment", "N*m",
           [](const SectionLoad& load) { return load.moment_S.tail<2>().norm(); })};
  if (strand->hasStress) {
    outputs.push_back(
        peak("PeakStress", "Pa", [section = strand->section](const SectionLoad& load) {
          return section.stressUnder(load);
        }));
  }
  outputs.push_back(output("PotentialEnergy", "J",
                           [=](const Readout& now) { return now.efforts[effort].potential; }));
  return outputs;
}

}  // namespace pivotry
