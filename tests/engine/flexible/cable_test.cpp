#include <numbers>

#include <fmt/core.h>

#include "engine/editing/any_item.h"
#include "engine/editing/start_pose.h"
#include "engine/io/state_file.h"
#include "engine/statics/linearization.h"
#include "engine/system/free_body.h"
#include "support/beams.h"
#include "support/checks.h"

namespace pivotry::test {
namespace {

using std::numbers::pi;

// Equal elements along x from the origin. By default EI and the mass for each metre are 1.
struct Cable : Workbench {
  Cable(int count, double length, const Assignments& values = {}, double stepSize = 1e-3)
      : Workbench(1, stepSize), step(length / count) {
    for (int index = 0; index <= count; ++index) {
      nodes.push_back(add("NodePoint2DSlope1", fmt::format("node {}", index),
                          {{"referencePosition", {index * step, 0}}}));
    }
    for (int index = 0; index < count; ++index) {
      elements.push_back(add("ANCFCable2D", fmt::format("element {}", index),
                             {{"node0", nodes[index]},
                              {"node1", nodes[index + 1]},
                              {"length", step},
                              {"bendingStiffness", 1},
                              {"axialStiffness", 1e6}}));
      for (const auto& [name, value] : values) {
        set(elements.back(), name, value);
      }
    }
  }

  void hold(ItemId node, const std::vector<int>& coordinates) {
    for (const int index : coordinates) {
      const ItemId marker = coordinate(node, index);
      if (index == 0) {
        set(marker, "origin", Scalars{item(node).values.at("referencePosition").as<Scalars>()[0]});
      }
      add("CoordinateConstraint", freeName("hold"),
          {{"marker0", groundCoordinate()}, {"marker1", marker}});
    }
  }
  void clamp() { hold(nodes.front(), {0, 1, 3}); }

  void weigh() {
    for (const ItemId element : elements) {
      const ItemId marker = add("MarkerBodyMass", freeName("mass"), {{"body", element}});
      add("LoadMassProportional", freeName("weight"),
          {{"marker", marker}, {"loadVector", {0, -g, 0}}});
    }
  }

  ItemId frameAt(int element, double station, double y = 0) {
    return add("MarkerBodyRigid", freeName("frame"),
               {{"body", elements.at(element)}, {"localPosition", {station, y, 0}}});
  }

  void load(const char* type, ItemId marker, const Vec3& value) {
    add(type, freeName("load"), {{"marker", marker}, {"loadVector", value}});
  }

  // It starts to turn about the origin, with its slopes stirred so that it vibrates too.
  void stir(double w) {
    for (int index = 0; index < std::ssize(nodes); ++index) {
      set(nodes[index], "initialVelocity", {0, w * index * step});
      set(nodes[index], "initialSlopeRate", {0, w + std::cos(2 * index)});
    }
  }

  Vec3 at(Simulation& simulation, std::string_view name, double station) const {
    const auto index = std::min(static_cast<std::size_t>(station / step), elements.size() - 1);
    const std::vector<Output> outputs = outputsAt(
        simulation.system(), elements[index], {station - static_cast<double>(index) * step, 0, 0});
    const auto found = std::ranges::find(outputs, name, &Output::name);
    return outputs.at(found - outputs.begin()).read(simulation.readout()).value;
  }

  Simulation& atRest() {
    solveStatics(resting.emplace(compiled(), Analysis::Statics));
    return *resting;
  }

