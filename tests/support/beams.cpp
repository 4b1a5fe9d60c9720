#include "support/beams.h"

#include <algorithm>
#include <numbers>

#include "engine/system/strand.h"
#include "support/checks.h"

namespace pivotry::test {
namespace {

using std::numbers::pi;
using Row = std::vector<double>;

std::vector<Row> curve(const std::string& name) {
  return readCsv(sourcePath("tests/data/" + name + ".csv"));
}

void include(Deviation& deviation, const Vec3& error) {
  if (!(error.cwiseAbs().maxCoeff() <= deviation.largest)) {
    deviation.largest = error.cwiseAbs().maxCoeff();
  }
}

// Each load is applied in one step, from the unloaded beam.
Vec3 tipOfCantilever(const Assignments& values, double length, const Vec3& force,
                     const Vec3& torque) {
  Workbench bench;
  const ItemId beam = addBeam(bench, values);
  holdAt(bench, beam, 0, "JointFixed");
  createForce(bench, "force", {beam, {length, 0, 0}}, {{"loadVector", force}});
  createTorque(bench, "torque", {beam, {length, 0, 0}}, {{"loadVector", torque}});
  Simulation simulation(bench.compiled(), Analysis::Statics);
  solveStatics(simulation);
  return outputAt(simulation, "Position", length);
}

Deviation elastica(int elementCount) {
  Deviation deviation{"tip", "L", 1e-3};
  for (const Row& row : curve("elastica")) {
    const Vec3 force(0, row[0] * SteelBar::EI, 0);
    include(deviation, tipOfCantilever(steelBar(elementCount), 1, force, Vec3::Zero()) -
                           Vec3(1 - row[1], row[2], 0));
  }
  return deviation;
}

Deviation rollUp(int elementCount) {
  Deviation deviation{"tip", "L", 2e-3};
  for (const Row& row : curve("rollup")) {
    const Vec3 torque(0, 0, row[0] * 2 * pi * SteelBar::EI);
    include(deviation, tipOfCantilever(steelBar(elementCount), 1, Vec3::Zero(), torque) -
                           Vec3(row[1], row[2], 0));
  }
  return deviation;
}

Deviation bend(int elementCount) {
  constexpr double length = 25 * pi;
  const Assignments values = {{"length", length},
                              {"bend", pi / 4},
                              {"elements", elementCount},
                              {"stiffnessFrom", "values"},
                              {"EA", 1e7},
                              {"GA", {5e6 * 5 / 6, 5e6 * 5 / 6}},
                              {"GJ", 5e6 / 6},
                              {"EI", {1e7 / 12, 1e7 / 12}}};
  const Vec3 unloaded(100 * std::sin(pi / 4), 100 * (1 - std::cos(pi / 4)), 0);
  Deviation deviation{"tip", "units", elementCount < 32 ? 0.3 : 0.03};
  for (const Row& row : curve("bend45_dead")) {
    include(deviation, tipOfCantilever(values, length, {0, 0, row[0]}, Vec3::Zero()) - unloaded -
                           Vec3(&row[1]));
  }
  return deviation;
}

Deviation pendulum(int elementCount) {
  Simulation simulation(compile(flexiblePendulum(elementCount, 1e-3)));
  Deviation deviation{"tip and middle", "m", 5e-3};
  for (const Row& row : curve("flexible_pendulum")) {
    advanceTo(simulation, row[0]);
    include(deviation, outputAt(simulation, "Position", 1.2) - Vec3(row[1], row[2], 0));
    include(deviation, outputAt(simulation, "Position", 0.6) - Vec3(row[3], row[4], 0));
  }
  return deviation;
}

}  // namespace

Assignments steelBar(int elementCount, const Assignments& changes) {
  Assignments values = {{"elements", elementCount}, {"height", 0.01}, {"width", 0.01}};
  values.insert(values.end(), changes.begin(), changes.end());
  return values;
}

ItemId addBeam(Workbench& bench, const Assignments& values, const Vec3& gravity,
               const Assignments& ofNode) {
  const ItemId beam = bench.add("Beam", bench.freeName("beam"), values);
  bench.set(beam, "node", bench.add("NodeRigidBody", bench.freeName("beam node"), ofNode));
  if (!gravity.isZero(0)) {
    createGravity(bench, beam, gravity);
  }
  return beam;
}

ItemId holdAt(Workbench& bench, ItemId beam, double station, std::string_view jointType) {
  const SystemPointer system = bench.compiled();
  const Pose X_WS = system->strandOf(beam)->poseAt(station, system->posesIn(system->start));
  const ItemId onGround = bench.add("MarkerBodyRigid", bench.freeName("on ground"),
                                    {{"body", bench.ground},
                                     {"localPosition", X_WS.position},
                                     {"localRotation", anglesFromRotation(X_WS.rotation)}});
  const ItemId onBeam = bench.add("MarkerBodyRigid", bench.freeName("on beam"),
                                  {{"body", beam}, {"localPosition", {station, 0, 0}}});
  return bench.add(jointType, bench.freeName("support"),
                   {{"marker0", onGround}, {"marker1", onBeam}});
}

void solveStatics(Simulation& simulation) {
  if (!runToEnd(simulation)) {
    throw std::runtime_error(linesOf(simulation.takeMessages()));
  }
}

Vec3 outputAt(Simulation& simulation, std::string_view name, double station) {
  const System& system = simulation.system();
  const std::vector<Output> outputs =
      outputsAt(system, system.model.at("beam").id, {station, 0, 0});
  const auto found = std::ranges::find(outputs, name, &Output::name);
  return outputs.at(found - outputs.begin()).read(simulation.readout()).value;
}

// The reference has no shear and no rotary inertia.
Model flexiblePendulum(int elementCount, double stepSize) {
  constexpr double E = 7e7;
  constexpr double EA = E * 0.0018;
  constexpr double EI = E * 1.215e-8;
  Workbench bench(1, stepSize);
  const ItemId beam = addBeam(bench,
                              {{"length", 1.2},
                               {"elements", elementCount},
                               {"stiffnessFrom", "values"},
                               {"EA", EA},
                               {"GA", {1000 * EA, 1000 * EA}},
                               {"GJ", EI},
                               {"EI", {EI, EI}},
                               {"massPerLength", 9.972},
                               {"inertiaPerLength", {0, 0, 0}}},
                              {0, -g, 0});
  holdAt(bench, beam, 0, "JointRevolute");
  return bench.result();
}

Vec3 errorsOfCantileverFrequencies(int elementCount) {
  Workbench bench;
  bench.setSetting("eigenSolver.numberOfModes", 6);  // Each is there in two planes.
  holdAt(bench, addBeam(bench, steelBar(elementCount, {{"length", 10}})), 0, "JointFixed");
  Simulation simulation(bench.compiled(), Analysis::Statics);
  solveStatics(simulation);
  const std::shared_ptr<const Modes> modes = simulation.findModes();
  if (!modes) {
    throw std::runtime_error(linesOf(simulation.takeMessages()));
  }
  const Vec3 waveNumbers = Vec3(1.875104069, 4.694091133, 7.854757438) / 10;
  const Vec3 exact = std::sqrt(SteelBar::EI / SteelBar::massPerLength) * waveNumbers.cwiseAbs2();
  const std::vector<Mode>& list = modes->list;
  const Vec3 found(list.at(0).frequency, list.at(2).frequency, list.at(4).frequency);
  return 2 * pi * found.cwiseQuotient(exact) - Vec3::Ones();
}

const std::vector<BeamProblem>& beamProblems() {
  static const std::vector<BeamProblem> all = {{"Elastica", 8, elastica},
                                               {"Elastica", 32, elastica},
                                               {"RollUp", 8, rollUp},
                                               {"RollUp", 32, rollUp},
                                               {"Bend45", 8, bend},
                                               {"Bend45", 32, bend},
                                               {"FlexiblePendulum", 16, pendulum},
                                               {"FlexiblePendulum", 32, pendulum}};
  return all;
}

}  // namespace pivotry::test
