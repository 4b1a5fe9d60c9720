#include "support/models.h"

#include <fmt/core.h>

namespace pivotry::test {

Workbench::Workbench(double endTime, double stepSize) : ground(add("Ground", "ground")) {
  setSetting("timeIntegration.endTime", endTime);
  setSetting("timeIntegration.stepSize", stepSize);
  setSetting("timeIntegration.generalizedAlpha.spectralRadius", 0.9);
}

ItemId Workbench::point(const std::string& name, double mass, const Vec3& position,
                        const Vec3& gravity) {
  return createMassPoint(*this, name,
                         {{{"referencePosition", position}}, {{"mass", mass}}, gravity});
}

ItemId Workbench::rod() {
  return createRigidBody(*this, "rod",
                         {{{"referencePosition", {0.5, 0, 0}}},
                          {{"mass", 2}, {"inertia", {0.01, "1/6", "1/6"}}},
                          {0, -g, 0}});
}

ItemId Workbench::massOnSpring() {
  const ItemId mass = point("mass", 1, Vec3::Zero());
  createConnection(*this, "SpringDamper", "spring", {ground}, {mass}, {{"stiffness", 100}});
  return mass;
}

void Workbench::watch(ItemId body, const std::string& output, const Vec3& localPosition) {
  add("SensorBody", output, {{"body", body}, {"output", output}, {"localPosition", localPosition}});
}

Model chainModel(int linkCount) {
  constexpr double length = 0.4;
  constexpr double side = 0.1;
  constexpr double mass = 1000 * length * side * side;
  constexpr double across = mass * (length * length + side * side) / 12;
  Workbench bench(1, 1e-3);
  bench.setSetting("timeIntegration.generalizedAlpha.spectralRadius", 0.8);
  bench.setSetting("timeIntegration.newton.relativeTolerance", 0);
  bench.setSetting("timeIntegration.newton.absoluteTolerance", 1e-9);
  ItemId parent = bench.ground;
  for (int i = 0; i < linkCount; ++i) {
    const ItemId link =
        createRigidBody(bench, fmt::format("link {}", i),
                        {{{"referencePosition", {length * (i + 0.5), 0, 0}}},
                         {{"mass", mass}, {"inertia", {mass * side * side / 6, across, across}}},
                         {0, -3, -g}});
    createJoint(bench, "JointRevolute", fmt::format("hinge {}", i),
                {parent, link, {length * i, 0, 0}, Vec3::Unit(i % 2 == 1 ? 2 : 1)});
    if (i == std::min(linkCount - 1, 4)) {
      bench.watch(link, "Position");
    }
    parent = link;
  }
  return bench.result();
}

Vec3 sense(Simulation& simulation, std::string_view sensor) {
  const ItemId id = simulation.system().model.at(sensor).id;
  Vec3 values = Vec3::Zero();
  for (const Sensor& each : simulation.system().sensors) {
    if (each.item == id) {
      values = each.output.read(simulation.readout()).value;
    }
  }
  return values;
}

void advanceTo(Simulation& simulation, double time) {
  while (!simulation.failure() && simulation.time() < time * (1 - 1e-14)) {
    simulation.stepTowards(time);
  }
  if (simulation.failure()) {
    throw std::runtime_error(describe(*simulation.failure()));
  }
}

}  // namespace pivotry::test
