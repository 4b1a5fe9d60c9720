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

Model netModel(int side) {
  constexpr double gap = 0.05;
  Workbench bench(0.5, 1e-3);
  bench.setSetting("connectors.defaultSize", gap / 4);
  std::vector<ItemId> knots;
  for (int index = 0; index < side * side; ++index) {
    const int row = index / side;
    const Vec3 position(gap * (row + 1), 0, gap * (index % side));
    knots.push_back(bench.point(fmt::format("knot {}", index), 0.01, position, {0, -g, 0}));
    const auto tieTo = [&](const BodyPoint& other) {
      createConnection(bench, "SpringDamper", fmt::format("spring {} {}", index, other.body.index),
                       other, {knots.back()}, {{"stiffness", 2000}, {"damping", 0.5}});
    };
    tieTo(row > 0 ? BodyPoint{knots[index - side]} : BodyPoint{bench.ground, {0, 0, position.z()}});
    if (index % side > 0) {
      tieTo({knots[index - 1]});
    }
  }
  return bench.result();
}

Model pendulumField(int loadsOnEach) {
  Workbench bench;
  bench.setSetting("connectors.defaultSize", 0.08);
  bench.setSetting("loads.defaultSize", 0.3);
  bench.setSetting("loads.defaultRadius", 0.012);
  for (int index = 0; index < 1000; ++index) {
    const int row = index / 40;
    const Vec3 pivot(0.5 * (index % 40), 0.5 * (row + 1), 0);
    const ItemId bar = createRigidBody(bench, fmt::format("bar {}", index),
                                       {{{"referencePosition", Vec3(pivot + Vec3(0.15, 0, 0))}},
                                        {{"mass", 1}, {"inertia", {0.001, 0.008, 0.008}}},
                                        {0, -g, 0}});
    createJoint(bench, "JointRevolute", fmt::format("hinge {}", index), {bench.ground, bar, pivot});
    for (int load = 1; load < loadsOnEach; ++load) {
      createForce(bench, fmt::format("force {} {}", index, load), {bar},
                  {{"loadVector", {std::cos(load), std::sin(load), 0.2}}});
    }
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
