// Each control, with its caps, under every integrator.

#include <cmath>
#include <numbers>

#include "engine/run/motor_duty.h"
#include "support/checks.h"
#include "support/joints.h"

namespace pivotry::test {
namespace {

using std::numbers::pi;

class Motors : public EachIntegrator {
 protected:
  Simulation& at(double time) {
    if (!simulation_) {
      simulation_.emplace(bench.compiled());
    }
    advanceTo(*simulation_, time);
    return *simulation_;
  }

  double q(double time) { return valueOf(at(time), "joint", "JointPosition"); }
  double v(double time) { return valueOf(at(time), "joint", "JointVelocity"); }
  double effort(double time) { return valueOf(at(time), "joint", "JointEffort"); }

  void TearDown() override {
    EXPECT_EQ(linesOf(simulation_->takeMessages()), "");
    const Totals& totals = simulation_->readout().totals;
    EXPECT_NEAR(totals.energyError, 0, 1e-4 * (1 + std::abs(totals.work)));
  }

  JointBench bench{GetParam()};

 private:
  std::optional<Simulation> simulation_;
};

TEST_P(Motors, ForceGivesTheTarget) {
  bench.wheel("joint", {{"control", "force"}, {"target", "6*t"}}, 2);
  EXPECT_NEAR(q(1), 0.5, 1e-5);
  EXPECT_EQ(effort(1), 6);
  EXPECT_NEAR(valueOf(at(1), "joint", "MotorPower"), 9, 1e-4);
}

// v' = 10 (1 - v / 5), and damping takes nothing.
TEST_P(Motors, FollowTheirDataSheet) {
  bench.wheel("joint",
              {{"control", "velocity"}, {"target", 50}, {"maxEffortTable", "0, 10; 5, 0"}});
  bench.wheel("pushed", {{"control", "force"}, {"target", -50}, {"maxEffortTable", "0, 10; 5, 0"}});
  EXPECT_NEAR(v(1), 5 * (1 - std::exp(-2.0)), 1e-4);
  EXPECT_NEAR(effort(1), 10 * std::exp(-2.0), 1e-4);
  EXPECT_NEAR(valueOf(at(1), "pushed", "JointVelocity"), -v(1), 1e-9);
}

// ω = 10 and ζ = 0.1.
TEST_P(Motors, SpringPullsTowardsTheTarget) {
  bench.wheel("joint", {{"control", "spring"}, {"target", 1}, {"stiffness", 100}, {"damping", 2}});
  const double w = std::sqrt(99.0);
  EXPECT_NEAR(q(1), 1 - std::exp(-1.0) * (std::cos(w) + std::sin(w) / w), 1e-4);
  EXPECT_NEAR(effort(1), 100 * (1 - q(1)), 1e-9);
}

TEST_P(Motors, VelocityWithoutACapHasItsSpeedAtOnce) {
  bench.wheel("joint", {{"control", "velocity"}, {"target", "if(t < 1, 2, -1)"}, {"damping", 3}});
  EXPECT_NEAR(v(0), 2, 1e-12);
  EXPECT_NEAR(effort(0.5), 6, 1e-9);
  EXPECT_NEAR(v(1), -1, 1e-12);
  EXPECT_NEAR(q(2), 1, 1e-9);
  EXPECT_NEAR(at(2).readout().totals.work, 12 + 3 - 1.5, 1e-6);
}

// The cap is reached where 4 t = 2, and from there the joint falls behind.
TEST_P(Motors, VelocityFallsBehindAtItsCap) {
  bench.wheel("joint", {{"control", "velocity"}, {"target", "2*t^2"}, {"maxEffort", 2}});
  for (int sample = 1; sample <= 100; ++sample) {
    const double t = 0.01 * sample;
    ASSERT_NEAR(effort(t), std::min(4 * t, 2.0), 1e-8) << t;
  }
  EXPECT_NEAR(v(1), 1.5, 1e-6);
}

TEST_P(Motors, VelocityDoesNotFollowAJumpBeyondItsCap) {
  bench.wheel("joint", {{"control", "velocity"},
                        {"target", "if(t < 0.5, 0, 3)"},
                        {"maxEffort", 10},
                        {"maxVelocity", 2}});
  EXPECT_NEAR(v(0.6), 1, 1e-8);
  EXPECT_NEAR(q(1), 0.8, 1e-7);
  EXPECT_NEAR(effort(1), 0, 1e-9);
}

// It runs at the speed cap until 20 e = 2, at t = 0.45.
TEST_P(Motors, PositionApproachesAtTheSpeedOfItsGains) {
  bench.wheel("joint", {{"control", "position"}, {"target", 1}, {"maxVelocity", 2}});
  EXPECT_NEAR(q(0.3), 0.6, 1e-8);
  EXPECT_NEAR(q(0.55), 1 - 0.1 * std::exp(-2.0), 1e-5);
  EXPECT_NEAR(effort(0.55), -40 * std::exp(-2.0), 4e-3);
}

// 2 v = 10 e + 12 ∫e gives e = 3 exp(-3 t) - 2 exp(-2 t).
TEST_P(Motors, PositionUsesAllThreeGains) {
  bench.wheel("joint", {{"control", "position"}, {"target", 1}, {"pid", {10, 12, 1}}});
  EXPECT_NEAR(q(1), 1 - 3 * std::exp(-3.0) + 2 * std::exp(-2.0), 1e-5);
}

TEST_P(Motors, PositionSettlesUnderLoadWithinItsCap) {
  bench.arm({{"control", "position"}, {"target", -0.5}, {"maxEffort", 8}});
  for (int sample = 0; sample <= 300; ++sample) {
    ASSERT_LE(std::abs(effort(0.01 * sample)), 8 * (1 + 1e-8));
  }
  EXPECT_NEAR(q(3), -0.5, 1e-8);
  EXPECT_NEAR(effort(3), -0.5 * g * std::cos(0.5), 1e-6);
}

TEST_P(Motors, ACyclicJointGoesTheShortWay) {
  bench.wheel("joint", {{"control", "position"},
                        {"coordinate", 3},
                        {"target", -3},
                        {"cyclic", true},
                        {"limits", {2.9, 3.1}},
                        {"maxEffort", 100}});
  EXPECT_GT(v(0.02), 0);
  EXPECT_NEAR(q(1.5), -3, 1e-8);
}

// J3
TEST_P(Motors, HoldAnArmWithinTheirCap) {
  bench.arm({{"control", "velocity"}, {"maxEffort", 10}});
  EXPECT_NEAR(q(2), 0, 1e-12);
  EXPECT_NEAR(effort(2), -4.905, 1e-9);
}

TEST_P(Motors, HoldAnyLoadWhenLocked) {
  bench.arm({{"control", "velocity"}, {"maxEffort", 2.5}, {"lock", true}});
  EXPECT_NEAR(q(2), 0, 1e-12);
  EXPECT_NEAR(effort(2), -4.905, 1e-9);
}

// It stops where the cap has taken all that gravity gave: 4.905 sin q = 2.5 q.
TEST_P(Motors, BrakeAnArmThatIsTooHeavy) {
  bench.arm({{"control", "velocity"}, {"maxEffort", 2.5}});
  EXPECT_NEAR(valueOf(at(0), "joint", "JointAcceleration"), 9.62, 1e-9);
  const double rest = q(2);
  EXPECT_NEAR(rest, 1.873, 5e-4);
  EXPECT_NEAR(4.905 * std::sin(rest), 2.5 * rest, 1e-4);
  EXPECT_NEAR(q(4), rest, 1e-11);
  EXPECT_NEAR(effort(4), -4.905 * std::cos(rest), 1e-8);
}

TEST_P(Motors, LockWhenTheirTargetBecomesZero) {
  bench.wheel(
      "joint",
      {{"control", "velocity"}, {"target", "if(t < 1, 5, 0)"}, {"maxEffort", 1}, {"lock", true}});
  bench.torque("joint", 3);
  EXPECT_NEAR(q(2), 2, 1e-7);
}

TEST_P(Motors, MotionGivesTheEffortThatItTakes) {
  bench.arm(
      {{"control", "motion"}, {"target", "0.3 + sin(2*t)"}, {"damping", 0.4}, {"friction", 0.7}});
  for (const double t : {0.0, 0.4, 1.1, 2.0, 2.9}) {
    const double angle = 0.3 + std::sin(2 * t);
    const double speed = 2 * std::cos(2 * t);
    EXPECT_NEAR(q(t), angle, 1e-9);
    EXPECT_NEAR(
        effort(t),
        -std::sin(2 * t) - 4.905 * std::cos(angle) + 0.4 * speed + std::copysign(0.7, speed), 1e-7);
  }
}

TEST_P(Motors, NeedNothingAgainstFrictionOnceTheyHaveComeToRest) {
  bench.wheel("joint",
              {{"control", "velocity"}, {"target", "step(t, 0, 1, 1, 0)"}, {"friction", 6}});
  bench.wheel("moved", {{"control", "motion"}, {"target", "step(t, 0, 0, 1, 1)"}, {"friction", 6}});
  EXPECT_NEAR(valueOf(at(0.5), "moved", "JointEffort"), 6, 1e-9);
  EXPECT_NEAR(effort(1.2), 0, 1e-9);
  EXPECT_NEAR(valueOf(at(1.2), "moved", "JointEffort"), 0, 1e-9);
}

TEST_P(Motors, MissNoPulseOfTheirTarget) {
  bench.wheel("joint", {{"control", "velocity"}, {"target", "if(mod(t, 0.01) < 1e-4, 5, 0)"}});
  bench.wheel("crests", {{"control", "velocity"}, {"target", "if(sin(100*pi*t) > 0.999, 1, 0)"}});
  EXPECT_NEAR(q(0.2), 20 * 5e-4, 1e-10);
  EXPECT_NEAR(valueOf(at(0.2), "crests", "JointPosition"), 0.2 * std::acos(0.999) / pi, 1e-10);
}

// It lags by a ten-thousandth of a second.
TEST_P(Motors, DoNotRingUnderAHighGain) {
  bench.wheel(
      "joint",
      {{"control", "position"}, {"target", "1 - cos(t)"}, {"pid", {1e4, 0, 0}}, {"maxEffort", 5}});
  for (int sample = 1; sample <= 20; ++sample) {
    ASSERT_NEAR(effort(0.01 * sample), std::cos(0.01 * sample - 1e-4), 1e-3);
  }
}

TEST_P(Motors, MotionMayTurnACorner) {
  bench.wheel("joint", {{"control", "motion"}, {"target", "min(t, 0.5)"}});
  EXPECT_NEAR(v(0.51), 0, 1e-9);
  EXPECT_NEAR(effort(0.51), 0, 1e-9);
}

// v = 3 (target - q) - v / 2, with a cap that never binds.
TEST_P(Motors, CustomHoldsTheSpeedOfItsController) {
  bench.wheel(
      "joint",
      {{"control", "custom"}, {"target", 1}, {"controller", {"3*(target - q) - v/2", 1e9}}});
  EXPECT_NEAR(q(1), 1 - std::exp(-2.0), 1e-5);
}

// It is at speed by q = 0.5, is told to stop at q = 1, and takes 0.5 more to brake.
TEST_P(Motors, CustomKeepsItsCapWhenItsControllerJumps) {
  bench.wheel("joint", {{"control", "custom"}, {"controller", {"if(q < 1, 2, 0)", 4}}});
  EXPECT_NEAR(effort(1), -4, 1e-12);
  EXPECT_NEAR(q(2), 1.5, 1e-7);
}

// J1
TEST_P(Motors, AScrewTurnsUnderItsLoadUnlessItIsHeld) {
  for (const auto& [name, control] : {std::pair("joint", "free"), {"held", "velocity"}}) {
    bench.wheel(name, {{"lead", 0.02}, {"control", control}}, 1e-4, "JointScrew");
    createGravity(bench, bench.idOf(std::string(name) + " body"), {0, 0, -g});
  }
  EXPECT_NEAR(vectorOf(at(0), "joint body", "Acceleration").z(), -0.902517, 1e-6);
  EXPECT_NEAR(vectorOf(at(1), "joint body", "Position").z(), -0.451258, 1e-6);
  EXPECT_NEAR(q(1), -141.767, 1e-3);
  EXPECT_NEAR(valueOf(at(1), "held", "JointEffort"), 0.0312262, 1e-7);
  EXPECT_NEAR(vectorOf(at(1), "held", "Force").z(), g, 1e-9);
}

// J5
TEST_P(Motors, AFollowerCountsTheTurnsOfItsMaster) {
  bench.wheel("master", {{"control", "motion"}, {"target", "2*pi*t"}});
  bench.wheel("joint", {{"mode", "dependent"}, {"master", "master"}, {"coefficient", 0.3}});
  for (int sample = 0; sample <= 45; ++sample) {
    ASSERT_NEAR(q(0.05 * sample), 0.3 * 2 * pi * 0.05 * sample, 1e-8);
  }
  EXPECT_NEAR(q(2.25), 4.241150, 1e-6);
}

// J6, and a third that follows the second.
TEST_P(Motors, AFollowerPutsNoLoadOnItsMaster) {
  bench.wheel("third", {{"mode", "dependent"}, {"coefficient", -1}, {"offset", 2}}, 1,
              "JointPrismatic");
  bench.wheel("master", {});
  bench.wheel("joint",
              {{"mode", "dependent"},
               {"master", "master"},
               {"coefficient", 3},
               {"limits", {-1, 1}},
               {"friction", 5},
               {"damping", 5},
               {"maxEffort", 1}},
              2);
  bench.change("third", {{"master", "joint"}});
  bench.torque("master", 1.9);
  EXPECT_NEAR(valueOf(at(1), "master", "JointAcceleration"), 1.9, 1e-9);
  EXPECT_NEAR(valueOf(at(1), "joint", "JointAcceleration"), 5.7, 1e-9);
  EXPECT_NEAR(q(1), 2.85, 1e-7);
  EXPECT_NEAR(effort(1), 11.4, 1e-9);
  EXPECT_NEAR(valueOf(at(1), "third", "JointPosition"), 2 - 2.85, 1e-7);
}

INSTANTIATE_TEST_SUITE_P(With, Motors, testing::ValuesIn(integrators()), nameOfIntegrator);

// The textbook equations of two uniform bars of length 1 and mass 1.
TEST(InverseDynamics, GivesTheTorquesOfATwoLinkArm) {
  JointBench bench;
  const ItemId upper = bench.bar("upper", {0, 0, 0}, {1, 0, 0}, {0, -g, 0});
  const ItemId lower = bench.bar("lower", {1, 0, 0}, {2, 0, 0}, {0, -g, 0});
  bench.hinge("shoulder", bench.ground, upper, {0, 0, 0},
              {{"control", "motion"}, {"target", "t^2"}});
  bench.hinge("elbow", upper, lower, {1, 0, 0}, {{"control", "motion"}, {"target", "1 - 3*t"}});
  Simulation simulation(bench.compiled());
  EXPECT_EQ(simulation.mobility().degreesOfFreedom, 0);
  advanceTo(simulation, 0.8);
  const double c = std::cos(-1.4);
  const double s = std::sin(-1.4);
  const double outerWeight = g / 2 * std::cos(0.64 - 1.4);
  EXPECT_NEAR(valueOf(simulation, "elbow", "JointEffort"),
              (1.0 / 3 + c / 2) * 2 + s / 2 * 1.6 * 1.6 + outerWeight, 1e-8);
  EXPECT_NEAR(
      valueOf(simulation, "shoulder", "JointEffort"),
      (5.0 / 3 + c) * 2 - s / 2 * (9 - 2 * 1.6 * 3) + 1.5 * g * std::cos(0.64) + outerWeight, 1e-8);
}

// The effort is -8 sin 2t, and the power -16 sin 4t.
TEST(InverseDynamics, GivesTheDutyOfAMotor) {
  JointBench bench;
  bench.setSetting("timeIntegration.endTime", pi);
  bench.setSetting("solutionSettings.sensorsWritePeriod", pi / 64);
  bench.wheel("idle", {});
  bench.wheel("joint", {{"control", "motion"}, {"target", "2*sin(2*t)"}});
  Simulation simulation(bench.compiled());
  DutyMeter meter(simulation.system());
  ASSERT_TRUE(
      runToEnd(simulation, [&](double /*time*/, const Readout& sample) { meter.add(sample); }));
  ASSERT_EQ(meter.duties().size(), 1);
  const MotorDuty& duty = meter.duties()[0];
  EXPECT_TRUE(isNear({duty.peakEffort, duty.peakSpeed, duty.peakPower}, {8, 4, 16}, 1e-8));
  EXPECT_NEAR(duty.rmsEffort, 8 / std::sqrt(2.0), 1e-8);
}

TEST(InverseDynamics, NeedsNoInertia) {
  for (const char* control : {"motion", "velocity"}) {
    JointBench bench;
    bench.wheel("joint", {{"control", control}, {"target", "t"}}, 0);
    bench.torque("joint", 2);
    Simulation simulation(bench.compiled());
    advanceTo(simulation, 0.5);
    EXPECT_NEAR(valueOf(simulation, "joint", "JointEffort"), -2, 1e-9);
  }
}

// A parallelogram has the inertia 1/3 + 1 + 1/3 about either crank.
TEST(InverseDynamics, SharesTheLoadOfMotorsThatAgree) {
  for (const auto& [control, target] : {std::pair("motion", "0.3*t^2"), {"velocity", "0.6*t"}}) {
    JointBench bench;
    bench.fourBar({0, 1, 0}, {2, 1, 0}, {2, 0, 0});
    bench.change("A", {{"control", control}, {"target", target}});
    bench.change("D", {{"control", control}, {"target", target}});
    Simulation simulation(bench.compiled());
    advanceTo(simulation, 1);
    EXPECT_NEAR(valueOf(simulation, "A", "JointEffort") + valueOf(simulation, "D", "JointEffort"),
                1, 1e-8);
    EXPECT_GT(valueOf(simulation, "D", "JointEffort"), 0.1);
    EXPECT_TRUE(readingOf(simulation, "A", "JointEffort").isIndeterminate[0]);
  }
}

}  // namespace
}  // namespace pivotry::test
