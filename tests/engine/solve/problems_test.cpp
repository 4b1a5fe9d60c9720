// Published benchmark problems, each compared over its whole reference curve.

#include "support/problems.h"

#include <fmt/core.h>

#include "support/checks.h"
#include "support/models.h"

namespace pivotry::test {
namespace {

using Row = std::vector<double>;

double energyOf(Simulation& simulation) {
  return simulation.readout().totals.kinetic + simulation.readout().totals.potential;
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

class EveryProblem : public testing::TestWithParam<std::string> {};

TEST_P(EveryProblem, MeetsItsTolerancesWithTheDefaultSettings) {
  const ProblemResult result = solveProblem(GetParam());
  EXPECT_FALSE(result.deviations.empty());
  for (const Deviation& deviation : result.deviations) {
    EXPECT_LE(deviation.largest, deviation.tolerance) << deviation.quantity;
  }
  EXPECT_EQ(linesOf(result.messages), "");
}

INSTANTIATE_TEST_SUITE_P(Examples, EveryProblem, testing::ValuesIn(problemNames()),
                         [](const testing::TestParamInfo<std::string>& info) {
                           return fmt::format("P{}", info.index + 1);
                         });

TEST(Problems, FixedStepsMeetTheTolerancesToo) {
  const std::vector<std::pair<std::string, std::string>> runs = {{"simple-pendulum", "1e-4"},
                                                                 {"bricard-mechanism", "1e-3"},
                                                                 {"flyball-governor", "5e-4"},
                                                                 {"heavy-top", "2e-5"}};
  for (const auto& [name, step] : runs) {
    for (const std::string method : {"generalizedAlpha", "trapezoidal"}) {
      const ProblemResult result = solveProblem(
          name, {"timeIntegration.stepSize=" + step, "timeIntegration.method=" + method});
      for (const Deviation& deviation : result.deviations) {
        EXPECT_LE(deviation.largest, deviation.tolerance) << name << ", " << method;
      }
    }
  }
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

TEST(Problems, P2DoubleFourBarInATiltedPlane) {
  const Mat3 R_WP = rotationFromAngles({0.4, -0.7, 1.1});
  for (const double stepSize : {5e-4, automatic}) {
    Simulation simulation(doubleFourBar(stepSize, R_WP));
    EXPECT_EQ(simulation.mobility().degreesOfFreedom, 1);
    EXPECT_EQ(simulation.mobility().redundantRows, 6);
    alongCurve(simulation, "double_fourbar", [&](const Row& row) {
      EXPECT_TRUE(isNear(sense(simulation, "Position"), R_WP * Vec3(row[1], row[2], 0), 1e-3));
      EXPECT_NEAR(energyOf(simulation), 35.835, 1e-2);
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
    EXPECT_NEAR(energyOf(simulation), 35.835, 1e-2) << i;
  }
}

// The same for the explicit method, whose longest step sets where its steps land.
TEST(Problems, P2KeepsItsBranchWhereverAutomaticStepsLand) {
  for (int i = 0; i < 60; ++i) {
    ModelEdit edit(doubleFourBar(automatic, rotationFromAngles({0.4 * (i % 2), 0, 0}))->model);
    edit.setSetting("timeIntegration.maximumStepSize", 0.004 + 1e-4 * i);
    Simulation simulation(compile(edit.result()));
    advanceTo(simulation, 0.714356 + 1e-7 * (i - 30));
    advanceTo(simulation, 3.3);
    const std::vector<NodeState>& nodes = simulation.state().nodes;
    EXPECT_LT(nodes[1].q_WN.angularDistance(nodes[3].q_WN), 1e-8) << i;
    EXPECT_NEAR(energyOf(simulation), 35.835, 1e-3) << i;
  }
}

TEST(Problems, P7ThePivotsForceAtTheStart) {
  Simulation simulation(loadProblem("heavy-top"));
  EXPECT_TRUE(isNear(sense(simulation, "pivot force"), {0, -319.525988, -317.262462}, 1e-6));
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
