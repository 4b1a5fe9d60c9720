#include <cmath>

#include "support/checks.h"
#include "support/models.h"

namespace pivotry::test {
namespace {

// A ball of 2 kg that starts at rest, with the sensor "Velocity".
void addBallWithDrag(Workbench& bench, const Vec3& gravity, Assignments drag) {
  const ItemId ball = bench.point("ball", 2, Vec3::Zero(), gravity);
  drag.emplace_back("marker", bench.add("MarkerBodyPosition", "centre", {{"body", ball}}));
  bench.add("Drag", "air", drag);
  bench.watch(ball, "Velocity");
}

TEST(Drag, AFallingBallNearsItsTerminalSpeedAsTheHyperbolicTangentDoes) {
  Workbench bench(3, automatic);
  addBallWithDrag(bench, {0, -g, 0}, {{"quadraticDamping", 0.5}});
  Simulation simulation(bench.compiled());
  const double terminal = std::sqrt(2 * g / 0.5);
  for (const double t : {0.3, 1.0, 3.0}) {
    advanceTo(simulation, t);
    const double speed = terminal * std::tanh(g * t / terminal);
    EXPECT_TRUE(isNear(sense(simulation, "Velocity"), {0, -speed, 0}, 1e-6));
  }
}

TEST(Drag, AViscousFlowTakesABallAlong) {
  Workbench bench(1, automatic);
  const Vec3 flow(3, 0, -4);
  addBallWithDrag(bench, Vec3::Zero(), {{"damping", 5}, {"flowVelocity", flow}});
  Simulation simulation(bench.compiled());
  advanceTo(simulation, 1);
  EXPECT_TRUE(isNear(sense(simulation, "Velocity"), flow * (1 - std::exp(-5.0 / 2)), 1e-6));
}

// The speed settles in about a millisecond, so these steps need the slope of the law.
TEST(Drag, LongImplicitStepsFindTheTerminalSpeed) {
  Workbench bench(5, 0.01);
  bench.setSetting("timeIntegration.generalizedAlpha.spectralRadius", 0.5);
  addBallWithDrag(bench, {0, -g, 0}, {{"damping", 1000}, {"quadraticDamping", 1e5}});
  Simulation simulation(bench.compiled());
  advanceTo(simulation, 5);
  const double terminal = (std::sqrt(1000 * 1000 + 4 * 1e5 * 2 * g) - 1000) / (2 * 1e5);
  EXPECT_TRUE(isNear(sense(simulation, "Velocity"), {0, -terminal, 0}, 1e-9));
  EXPECT_EQ(simulation.statistics().repeatedSteps, 0);
}

TEST(Drag, AWindHoldsAPendulumAsideInStatics) {
  Workbench bench;
  const ItemId ball = bench.point("ball", 2, {0, -1, 0}, {0, -g, 0});
  createConnection(bench, "JointDistance", "string", {bench.ground}, {ball}, {{"distance", 1}});
  const ItemId centre = bench.add("MarkerBodyPosition", "centre", {{"body", ball}});
  bench.add("Drag", "wind",
            {{"marker", centre}, {"quadraticDamping", 0.1}, {"flowVelocity", {10, 0, 0}}});
  bench.watch(ball, "Position");
  Simulation simulation(bench.compiled(), Analysis::Statics);
  ASSERT_TRUE(runToEnd(simulation));
  const Vec3 resultant(0.1 * 10 * 10, -2 * g, 0);
  EXPECT_TRUE(isNear(sense(simulation, "Position"), resultant.normalized(), 1e-9));
}

}  // namespace
}  // namespace pivotry::test
