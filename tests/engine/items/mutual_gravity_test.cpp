#include <cmath>
#include <numbers>

#include "support/checks.h"
#include "support/joints.h"

namespace pivotry::test {
namespace {

// With a constant of 1, the masses 3 and 1 circle their centre at ω² = (3 + 1) / 2³.
TEST(MutualGravity, KeepsTwoBodiesOnTheirCircles) {
  const double rate = std::sqrt(0.5);
  JointBench bench;
  const ItemId sun = bench.point("sun", 3, {-0.5, 0, 0});
  const ItemId planet = bench.point("planet", 1, {1.5, 0, 0});
  bench.change("sun node", {{"initialVelocity", {0, -0.5 * rate, 0}}});
  bench.change("planet node", {{"initialVelocity", {0, 1.5 * rate, 0}}});
  createConnection(bench, "MutualGravity", "pull", {sun}, {planet},
                   {{"gravitationalConstant", 1}, {"mass0", 3}, {"mass1", 1}});
  Simulation simulation(bench.compiled());
  advanceTo(simulation, 5);
  EXPECT_TRUE(isNear(vectorOf(simulation, "planet", "Position"),
                     1.5 * Vec3(std::cos(5 * rate), std::sin(5 * rate), 0), 1e-7));
  EXPECT_NEAR(valueOf(simulation, "pull", "Tension"), 3.0 / 4, 1e-7);
  EXPECT_NEAR(valueOf(simulation, "pull", "PotentialEnergy"), -3.0 / 2, 1e-7);
}

// From l = s to l = s / 2, the work of 1 / (l² + (s - l)²) is π / (4 s).
TEST(MutualGravity, IsSoftenedWithinItsLeastDistance) {
  JointBench bench;
  createConnection(bench, "MutualGravity", "pull", {bench.ground},
                   {bench.point("moon", 1, {1, 0, 0})},
                   {{"gravitationalConstant", 1}, {"minDistanceRegularization", 2}});
  Simulation simulation(bench.compiled());
  EXPECT_NEAR(valueOf(simulation, "pull", "Tension"), 0.5, 1e-15);
  EXPECT_NEAR(valueOf(simulation, "pull", "PotentialEnergy"), -0.5 - std::numbers::pi / 8, 1e-15);
  advanceTo(simulation, 1.5);
  EXPECT_NEAR(simulation.readout().totals.energyError, 0, 1e-8);
}

TEST(MutualGravity, IsRefusedWhereItIsInfinite) {
  Workbench bench;
  const ItemId pull = createConnection(bench, "MutualGravity", "pull", {bench.ground},
                                       {bench.point("moon", 1, Vec3::Zero())});
  EXPECT_TRUE(refuses([&] { bench.compiled(); }, {"'pull'", "minDistanceRegularization"}));
  bench.set(pull, "minDistanceRegularization", 0.1);
  EXPECT_EQ(messagesOfRun(bench.compiled(), 0.1), "");
}

}  // namespace
}  // namespace pivotry::test
