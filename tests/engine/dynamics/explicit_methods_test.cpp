#include <cmath>
#include <complex>

#include <fmt/core.h>

#include "support/checks.h"
#include "support/joints.h"
#include "support/problems.h"

namespace pivotry::test {
namespace {

struct ExplicitMethod {
  const char* name;
  int order;
  int stepsForTheTop;
};

class EachExplicitMethod : public testing::TestWithParam<ExplicitMethod> {
 protected:
  static JointBench benchWithStep(double stepSize) {
    return JointBench({"", GetParam().name, stepSize});
  }

  const int order = GetParam().order;
};

TEST_P(EachExplicitMethod, ShowsItsOrderOnTheHeavyTop) {
  const int count = GetParam().stepsForTheTop;
  const double ratio =
      errorOfHeavyTop(GetParam().name, count) / errorOfHeavyTop(GetParam().name, 2 * count);
  EXPECT_NEAR(std::log2(ratio), order, 0.2);
}

// With as many stages as its order, a step multiplies by that much of the series of exp(i h ω).
TEST_P(EachExplicitMethod, HasItsClosedFormOnAnOscillator) {
  JointBench bench = benchWithStep(0.02);
  bench.massOnSpring();
  bench.change("mass node", {{"initialVelocity", {10, 0, 0}}});
  std::complex<double> factor = 0;
  for (int power = 0; power <= order; ++power) {
    factor += std::pow(std::complex(0.0, 0.2), power) / std::tgamma(power + 1);
  }
  Simulation simulation(bench.compiled());
  advanceTo(simulation, 1);
  EXPECT_NEAR(valueOf(simulation, "mass", "Position"), std::pow(factor, 50).imag(), 1e-12);
  EXPECT_EQ(simulation.statistics().explicitSteps, 50);
}

TEST_P(EachExplicitMethod, IntegratesAPolynomialOfTimeExactly) {
  JointBench bench = benchWithStep(0.25);
  createForce(bench, "push", {bench.point("ball", 1, Vec3::Zero())},
              {{"loadVectorUserFunction", {fmt::format("(1 + t)^{}", order - 1), 0, 0}}});
  Simulation simulation(bench.compiled());
  advanceTo(simulation, 1);
  EXPECT_NEAR(valueOf(simulation, "ball", "Velocity"), (std::exp2(order) - 1) / order, 1e-14);
}

TEST_P(EachExplicitMethod, LocatesAnImpactWithinItsStep) {
  JointBench bench = benchWithStep(0.03);
  bench.wheel("axle", {{"limits", {-1, 0.5}}, {"restitution", 0.5}});
  bench.change("axle body node", {{"initialAngularVelocity", {0, 0, 1}}});
  Simulation simulation(bench.compiled());
  advanceTo(simulation, 1);
  EXPECT_NEAR(valueOf(simulation, "axle", "JointPosition"), 0.25, 1e-9);
}

TEST_P(EachExplicitMethod, WarnsOfAStepThatIsTooLong) {
  JointBench bench = benchWithStep(0.2);
  bench.massOnSpring();
  bench.change("mass node", {{"initialVelocity", {1, 0, 0}}});
  EXPECT_TRUE(mentions(messagesOfRun(bench.compiled(), 4), {"'mass'", "too fast for the step"}));
}

TEST_P(EachExplicitMethod, IsRefusedWithoutAStepSize) {
  JointBench bench = benchWithStep(automatic);
  EXPECT_TRUE(refuses([&] { bench.compiled(); }, {GetParam().name, "timeIntegration.stepSize"}));
}

INSTANTIATE_TEST_SUITE_P(Methods, EachExplicitMethod,
                         testing::Values(ExplicitMethod{"explicitEuler", 1, 20000},
                                         ExplicitMethod{"explicitMidpoint", 2, 2000},
                                         ExplicitMethod{"rungeKutta3", 3, 1000},
                                         ExplicitMethod{"rungeKutta4", 4, 500}),
                         [](const auto& tested) { return std::string(tested.param.name); });

}  // namespace
}  // namespace pivotry::test
