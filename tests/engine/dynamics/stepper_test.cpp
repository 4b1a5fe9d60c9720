#include <cmath>

#include "support/checks.h"
#include "support/models.h"
#include "support/problems.h"

namespace pivotry::test {
namespace {

const std::vector<std::string> methods = {"auto", "generalizedAlpha", "trapezoidal",
                                          "dormandPrince"};

double orderOf(const std::string& method, int stepCount) {
  return std::log2(errorOfHeavyTop(method, stepCount) / errorOfHeavyTop(method, 2 * stepCount));
}

TEST(Integrators, EachShowsItsOrderOnTheHeavyTop) {
  EXPECT_NEAR(orderOf("generalizedAlpha", 1000), 2, 0.05);
  EXPECT_NEAR(orderOf("trapezoidal", 1000), 2, 0.05);
  EXPECT_NEAR(orderOf("dormandPrince", 200), 5, 0.3);
}

// It turns the phase by 2 atan(h ω / 2) in a step, and keeps the amplitude.
TEST(Integrators, TheTrapezoidalRuleHasItsClosedFormOnAnOscillator) {
  Workbench bench(10, 0.05);
  bench.setSetting("timeIntegration.method", "trapezoidal");
  const ItemId mass = bench.massOnSpring();
  bench.set(bench.result().at("mass node").id, "initialVelocity", {10, 0, 0});
  bench.watch(mass, "Position");
  Simulation simulation(bench.compiled());
  ASSERT_TRUE(runToEnd(simulation));
  EXPECT_NEAR(sense(simulation, "Position").x(), std::sin(200 * 2 * std::atan(0.25)), 1e-11);
  EXPECT_NEAR(simulation.readout().totals.energyError, 0, 1e-10);
}

TEST(ErrorControl, ATighterToleranceGivesASmallerErrorWithEveryMethod) {
  for (const std::string& method : methods) {
    const auto errorWith = [&](const std::string& tolerance) {
      return solveProblem("simple-pendulum",
                          {"timeIntegration.method=" + method, "timeIntegration.maximumStepSize=1",
                           "timeIntegration.relativeTolerance=" + tolerance})
          .deviations.front()
          .largest;
    };
    // An error per step of order p + 1 makes one in all of the tolerance to the p / (p + 1).
    EXPECT_GT(errorWith("1e-6") / errorWith("1e-9"), 70) << method;
  }
}

TEST(ErrorControl, ATinyVibrationIsAsAccurateAsALargeOne) {
  for (const double amplitude : {1.0, 1e-6}) {
    Workbench bench(0.1, automatic);
    const ItemId mass =
        createMassPoint(bench, "mass", {{{"initialVelocity", {1000 * amplitude, 0, 0}}}});
    createConnection(bench, "CartesianSpringDamper", "spring", {bench.ground}, {mass},
                     {{"stiffness", {1e6, 1e6, 1e6}}});
    bench.watch(mass, "Position");
    Simulation simulation(bench.compiled());
    ASSERT_TRUE(runToEnd(simulation));
    EXPECT_NEAR(sense(simulation, "Position").x() / amplitude, std::sin(100), 1e-4) << amplitude;
  }
}

// A damper of 1e7 N s/m in series would need explicit steps of 3e-7 s.
TEST(ErrorControl, AStiffModelIsFoundAndGetsTheImplicitMethod) {
  Workbench bench(1, automatic);
  const ItemId first = bench.massOnSpring();
  const ItemId second = bench.point("second", 3, Vec3::Zero());
  createConnection(bench, "CartesianSpringDamper", "glue", {first}, {second},
                   {{"stiffness", {0, 0, 0}}, {"damping", {1e7, 1e7, 1e7}}});
  createForce(bench, "push", {second}, {{"loadVector", {10, 0, 0}}});
  bench.watch(second, "Position");
  Simulation simulation(bench.compiled());
  ASSERT_TRUE(runToEnd(simulation));
  EXPECT_NEAR(sense(simulation, "Position").x(), 0.1 * (1 - std::cos(5)), 1e-5);
  EXPECT_LT(simulation.statistics().steps, 5000);
}

TEST(ErrorControl, StepsLandOnAPulseInATableHoweverBriefItIs) {
  for (const std::string& method : methods) {
    Workbench bench(1, automatic);
    bench.setSetting("timeIntegration.method", method);
    const ItemId ball = bench.point("ball", 2, Vec3::Zero());
    createForce(bench, "hammer", {ball},
                {{"loadVectorTable", "0.5031, 0, 0, 0; 0.50311, 2e5, 0, 0; 0.50312, 0, 0, 0"}});
    bench.watch(ball, "Velocity");
    Simulation simulation(bench.compiled());
    ASSERT_TRUE(runToEnd(simulation));
    EXPECT_NEAR(sense(simulation, "Velocity").x(), 1, 1e-3) << method;
  }
}

TEST(ErrorControl, AJumpInAnExpressionIsFound) {
  Workbench bench(1, automatic);
  const ItemId ball = bench.point("ball", 1, Vec3::Zero());
  createForce(bench, "switch", {ball}, {{"loadVectorUserFunction", "if(t > 1/3, 3, 0), 0, 0"}});
  bench.watch(ball, "Position");
  Simulation simulation(bench.compiled());
  ASSERT_TRUE(runToEnd(simulation));
  EXPECT_NEAR(sense(simulation, "Position").x(), 2.0 / 3, 1e-5);
}

TEST(ErrorControl, ASpeedThatJumpsIsFollowedAndAPositionThatJumpsIsRefused) {
  for (const std::string& method : methods) {
    Workbench bench(1, automatic);
    bench.setSetting("timeIntegration.method", method);
    bench.watch(bench.point("carriage", 1, Vec3::Zero()), "Position");
    const ItemId drive =
        bench.add("CoordinateConstraint", "drive",
                  {{"marker0", bench.groundCoordinate()},
                   {"marker1", bench.coordinate(bench.result().at("carriage node").id)},
                   {"velocityLevel", true},
                   {"offsetUserFunction", "if(mod(t, 0.1) < 0.033, 1, 0)"}});
    Simulation pulsed(bench.compiled());
    EXPECT_TRUE(runToEnd(pulsed)) << method;
    EXPECT_NEAR(sense(pulsed, "Position").x(), 0.33, 1e-6) << method;

    bench.set(drive, "velocityLevel", false);
    Simulation jerked(bench.compiled());
    EXPECT_FALSE(runToEnd(jerked)) << method;
    EXPECT_TRUE(mentions(linesOf(jerked.takeMessages()), {"'carriage'", "position that jumps"}));
  }
}

ItemId ballOverStiffFloor(Workbench& bench) {
  const ItemId ball = bench.point("ball", 1, {0, 1, 0}, {0, -g, 0});
  createConnection(bench, "CartesianSpringDamper", "floor", {bench.ground}, {ball},
                   {{"stiffnessTable", "-1, 0, -1e10, 0; 0, 0, 0, 0; 1, 0, 0, 0"}});
  return ball;
}

TEST(ErrorControl, AnElasticBounceKeepsItsHeightWithEveryMethod) {
  for (const std::string& method : methods) {
    Workbench bench(2 * std::sqrt(2 / g), automatic);
    bench.setSetting("timeIntegration.method", method);
    bench.watch(ballOverStiffFloor(bench), "Position");
    Simulation simulation(bench.compiled());
    EXPECT_TRUE(runToEnd(simulation));
    EXPECT_NEAR(sense(simulation, "Position").y(), 1, 1e-2) << method;
  }
}

TEST(Failure, EnergyThatAFixedStepGainsOrLosesIsNoSecret) {
  Workbench bench(3, 1e-3);
  ballOverStiffFloor(bench);
  Simulation simulation(bench.compiled());
  runToEnd(simulation);
  EXPECT_TRUE(mentions(linesOf(simulation.takeMessages()), {"J in play", "stepSize"}));
}

TEST(Failure, ABushingThatIsTurnedToItsSingularPoseSaysSo) {
  Workbench bench(1, automatic);
  const ItemId body = createRigidBody(bench, "body", {{{"initialAngularVelocity", {0, 3, 0}}}});
  bench.set(createJoint(bench, "Bushing", "bushing", {bench.ground, body}), "rotationStiffness",
            {1, 0, 1});
  Simulation simulation(bench.compiled());
  EXPECT_FALSE(runToEnd(simulation));
  EXPECT_TRUE(mentions(linesOf(simulation.takeMessages()), {"'bushing'", "right angle about y"}));
}

TEST(ErrorControl, TheExplicitMethodKeepsJointsClosedAtALooseTolerance) {
  Simulation simulation(
      loadProblem("bricard-mechanism",
                  {"timeIntegration.method=dormandPrince", "timeIntegration.maximumStepSize=1",
                   "timeIntegration.relativeTolerance=1e-3"}));
  EXPECT_TRUE(runToEnd(simulation, [](double, const Readout& now) {
    EXPECT_LT(now.totals.largestGap + now.totals.largestAngularGap, 1e-12);
  }));
  EXPECT_LT(simulation.statistics().steps, 500);
}

TEST(OutputTimes, AreIndependentOfTheStepsAndChangeNoBitOfThem) {
  for (const std::string stepSize : {"auto", "0.003"}) {
    for (const std::string& method : methods) {
      const auto rowsWith = [&](const std::string& period) {
        Simulation simulation(loadProblem(
            "simple-pendulum",
            {"timeIntegration.method=" + method, "timeIntegration.stepSize=" + stepSize,
             "timeIntegration.endTime=1", "solutionSettings.sensorsWritePeriod=" + period}));
        std::vector<std::vector<double>> rows;
        runToEnd(simulation, [&](double, const Readout& now) { rows.push_back(now.sensors); });
        return rows;
      };
      const auto sparse = rowsWith("0.25");
      const auto dense = rowsWith("1/1024");
      ASSERT_EQ(sparse.size(), 5U);
      ASSERT_EQ(dense.size(), 1025U);
      EXPECT_EQ(sparse[1], dense[256]);
      EXPECT_EQ(sparse.back(), dense.back());
      EXPECT_NEAR(sparse.back()[0], 0.9862917511, 1e-4) << method << stepSize;
    }
  }
}

TEST(Failure, ARunawayStopsAtTheLastGoodStateAndNamesBodyAndSpring) {
  for (const double stepSize : {automatic, 1e-3}) {
    Workbench bench(10, stepSize);
    const ItemId ball = bench.point("ball", 1, {0.1, 0, 0}, {0, -g, 0});
    createConnection(bench, "CartesianSpringDamper", "repeller", {bench.ground}, {ball},
                     {{"springForceUserFunction", "-1e4*x, 0, 0"}});
    Simulation simulation(bench.compiled());
    int rowCount = 0;
    EXPECT_FALSE(runToEnd(simulation, [&](double, const Readout&) { ++rowCount; }));
    EXPECT_TRUE(mentions(linesOf(simulation.takeMessages()),
                         {"error: 'ball'", "diverges", "'repeller'", "wrong way"}));
    EXPECT_GT(rowCount, 25);
    EXPECT_TRUE(simulation.state().nodes[1].p_WC.allFinite());
    EXPECT_EQ(simulation.snapshot().status, RunStatus::Failed);
  }
}

TEST(Failure, AForceThatGrowsWithoutBoundIsNotSteppedOver) {
  Workbench bench(1, automatic);
  createForce(bench, "pole", {bench.point("ball", 1, Vec3::Zero())},
              {{"loadVectorUserFunction", "1/(t - 0.5001)^2, 0, 0"}});
  Simulation simulation(bench.compiled());
  EXPECT_FALSE(runToEnd(simulation));
  EXPECT_NEAR(simulation.time(), 0.5001, 1e-6);
  EXPECT_TRUE(mentions(linesOf(simulation.takeMessages()), {"error", "'pole'"}));
}

TEST(Failure, ALawThatIsNotANumberIsFollowedToItsEdge) {
  Workbench bench(1, automatic);
  const ItemId ball = createMassPoint(bench, "ball", {{{"initialVelocity", {1, 0, 0}}}});
  createConnection(bench, "CartesianSpringDamper", "root", {bench.ground}, {ball},
                   {{"springForceUserFunction", "0*sqrt(0.123 - x), 0, 0"}});
  Simulation simulation(bench.compiled());
  EXPECT_FALSE(runToEnd(simulation));
  EXPECT_NEAR(simulation.time(), 0.123, 1e-9);
  EXPECT_TRUE(mentions(linesOf(simulation.takeMessages()), {"'root'", "no finite number"}));
}

TEST(Failure, AFixedStepThatIsTooLongForASpringIsNoSecret) {
  Workbench bench(5, 0.1);
  createForce(bench, "push", {bench.massOnSpring()}, {{"loadVector", {1, 0, 0}}});
  Simulation simulation(bench.compiled());
  EXPECT_TRUE(runToEnd(simulation));
  EXPECT_TRUE(mentions(linesOf(simulation.takeMessages()), {"'mass'", "too fast", "stepSize"}));
}

// A fast shake sets in within a long step. No call may then solve all the way to an output time,
// since the window's commands wait for it.
TEST(AutomaticSteps, AnOutputTimeThatTakesManyStepsIsReachedByTheRunsOwn) {
  Workbench bench;
  bench.setSetting("timeIntegration.stepSize", "auto");
  const ItemId mass = bench.point("mass", 1, Vec3::Zero());
  createForce(bench, "shake", {mass},
              {{"loadVectorUserFunction", {"1e12*max(t - 0.5053, 0)*sin(1e7*t)", 0, 0}}});
  Simulation simulation(bench.compiled());
  advanceTo(simulation, 0.505);
  const std::int64_t stepsBefore = simulation.statistics().steps;
  advanceTo(simulation, 0.506);
  EXPECT_NEAR(simulation.time(), 0.506, 1e-15);
  EXPECT_GT(simulation.statistics().steps - stepsBefore, 1114);  // The periods of the shake.
}

// The load sets in within a long step, on the way to an output time.
TEST(AutomaticSteps, ARunThatGetsStuckBetweenTwoStepsEndsToo) {
  Workbench bench;
  bench.setSetting("timeIntegration.stepSize", "auto");
  bench.setSetting("solutionSettings.sensorsWritePeriod", 0.001);
  createForce(bench, "buzz", {bench.point("mass", 1, Vec3::Zero())},
              {{"loadVectorUserFunction", {"1e20*max(t - 0.5053, 0)*sin(1e11*t)", 0, 0}}});
  Simulation simulation(bench.compiled());
  runToEnd(simulation, [](double, const Readout&) {});
  ASSERT_TRUE(simulation.failure());
  EXPECT_TRUE(mentions(linesOf(simulation.takeMessages()), {"needs steps of only", "'buzz'"}));
}

}  // namespace
}  // namespace pivotry::test
