#include <cmath>
#include <numbers>

#include "support/checks.h"
#include "support/joints.h"

namespace pivotry::test {
namespace {

using std::numbers::pi;
constexpr double weight = 0.5 * g;  // The arm's moment when it is level.

std::unique_ptr<Simulation> solved(JointBench& bench) {
  auto simulation = std::make_unique<Simulation>(bench.compiled(), Analysis::Statics);
  if (!runToEnd(*simulation)) {
    throw std::runtime_error(linesOf(simulation->takeMessages()));
  }
  return simulation;
}

struct Case {
  const char* name;
  Assignments joint;
  double angle;
  double motor;
  double limit = 0;
  double friction = 0;
};

class ArmAtRest : public testing::TestWithParam<Case> {};

TEST_P(ArmAtRest, HasItsAngleAndEfforts) {
  const Case& wanted = GetParam();
  for (const int steps : {1, 4}) {
    JointBench bench;
    bench.setSetting("staticSolver.numberOfLoadSteps", steps);
    bench.arm(wanted.joint);
    const auto simulation = solved(bench);
    EXPECT_NEAR(valueOf(*simulation, "joint", "JointPosition"), wanted.angle, 1e-8);
    EXPECT_NEAR(valueOf(*simulation, "joint", "JointEffort"), wanted.motor, 1e-7);
    EXPECT_NEAR(valueOf(*simulation, "joint", "LimitEffort"), wanted.limit, 1e-7);
    EXPECT_NEAR(valueOf(*simulation, "joint", "FrictionEffort"), wanted.friction, 1e-7);
  }
}

const double holding = -weight * std::cos(0.5);
const double slipped = std::acos(2.5 / weight);

INSTANTIATE_TEST_SUITE_P(
    Statics, ArmAtRest,
    testing::Values(
        Case{"Passive", {{"mode", "passive"}, {"coordinate", 0.5}}, 0.5, holding},
        Case{"Force", {{"control", "force"}, {"target", -2.5}}, slipped, -2.5},
        Case{"Spring", {{"control", "spring"}, {"stiffness", -holding / 0.5}}, 0.5, holding},
        Case{"Motion", {{"control", "motion"}, {"target", "0.5*t"}}, 0.5, holding},
        Case{"Velocity", {{"control", "velocity"}, {"target", 3}, {"maxEffort", 10}}, 0, -weight},
        Case{"WeakVelocity", {{"control", "velocity"}, {"maxEffort", 2.5}}, slipped, -2.5},
        Case{"Locked", {{"control", "velocity"}, {"maxEffort", 2.5}, {"lock", true}}, 0, -weight},
        Case{"Position", {{"control", "position"}, {"target", -0.5}}, -0.5, holding},
        Case{"CappedPosition",
             {{"control", "position"}, {"target", -0.5}, {"maxEffort", 8}},
             -0.5,
             holding},
        Case{"WeakPosition",
             {{"control", "position"}, {"target", 0.2}, {"maxEffort", 2.5}},
             slipped,
             -2.5},
        Case{"Custom",
             {{"control", "custom"}, {"controller", {"tanh(9*(0.5 - q))", 8}}},
             0.5,
             holding},
        Case{"Limit", {{"limits", {-1, 0.5}}}, 0.5, 0, holding},
        Case{"LimitLeft", {{"limits", {0, 3}}}, pi / 2, 0},
        Case{"MotorAtLimit",
             {{"control", "position"}, {"target", -2}, {"maxEffort", 8}, {"limits", {-0.5, 1}}},
             -0.5,
             -8,
             8 + holding},
        Case{"Sticking", {{"friction", 5}}, 0, 0, 0, -weight},
        Case{"Slipping", {{"friction", 2.5}}, slipped, 0, 0, -2.5}),
    [](const testing::TestParamInfo<Case>& info) { return info.param.name; });

TEST(DrivesInStatics, AScrewIsHeldByItsTorque) {
  JointBench bench;
  bench.wheel("joint",
              {{"lead", 0.02}, {"control", "position"}, {"target", 3000}, {"maxEffort", 1}}, 1e-4,
              "JointScrew");
  createGravity(bench, bench.idOf("joint body"), {0, 0, -g});
  const auto simulation = solved(bench);
  EXPECT_NEAR(vectorOf(*simulation, "joint body", "Position").z(), 30 / pi, 1e-8);
  EXPECT_NEAR(valueOf(*simulation, "joint", "JointEffort"), 0.0312262, 1e-7);
}

// Gravity's moment on a level parallelogram is 2 g, and its four hinges resist alike.
TEST(DrivesInStatics, ALoopSlipsUntilItsFrictionHoldsIt) {
  for (const double friction : {2.0, 6.0}) {
    JointBench bench;
    bench.fourBar({1, 0, 0}, {1, 2, 0}, {0, 2, 0}, {0, -g, 0});
    for (const char* name : {"A", "B", "C", "D"}) {
      bench.change(name, {{"friction", friction}});
    }
    EXPECT_NEAR(valueOf(*solved(bench), "A", "JointPosition"),
                -std::acos(std::min(1.0, 2 * friction / g)), 1e-8);
  }
}

// Friction that slips is a known torque.
TEST(DrivesInStatics, FrictionAtADeadPointSlips) {
  std::vector<double> angles;
  for (const Assignments& rocker :
       std::vector<Assignments>{{{"friction", 2}}, {{"control", "force"}, {"target", -2}}}) {
    JointBench bench;
    bench.fourBar({1, 0, 0}, {4, 0, 0}, {4, -3, 0}, {0, -g, 0});
    bench.change("D", rocker);
    angles.push_back(valueOf(*solved(bench), "A", "JointPosition"));
  }
  EXPECT_LT(angles[0], -1);
  EXPECT_NEAR(angles[0], angles[1], 1e-8);
}

// Two ways, the follower's inertia and spring would count.
TEST(DrivesInStatics, AFollowerChangesNeitherTheRestNorTheFrequencyOfItsMaster) {
  JointBench bench;
  bench.wheel("master", {{"control", "spring"}, {"stiffness", 16}});
  bench.torque("master", 4);
  bench.arm({{"mode", "dependent"}, {"master", "master"}, {"coefficient", -6}});
  const auto simulation = solved(bench);
  EXPECT_NEAR(valueOf(*simulation, "joint", "JointPosition"), -1.5, 1e-8);
  EXPECT_NEAR(valueOf(*simulation, "joint", "JointEffort"), -weight * std::cos(1.5), 1e-7);
  const auto modes = simulation->findModes();
  ASSERT_EQ(modes->list.size(), 1);
  EXPECT_NEAR(modes->list[0].frequency, 4 / (2 * pi), 1e-8);
}

TEST(DrivesInStatics, MotorsAndFrictionHoldInModes) {
  JointBench bench;
  bench.arm({{"friction", 2.5}});
  bench.wheel("driven", {{"control", "velocity"}, {"target", 1}, {"maxEffort", 1}});
  bench.wheel("sprung", {{"control", "spring"}, {"stiffness", 100}, {"damping", 2}});
  const auto modes = solved(bench)->findModes();
  ASSERT_EQ(modes->list.size(), 1);
  EXPECT_NEAR(modes->list[0].frequency, 10 / (2 * pi), 1e-8);
  EXPECT_NEAR(modes->list[0].dampingRatio, 0.1, 1e-8);
}

TEST(DrivesInStatics, ARunFromThereStaysAtRest) {
  JointBench bench;
  bench.arm({{"coordinate", -0.2}, {"limits", {-1, 0.5}}, {"friction", 1}, {"restitution", 0.9}});
  const auto simulation = solved(bench);
  simulation->startDynamicsHere();
  advanceTo(*simulation, 1);
  EXPECT_NEAR(valueOf(*simulation, "joint", "JointPosition"), 0.5, 1e-12);
}

}  // namespace
}  // namespace pivotry::test