  double step;
  std::vector<ItemId> nodes;
  std::vector<ItemId> elements;
  std::optional<Simulation> resting;
};

// The tip's displacement is that of Gerstmayr and Irschik's extensible elastica.
TEST(CableStatics, ACantileverMeetsThePublishedTipWithEachQuadrature) {
  for (const int integration : {0, 1, 2}) {
    Cable cable(128, 2,
                {{"bendingStiffness", 1.725e6},
                 {"axialStiffness", 2.07e9},
                 {"useReducedOrderIntegration", integration}});
    cable.clamp();
    cable.load("LoadForceVector",
               cable.add("MarkerNodePosition", "tip", {{"node", cable.nodes.back()}}),
               {0, -1293750, 0});
    EXPECT_TRUE(isNear(cable.at(cable.atRest(), "Position", 2),
                       {2 - 0.508537304326, -1.207239854550, 0}, 1e-8));
  }
}

TEST(CableStatics, ATorqueOnItsLastNodeRollsItIntoACircle) {
  Cable cable(64, 1, {{"useReducedOrderIntegration", 2}});
  cable.clamp();
  cable.load("LoadTorqueVector",
             cable.add("MarkerNodeRigid", "tip", {{"node", cable.nodes.back()}}), {0, 0, 2 * pi});
  Simulation& rolled = cable.atRest();
  EXPECT_TRUE(isNear(cable.at(rolled, "Position", 1), Vec3::Zero(), 1e-5));
  EXPECT_TRUE(isNear(cable.at(rolled, "Position", 0.5), {0, 1 / pi, 0}, 1e-5));
  EXPECT_NEAR(cable.at(rolled, "TorqueLocal", 0.3).z() / (2 * pi), 1, 5e-3);
  const std::vector<Output> ofNode = outputsOf(rolled.system(), cable.nodes[16]);
  EXPECT_NEAR(
      std::ranges::find(ofNode, "Rotation", &Output::name)->read(rolled.readout()).value.z(),
      pi / 2, 1e-5);
}

TEST(CableStatics, ItTakesItsStrainAndItsCurvatureAtRest) {
  Cable cable(16, 1, {{"referenceCurvature", pi / 2}, {"referenceAxialStrain", 0.1}});
  cable.clamp();
  const double radius = 1.1 / (pi / 2);
  EXPECT_TRUE(isNear(cable.at(cable.atRest(), "Position", 1), {radius, radius, 0}, 1e-4));
}

// Consistent loads make the nodes of cubics exact.
TEST(CableStatics, OneElementHasTheExactSagAndSlopeUnderItsWeight) {
  constexpr double EI = 1e6;
  Cable cable(1, 2, {{"bendingStiffness", EI}});
  cable.clamp();
  cable.weigh();
  Simulation& sagged = cable.atRest();
  EXPECT_NEAR(cable.at(sagged, "Position", 2).y() / (-g * 16 / (8 * EI)), 1, 1e-8);
  EXPECT_NEAR(cable.at(sagged, "Rotation", 2).z() / (-g * 8 / (6 * EI)), 1, 1e-8);
  EXPECT_NEAR(cable.at(sagged, "ForceLocal", 1).y(), -g, 1e-6);
}

TEST(CableStatics, APullOffTheAxisWithinAnElementBendsWhatLiesBeforeIt) {
  constexpr double force = 1e-6;
  constexpr double a = 0.62;
  constexpr double y = 0.1;
  Cable cable(4, 1);
  cable.clamp();
  cable.load("LoadForceVector", cable.frameAt(2, a - 0.5, y), {force, 0, 0});
  EXPECT_NEAR(cable.at(cable.atRest(), "Position", 1).y() / (-force * y * a * (1 - a / 2)), 1,
              1e-5);
}

TEST(CableStatics, ARopeWithoutBendingStiffnessHangsAsAParabola) {
  constexpr double EA = 1e8;
  Cable cable(16, 1, {{"bendingStiffness", 0}, {"axialStiffness", EA}});
  cable.hold(cable.nodes.front(), {0, 1});
  cable.hold(cable.nodes.back(), {0, 1});
  cable.weigh();
  EXPECT_NEAR(cable.at(cable.atRest(), "Position", 0.5).y() / -std::cbrt(3 * g / (64 * EA)), 1,
              1e-4);
}

TEST(CableStatics, AFunctionReplacesItsLaw) {
  Cable cable(8, 1, {{"bendingMomentUserFunction", "stiffness*(curvature + curvature^3)"}});
  cable.clamp();
  cable.load("LoadTorqueVector", cable.frameAt(7, cable.step), {0, 0, 0.625});
  EXPECT_NEAR(cable.at(cable.atRest(), "Rotation", 1).z(), 0.5, 1e-5);
}

TEST(CableModes, AClampAnywhereGivesTheFrequenciesOfEulerAndBernoulli) {
  for (const int count : {16, 64}) {  // The larger one is solved by subspace iteration.
    Cable cable(count, 1);
    cable.add("JointFixed", "clamp",
              {{"marker0", cable.add("MarkerBodyRigid", "wall", {{"body", cable.ground}})},
               {"marker1", cable.frameAt(0, 0)}});
    const auto modes = cable.atRest().findModes();
    ASSERT_TRUE(modes);
    for (std::size_t mode = 0; const double root : {1.8751040687, 4.6940911330, 7.8547574382}) {
      EXPECT_NEAR(modes->list.at(mode++).frequency / (root * root / (2 * pi)), 1, 6e-5);
    }
  }
}

TEST(CableModes, DampingGivesTheRatioOfKelvinAndVoigt) {
  Cable cable(8, 1, {{"bendingDamping", 0.01}});
  cable.clamp();
  const auto modes = cable.atRest().findModes();
  ASSERT_TRUE(modes);
  EXPECT_NEAR(modes->list.front().dampingRatio, 0.01 * std::pow(1.8751040687, 2) / 2, 1e-7);
}

struct Pendulum : Cable {
  Pendulum(int count, double stepSize)
      : Cable(count, 1.2,
              {{"massPerLength", 9.972},
               {"axialStiffness", 7e7 * 0.0018},
               {"bendingStiffness", 7e7 * 1.215e-8}},
              stepSize) {
    hold(nodes.front(), {0, 1});
    weigh();
  }
};

TEST(CableDynamics, TheFlexiblePendulumFollowsItsReference) {
  for (const double stepSize : {2e-4, automatic}) {
    Pendulum cable(32, stepSize);
    Simulation simulation(cable.compiled());
    for (const std::vector<double>& row : readCsv(sourcePath("tests/data/flexible_pendulum.csv"))) {
      advanceTo(simulation, row[0]);
      EXPECT_TRUE(isNear(cable.at(simulation, "Position", 1.2), {row[1], row[2], 0}, 5e-4));
      EXPECT_TRUE(isNear(cable.at(simulation, "Position", 0.6), {row[3], row[4], 0}, 5e-4));
    }
  }
}

TEST(CableDynamics, ARigidTurnHasTheEnergyAndTheMomentaOfARod) {
  Cable cable(2, 3);
  for (int index = 0; index < 3; ++index) {
    cable.set(cable.nodes[index], "initialVelocity", {0, 2 * index * cable.step});
    cable.set(cable.nodes[index], "initialSlopeRate", {0, 2});
  }
  Simulation simulation(cable.compiled());
  const Totals& totals = simulation.readout().totals;
  EXPECT_NEAR(totals.kinetic, 18, 1e-12);
  EXPECT_TRUE(isNear(totals.momentum_W, {0, 9, 0}, 1e-12));
  EXPECT_TRUE(isNear(totals.angularMomentum_W, {0, 0, 18}, 1e-12));
}

TEST(CableDynamics, AFreeOneKeepsItsMomentumAndBooksWhatItDissipates) {
  Cable cable(4, 1, {{"axialStiffness", 100}, {"axialDamping", 0.1}, {"bendingDamping", 1e-3}},
              automatic);
  cable.stir(3);
  cable.frameAt(1, 0.1, 0.05);
  Simulation simulation(cable.compiled());
  const Totals first = simulation.readout().totals;
  advanceTo(simulation, 0.5);
  const Totals last = simulation.readout().totals;
  EXPECT_TRUE(isNear(last.momentum_W, first.momentum_W, 1e-9));
  EXPECT_TRUE(isNear(last.angularMomentum_W, first.angularMomentum_W, 1e-6));
  EXPECT_GT(last.dissipated, 1e-4);
  EXPECT_NEAR(last.energyError, 0, 0.01 * last.dissipated);
}

// With markers of every sort in use, and a law that is not symmetric.
struct LoadedCable : Cable {
  LoadedCable()
      : Cable(2, 1,
              {{"axialStiffness", 50},
               {"axialDamping", 0.3},
               {"bendingDamping", 0.02},
               {"referenceCurvature", 0.4}}) {
    set(elements[0], "axialForceUserFunction",
        "50*strain + 2*curvature + 0.3*strainRate + 0.1*curvatureRate");
    set(nodes[1], "referencePosition", {0.52, 0.06});
    set(nodes[2], "referenceSlope", {0.9, -0.4});
    clamp();
    weigh();
    load("LoadForceVector", frameAt(1, 0.2, 0.05), {3, -2, 0});
    load("LoadTorqueVector", add("MarkerNodeRigid", "tip", {{"node", nodes[2]}}), {0, 0, 0.7});
    add("LoadCoordinate", "on slope", {{"marker", coordinate(nodes[1], 3)}, {"load", 0.5}});
  }
};

TEST(CableDynamics, TheForcesOnItsFreeBodyGiveItsInertia) {
  LoadedCable cable;
  Simulation simulation(cable.compiled());
  advanceTo(simulation, 0.1);
  const FreeBody free = freeBodyOf(simulation.system(), simulation.readout(), cable.elements[1]);
  EXPECT_EQ(std::ranges::count(free.loads, LoadKind::Guide, &AppliedLoad::kind), 0);
  EXPECT_GT(std::abs(free.inertia_W[5]), 0.01);
  EXPECT_LT((free.sum_W - free.inertia_W).norm(), 1e-9);
}

TEST(CableElement, ItAndItsMarkersHaveTheTangentsOfTheirForces) {
  constexpr double h = 1e-6;
  const SystemPointer system = LoadedCable().compiled();
  ConstrainedSolver solver(*system);
  State rest = system->start;
  std::ranges::fill(rest.multipliers, Vec6(1, -2, 3, 0, 0, 0));
  const auto forcesIn = [&](const State& state) -> NodeVector {
    solver.evaluate(state);
    solver.setUnbalancedForces(state);
    return nodePartOf(solver);
  };
  const Eigen::Index nodeCount = forcesIn(rest).cols();
  Tangent stiffness(*system);
  Tangent damping(*system);
  stiffness.assemble(solver, {1, 0, true, rest.multipliers});
  damping.assemble(solver, {0, 1});
  for (int column = 6; column < 6 * nodeCount; ++column) {
    const int node = column / 6;
    if (!system->nodes[node].components[column % 6]) {
      continue;
    }
    NodeVector x = NodeVector::Zero(6, nodeCount);
    x(column % 6, node) = 1;
    const auto changed = [&](double movement, double speed) {
      State state = rest;
      displace(state.nodes[node], movement * x.col(node));
      state.nodes[node].velocity = speed * x.col(node);
      return forcesIn(state);
    };
    const NodeVector ofStiffness = (changed(-h, 0) - changed(h, 0)) / (2 * h) - stiffness.times(x);
    const NodeVector ofDamping = (changed(0, -h) - changed(0, h)) / (2 * h) - damping.times(x);
    EXPECT_LT(ofStiffness.rightCols(nodeCount - 1).norm(), 1e-6) << column;
    EXPECT_LT(ofDamping.rightCols(nodeCount - 1).norm(), 1e-6) << column;
  }
}

// More elements than are worked on at once. All are stretched by a tenth, so each node feels the
// difference of two tensions.
TEST(CableElement, EachKeepsItsOwnLawBesideOthers) {
  constexpr int count = 29;
  Cable cable(count, count);
  std::vector<double> tensions = {0};
  for (int index = 0; index < count; ++index) {
    const ItemId element = cable.elements[index];
    const double stiffness = 100.0 + index * index;
    const bool hasFunction = index % 4 == 1;
    cable.set(element, "axialStiffness", stiffness);
    cable.set(element, "useReducedOrderIntegration", index % 3);
    if (hasFunction) {
      cable.set(element, "axialForceUserFunction", "2 * stiffness * strain");
    }
    tensions.push_back((hasFunction ? 0.2 : 0.1) * stiffness);
  }
  tensions.push_back(0);
  const SystemPointer system = cable.compiled();
  State stretched = system->start;
  for (NodeState& node : stretched.nodes) {
    node.p_WC *= 1.1;
  }
  ConstrainedSolver solver(*system);
  solver.evaluate(stretched);
  for (int index = 0; index <= count; ++index) {
    const int node = system->sites[cable.nodes[index].index].anchor.node;
    EXPECT_NEAR(solver.equations().forces_W[node].x(), tensions[index + 1] - tensions[index],
                1e-10);
  }
}

TEST(CableEdits, AMarkerThatIsAddedInARunLiesOnItAndChangesNothing) {
  Pendulum cable(6, 1e-3);
  Simulation simulation(cable.compiled());
  advanceTo(simulation, 0.3);
  const Vec3 position = cable.at(simulation, "Position", 0.9);
  const Vec3 velocity = cable.at(simulation, "Velocity", 0.9);
  const ItemId marker = cable.frameAt(4, 0.1);
  simulation.takeMessages();
  simulation.applyEdit(cable.compiled());
  EXPECT_EQ(linesOf(simulation.takeMessages()), "");
  EXPECT_TRUE(isNear(cable.at(simulation, "Position", 0.9), position, 1e-12));
  const std::vector<Output> outputs = outputsOf(simulation.system(), marker);
  EXPECT_TRUE(isNear(outputs.at(0).read(simulation.readout()).value, position, 1e-12));
  EXPECT_TRUE(isNear(outputs.at(1).read(simulation.readout()).value, velocity, 1e-10));
}

TEST(CableEdits, APoseBecomesTheStartWithItsSlopes) {
  Pendulum cable(6, 1e-3);
  Simulation simulation(cable.compiled());
  advanceTo(simulation, 0.3);
  writeStartPose(cable, simulation.system(), simulation.state());
  Simulation posed(cable.compiled());
  EXPECT_TRUE(
      isNear(cable.at(posed, "Position", 0.85), cable.at(simulation, "Position", 0.85), 1e-9));
}

TEST(CableEdits, ASavedRunGoesOnBitForBit) {
  LoadedCable cable;
  const SystemPointer system = cable.compiled();
  Simulation straight(system);
  advanceTo(straight, 0.1);
  const ScratchFolder folder;
  saveState(straight.save(), *system, folder / "state.json");
  Simulation resumed(system);
  std::vector<Diagnostic> notes;
  resumed.resume(loadState(folder / "state.json", *system, notes));
  advanceTo(straight, 0.2);
  advanceTo(resumed, 0.2);
  EXPECT_EQ(cable.at(resumed, "Position", 1), cable.at(straight, "Position", 1));
}

TEST(CableEdits, ANewElementGetsTwoNodesAndIsUnstrained) {
  Workbench bench;
  addAnyItem(bench, *bench.compiled(), itemType("ANCFCable2D"), "cable", {{}, {}});
  Simulation simulation(bench.compiled());
  EXPECT_EQ(simulation.system().model.items(Category::Node).size(), 2U);
  EXPECT_NEAR(simulation.readout().totals.potential, 0, 1e-20);
}

TEST(CableInput, MistakesAreNamedWithTheirRemedy) {
  const auto refusesEdit = [](const std::function<void(Cable&)>& edit,
                              const std::vector<std::string>& parts) {
    Cable cable(1, 1);
    return refuses(
        [&] {
          edit(cable);
          cable.compiled();
        },
        parts);
  };
  const auto refusesValue = [&](const char* name, const Value& value,
                                const std::vector<std::string>& parts) {
    return refusesEdit([&](Cable& cable) { cable.set(cable.elements[0], name, value); }, parts);
  };
  EXPECT_TRUE(refusesValue("length", 0, {"element 0", "length", "positive"}));
  EXPECT_TRUE(refusesValue("bendingStiffness", -1, {"element 0", "bendingStiffness"}));
  EXPECT_TRUE(refusesValue("node1", "node 0", {"both its ends", "Use two"}));
  EXPECT_TRUE(refusesValue("referenceShape", {0, 0, 1, 0}, {"referenceShape", "two nodes"}));
  EXPECT_TRUE(refusesEdit(
      [](Cable& cable) {
        cable.set(cable.nodes[1], "referenceSlope", {0, 0});
      },
      {"node 1", "slope is zero"}));
  EXPECT_TRUE(refusesEdit(
      [](Cable& cable) {
        cable.set(cable.elements[0], "node1", cable.add("NodeRigidBody2D", "rigid"));
      },
      {"'rigid' has no slope", "NodePoint2DSlope1"}));
  EXPECT_TRUE(
      refusesEdit([](Cable& cable) { cable.coordinate(cable.add("NodePoint", "point"), 3); },
                  {"'point' has only the coordinates 0 to 2"}));
  EXPECT_TRUE(refusesEdit(
      [](Cable& cable) {
        cable.add("RigidBody", "block", {{"node", cable.nodes[0]}});
      },
      {"block", "rigid node of its own"}));
}

}  // namespace
}  // namespace pivotry::test
