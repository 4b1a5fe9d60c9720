// Published benchmark problems, each compared over its whole reference curve.

#include <fmt/core.h>

#include "support/checks.h"
#include "support/models.h"

namespace pivotry::test {
namespace {

using Row = std::vector<double>;

// Kinetic energy, and potential energy in uniform gravity.
double energyOf(const Simulation& simulation, const Vec3& gravity) {
  double energy = 0;
  for (std::size_t index = 1; index < simulation.state().nodes.size(); ++index) {
    const MassProperties& mass = simulation.system().nodes[index].mass_N;
    const NodeState& node = simulation.state().nodes[index];
    energy += mass.mass * (node.velocity.head<3>().squaredNorm() / 2 - gravity.dot(node.p_WC));
    energy += node.velocity.tail<3>().dot(mass.inertia * node.velocity.tail<3>()) / 2;
  }
  return energy;
}

void alongCurve(Simulation& simulation, const std::string& name,
                const std::function<void(const Row&)>& check) {
  const std::vector<Row> rows = readCsv(sourcePath("tests/data/" + name + ".csv"));
  ASSERT_GT(rows.size(), 100U);
  for (const Row& row : rows) {
    advanceTo(simulation, row[0]);
    SCOPED_TRACE(fmt::format("t = {}", row[0]));
    check(row);
    if (testing::Test::HasFailure()) {
      return;
    }
  }
}

TEST(Problems, P1SimplePendulum) {
  Workbench bench(10, 2.5e-4);
  const ItemId bob = bench.point("bob", 1, {-1, 0, 0}, {0, -g, 0});
  bench.add("SensorObject", "Force",
            {{"object", createConnection(bench, "JointDistance", "rod", {bench.ground}, {bob})}});
  bench.watch(bob, "Position");
  Simulation simulation(bench.compiled());
  alongCurve(simulation, "pendulum", [&](const Row& row) {
    EXPECT_TRUE(isNear(sense(simulation, "Position"), {row[1], row[2], 0}, 1e-4));
    EXPECT_NEAR(sense(simulation, "Force").norm(), row[5], 1e-2);
    EXPECT_NEAR(energyOf(simulation, {0, -g, 0}), 0, 5e-5);
  });
}

// `R_WP` turns the mechanism's plane, so that no redundant equation is exactly zero.
SystemPointer doubleFourBar(double stepSize, const Mat3& R_WP = Mat3::Identity()) {
  Workbench bench(10, stepSize);
  const auto bar = [&](const std::string& name, const Vec3& centre, bool isCrank) {
    return createRigidBody(
        bench, name,
        {{{"referencePosition", Vec3(R_WP * centre)},
          {"referenceRotation", anglesFromRotation(R_WP)},
          {"initialVelocity", Vec3(R_WP.col(0) * (isCrank ? 0.5 : 1))},
          {"initialAngularVelocity", Vec3(R_WP.col(2) * (isCrank ? -1 : 0))}},
         {{"inertia", {isCrank ? 1.0 / 12 : 1e-4, isCrank ? 1e-4 : 1.0 / 12, 1.0 / 12}}},
         R_WP * Vec3(0, -g, 0)});
  };
  const auto hinge = [&](ItemId parent, ItemId child, const Vec3& position) {
    createJoint(bench, "JointRevolute", bench.freeName("hinge"),
                {parent, child, R_WP * position, R_WP.col(2)});
  };
  std::vector<ItemId> cranks;
  for (int i = 0; i < 3; ++i) {
    cranks.push_back(bar(fmt::format("crank {}", i), Vec3(i, 0.5, 0), true));
    hinge(bench.ground, cranks[i], Vec3(i, 0, 0));
  }
  for (int i = 0; i < 2; ++i) {
    const ItemId coupler = bar(fmt::format("coupler {}", i), Vec3(i + 0.5, 1, 0), false);
    hinge(cranks[i], coupler, Vec3(i, 1, 0));
    hinge(coupler, cranks[i + 1], Vec3(i + 1, 1, 0));
  }
  bench.watch(cranks[0], "Position", {0, 0.5, 0});
  return bench.compiled();
}

TEST(Problems, P2DoubleFourBar) {
  for (const Mat3& R_WP : {Mat3(Mat3::Identity()), rotationFromAngles({0.4, -0.7, 1.1})}) {
    Simulation simulation(doubleFourBar(5e-4, R_WP));
    EXPECT_EQ(simulation.mobility().degreesOfFreedom, 1);
    EXPECT_EQ(simulation.mobility().redundantRows, 6);
    alongCurve(simulation, "double_fourbar", [&](const Row& row) {
      EXPECT_TRUE(isNear(sense(simulation, "Position"), R_WP * Vec3(row[1], row[2], 0), 1e-3));
      EXPECT_NEAR(energyOf(simulation, R_WP * Vec3(0, -g, 0)), 35.835, 1e-2);
    });
    EXPECT_EQ(linesOf(simulation.takeMessages()), "");
  }
}

// All bars are in line at t = 0.714356. Step 700 lands on that, and at many small distances from
// it.
TEST(Problems, P2KeepsItsBranchWhereverAStepLandsNearTheSingularPose) {
  for (int i = -60; i <= 60; ++i) {
    const double landing = 0.714356 + 1e-9 * i * i * i;
    ModelEdit edit(doubleFourBar(landing / 700, rotationFromAngles({0.4 * (i % 2), 0, 0}))->model);
    edit.setSetting("timeIntegration.endTime", landing * 980 / 700);
    Simulation simulation(compile(edit.result()));
    ASSERT_TRUE(runToEnd(simulation)) << i;
    const std::vector<NodeState>& nodes = simulation.state().nodes;
    EXPECT_LT(nodes[1].q_WN.angularDistance(nodes[2].q_WN), 1e-8) << i;
    EXPECT_LT(nodes[1].q_WN.angularDistance(nodes[3].q_WN), 1e-8) << i;
    EXPECT_NEAR(energyOf(simulation, rotationFromAngles({0.4 * (i % 2), 0, 0}) * Vec3(0, -g, 0)),
                35.835, 1e-2)
        << i;
  }
}

TEST(Problems, P4BricardMechanism) {
  const std::vector<Vec3> points = {{0, 0, 0},  {1, 0, 0},  {1, -1, 0},
                                    {1, -1, 1}, {0, -1, 1}, {0, 0, 1}};
  Workbench bench(10, 1e-3);
  ItemId parent = bench.ground;
  for (int i = 0; i < 6; ++i) {
    ItemId child = bench.ground;
    if (i < 5) {
      const Vec3 along = (points[i + 1] - points[i]).cwiseAbs();
      child = createRigidBody(bench, fmt::format("bar {}", i),
                              {{{"referencePosition", Vec3((points[i] + points[i + 1]) / 2)}},
                               {{"inertia", Vec3((Vec3::Constant(1.01) - 0.99 * along) / 12)}},
                               {0, -g, 0}});
    }
    createJoint(bench, "JointRevolute", fmt::format("hinge {}", i),
                {parent, child, points[i], Vec3::Unit((i + 1) % 3)});
    if (i == 1) {
      bench.watch(child, "Position", {0, -0.5, 0});
    }
    parent = child;
  }
  Simulation simulation(bench.compiled());
  EXPECT_EQ(simulation.mobility().degreesOfFreedom, 1);
  EXPECT_EQ(simulation.mobility().redundantRows, 1);
  alongCurve(simulation, "bricard", [&](const Row& row) {
    EXPECT_TRUE(isNear(sense(simulation, "Position"), {row[1], row[2], row[3]}, 1e-3));
    EXPECT_NEAR(energyOf(simulation, {0, -g, 0}), -29.43, 1e-3);
  });
}

SystemPointer heavyTop(double stepSize) {
  Workbench bench(2, stepSize);
  const ItemId top = createRigidBody(
      bench, "top",
      {{{"initialAngularVelocity", {0, 150, -4.61538}}},
       {{"mass", 15}, {"centerOfMass", {0, 1, 0}}, {"inertia", {0.234375, 0.46875, 0.234375}}},
       {0, 0, -g}});
  bench.add("SensorObject", "Force",
            {{"object", createJoint(bench, "JointSpherical", "pivot", {bench.ground, top})}});
  bench.watch(top, "Position", {0, 1, 0});
  return bench.compiled();
}

TEST(Problems, P7HeavyTop) {
  Simulation simulation(heavyTop(2e-5));
  EXPECT_TRUE(isNear(sense(simulation, "Force"), {0, -319.525988, -317.262462}, 1e-6));
  alongCurve(simulation, "heavy_top", [&](const Row& row) {
    EXPECT_TRUE(isNear(sense(simulation, "Position"), {row[1], row[2], row[3]}, 1e-3));
  });
}

TEST(Problems, TheIntegratorIsOfSecondOrder) {
  const auto errorWith = [](double stepSize) {
    Simulation simulation(heavyTop(stepSize));
    advanceTo(simulation, 0.2);
    return (sense(simulation, "Position") - Vec3(0.6055505614, 0.5989576818, -0.5239830274)).norm();
  };
  EXPECT_NEAR(errorWith(2e-4) / errorWith(1e-4), 4, 0.1);
}

TEST(Problems, TheChainGivesExudynsResult) {
  Simulation simulation(compile(chainModel(100)));
  ASSERT_TRUE(runToEnd(simulation));
  EXPECT_TRUE(isNear(sense(simulation, "Position"), {1.3949842, -0.2630991, -1.0973019}, 1e-6));
}

TEST(Problems, TheNetOfSpringsGivesExudynsResult) {
  constexpr int size = 40;
  constexpr double gap = 0.05;
  Workbench bench(0.5, 1e-3);
  bench.setSetting("timeIntegration.generalizedAlpha.spectralRadius", 0.8);
  std::vector<ItemId> masses;
  for (int index = 0; index < size * size; ++index) {
    const int i = index / size;
    const int j = index % size;
    masses.push_back(
        bench.point(fmt::format("mass {}", index), 0.01, {gap * (i + 1), gap * j, 0}, {0, 0, -g}));
    const auto tie = [&](const char* name, const BodyPoint& other) {
      createConnection(bench, "SpringDamper", fmt::format("{} {}", name, index), other,
                       {masses.back()}, {{"stiffness", 2000}, {"damping", 0.5}});
    };
    tie("warp", i > 0 ? BodyPoint{masses[index - size]} : BodyPoint{bench.ground, {0, gap * j, 0}});
    if (j > 0) {
      tie("weft", {masses[index - 1]});
    }
  }
  bench.watch(masses[size / 4 * size + size / 2], "Position");
  Simulation simulation(bench.compiled());
  ASSERT_TRUE(runToEnd(simulation));
  EXPECT_TRUE(isNear(sense(simulation, "Position"), {0.2465221, 1, -0.5252278}, 1e-5));
}

}  // namespace
}  // namespace pivotry::test
