// When an implicit step stops iterating.

#include <cmath>

#include "engine/io/state_file.h"
#include "support/checks.h"
#include "support/models.h"

namespace pivotry::test {
namespace {

// Under a force that rises evenly, the last acceleration is off by the rise in every step.
TEST(Newton, OneIterationIsEnoughWhileTheAccelerationKeepsItsTrend) {
  Workbench bench(1, 0.01);
  bench.setSetting("timeIntegration.generalizedAlpha.spectralRadius", 0.6);
  const ItemId mass = bench.point("mass", 1, Vec3::Zero());
  createForce(bench, "ramp", {mass}, {{"loadVectorUserFunction", {"6*t", "0", "0"}}});
  Simulation simulation(bench.compiled());
  advanceTo(simulation, 0.5);
  const std::int64_t iterationsBefore = simulation.statistics().iterations;
  advanceTo(simulation, 1);
  EXPECT_EQ(simulation.statistics().iterations - iterationsBefore, 50);
  EXPECT_NEAR(simulation.state().nodes[1].p_WC.x(), 1, 1e-3);  // x = t³
}

constexpr int stepCount = 1000;
constexpr double h = 1.0 / stepCount;
constexpr double radius = 0.8;
constexpr double amplitude = 1e-3;

// x = amplitude sin ω t. All of its stiffness is geometric, which a step's first matrix leaves out.
SystemPointer tautPendulum(double omega, double tolerance,
                           const std::string& method = "generalizedAlpha") {
  Workbench bench(1, h);
  bench.setSetting("timeIntegration.method", method);
  bench.setSetting("timeIntegration.generalizedAlpha.spectralRadius", radius);
  bench.setSetting("timeIntegration.newton.relativeTolerance", 0);
  bench.setSetting("timeIntegration.newton.absoluteTolerance", tolerance);
  const ItemId bob = bench.point("bob", 1, {0, -1, 0}, {0, -omega * omega, 0});
  bench.set(bench.result().at("bob node").id, "initialVelocity", {amplitude * omega, 0, 0});
  createConnection(bench, "JointDistance", "string", {bench.ground}, {bob});
  return bench.compiled();
}

double swingOf(const Simulation& simulation) {
  return simulation.state().nodes[1].p_WC.x();
}

// The first corrections are a few times this tolerance.
TEST(Newton, SavesTheIterationThatWouldOnlyConfirmTheFirst) {
  constexpr double omega = 100;
  Simulation quick(tautPendulum(omega, 5e-9));
  Simulation converged(tautPendulum(omega, 1e-15));
  ASSERT_TRUE(runToEnd(quick));
  ASSERT_TRUE(runToEnd(converged));
  EXPECT_LT(quick.statistics().iterations, 1.1 * stepCount);
  EXPECT_GT(quick.statistics().iterations, stepCount + 20);  // It keeps measuring.

  const double errorOfMethod = std::abs(swingOf(converged) - amplitude * std::sin(omega));
  EXPECT_NEAR(swingOf(quick), swingOf(converged), 0.02 * errorOfMethod);
}

// An iteration contracts by θ = ω² ∂q/∂v̇ = ω² h² / ((1 + ρ)² (2 - ρ)).
TEST(Newton, AllowsOnlyWhatLeavesATenthOfTheTolerance) {
  const auto allowanceAt = [](double contraction) {
    const double omega = std::sqrt(contraction * (2 - radius)) * (1 + radius) / h;
    Simulation simulation(tautPendulum(omega, 1e-12));
    advanceTo(simulation, h);
    return simulation.state().control.newtonAllowance;
  };
  EXPECT_NEAR(allowanceAt(0.025), 4, 0.01);
  EXPECT_EQ(allowanceAt(0.001), 10);
  EXPECT_EQ(allowanceAt(0.2), 1);
}

TEST(Newton, AllowsNothingWhereNoVibrationIsDamped) {
  Simulation simulation(tautPendulum(100, 1e-12, "trapezoidal"));
  advanceTo(simulation, 10 * h);
  EXPECT_GE(simulation.statistics().iterations, 20);
  EXPECT_EQ(simulation.state().control.newtonAllowance, 1);
}

TEST(Newton, ASavedRunGoesOnWithItsAllowance) {
  const SystemPointer system = tautPendulum(100, 5e-9);
  Simulation whole(system);
  advanceTo(whole, 0.5);
  ASSERT_GT(whole.state().control.newtonAllowance, 1);
  std::string saved = writeState(whole.save(), *system);

  Simulation resumed(system);
  std::vector<Diagnostic> notes;
  resumed.resume(readState(saved, *system, notes));
  ASSERT_TRUE(runToEnd(whole));
  ASSERT_TRUE(runToEnd(resumed));
  EXPECT_EQ(swingOf(resumed), swingOf(whole));

  const std::string key = "\"newtonAllowance\":";
  saved.insert(saved.find(key) + key.size(), "99");
  EXPECT_TRUE(refuses([&] { readState(saved, *system, notes); }, {"damaged", "newtonAllowance"}));
}

}  // namespace
}  // namespace pivotry::test
