#include <cmath>
#include <numbers>

#include "engine/io/state_file.h"
#include "support/checks.h"
#include "support/joints.h"

namespace pivotry::test {
namespace {

using std::numbers::pi;

class Switches : public EachIntegrator {
 protected:
  double at(double time, std::string_view output, std::string_view joint = "joint") {
    if (!simulation) {
      simulation.emplace(bench.compiled());
    }
    advanceTo(*simulation, time);
    return valueOf(*simulation, joint, output);
  }

  void TearDown() override {
    EXPECT_EQ(linesOf(simulation->takeMessages()), "");
    EXPECT_NEAR(simulation->readout().totals.energyError, 0, 2e-4);
  }

  JointBench bench{GetParam()};
  std::optional<Simulation> simulation;
};

// J2. Every effort is checked at every hundredth of a second, so none may ring.
TEST_P(Switches, ACappedMotorRunsFromStopToStop) {
  bench.wheel("joint", {{"limits", {-0.5, 0.5}},
                        {"control", "velocity"},
                        {"target", "if(t < 2, 1, -1)"},
                        {"maxEffort", 10}});
  for (int sample = 0; sample < 350; ++sample) {
    const double t = 0.01 * sample + 1e-6;
    const double way = t < 2 ? 1 : -1;
    const double since = t < 2 ? t : t - 2;
    const double start = t < 2 ? 0 : 0.5;
    const double free = start + way * (since < 0.1 ? 5 * since * since : since - 0.05);
    const bool isStopped = std::abs(free) > 0.5;
    ASSERT_NEAR(at(t, "JointPosition"), std::clamp(free, -0.5, 0.5), 1e-8) << t;
    ASSERT_NEAR(at(t, "JointVelocity"), isStopped ? 0 : way * std::min(10 * since, 1.0), 1e-8) << t;
    ASSERT_NEAR(at(t, "JointEffort"), isStopped || since < 0.1 ? 10 * way : 0, 1e-9) << t;
    ASSERT_NEAR(at(t, "LimitEffort"), isStopped ? -10 * way : 0, 1e-9) << t;
  }
}

// Dropped from 1 m, it lands at t1, and comes to rest at t1 (1 + e) / (1 - e).
TEST_P(Switches, ABouncingSliderComesToRest) {
  bench.wheel("joint", {{"limits", {-1, 5}}, {"restitution", 0.5}}, 1, "JointPrismatic");
  createGravity(bench, bench.idOf("joint body"), {0, 0, -g});
  const double t1 = std::sqrt(2 / g);
  EXPECT_NEAR(at(1.5 * t1, "JointPosition"), -0.75, 1e-7);
  EXPECT_NEAR(at(2.25 * t1, "JointPosition"), -1 + 1.0 / 16, 1e-7);
  EXPECT_NEAR(at(3.001 * t1, "JointPosition"), -1, 1e-12);
  EXPECT_NEAR(at(3.001 * t1, "LimitEffort"), g, 1e-9);
  EXPECT_NEAR(simulation->readout().totals.dissipated, g, 1e-6);
}

TEST_P(Switches, LimitsMayLieBeyondAHalfTurn) {
  bench.wheel("joint", {{"limits", {"-400 deg", "500 deg"}},
                        {"control", "force"},
                        {"target", "if(t < 2, 10, -10)"}});
  EXPECT_NEAR(at(1.9, "JointPosition"), 500 * pi / 180, 1e-12);
  EXPECT_NEAR(at(4, "JointPosition"), -400 * pi / 180, 1e-12);
}

// It would pass the limit by 1e-6 m only, and for less than a millisecond.
TEST_P(Switches, AGrazeWithinOneStepIsSeen) {
  bench.wheel("joint", {{"limits", {-5, 2 / g - 1e-6}}}, 1, "JointPrismatic");
  bench.change("joint body node", {{"initialVelocity", {0, 0, 2}}});
  createGravity(bench, bench.idOf("joint body"), {0, 0, -g});
  EXPECT_NEAR(at(0.3, "JointVelocity"), 2 - 0.3 * g - std::sqrt(2 * g * 1e-6), 1e-5);
}

TEST_P(Switches, ALimitLetsGoWhenItsLoadTurns) {
  bench.wheel("joint", {{"limits", {-9, 0}}});
  bench.torque("joint", "1 - t");
  EXPECT_NEAR(at(0.75, "LimitEffort"), -0.25, 1e-9);
  EXPECT_NEAR(at(2, "JointPosition"), -1.0 / 6, 1e-5);
}

// The two wheels share the momentum 2 that the inner one brings.
TEST_P(Switches, AnImpactKeepsTheMomentum) {
  bench.wheel("carrier", {}, 3);
  const ItemId inner = createRigidBody(
      bench, "inner", {{{"initialAngularVelocity", {0, 0, 2}}}, {{"inertia", {1, 1, 1}}}});
  bench.hinge("joint", bench.idOf("carrier body"), inner, Vec3::Zero(),
              {{"limits", {-9, 1}}, {"restitution", 0.4}});
  EXPECT_NEAR(at(1, "JointVelocity"), -0.8, 1e-9);
  EXPECT_NEAR(at(1, "JointVelocity", "carrier"), 0.7, 1e-9);
}

// Each impact on one limit kicks the other joint off its own.
TEST_P(Switches, TwoJointsComeToRestOnTheirLimits) {
  const ItemId upper = bench.bar("upper", {0, 0, 0}, {1, 0, 0}, {0, -g, 0});
  const ItemId lower = bench.bar("lower", {1, 0, 0}, {2, 0, 0}, {0, -g, 0});
  bench.hinge("shoulder", bench.ground, upper, {0, 0, 0}, {{"limits", {-0.5, 0.5}}});
  bench.hinge("joint", upper, lower, {1, 0, 0},
              {{"limits", {-0.5, 0.5}}, {"control", "force"}, {"target", 10}});
  EXPECT_NEAR(at(10, "LimitEffort"), g / 2 - 10, 1e-8);
  EXPECT_NEAR(at(10, "LimitEffort", "shoulder"), g / 2 + 1.5 * g * std::cos(0.5), 1e-8);
  EXPECT_LT(simulation->statistics().events, 200);
}

TEST_P(Switches, FrictionSticksUntilTheLoadIsGreater) {
  bench.wheel("joint", {{"friction", 2}});
  bench.torque("joint", "2*t");
  EXPECT_EQ(at(0.99, "JointPosition"), 0);
  EXPECT_NEAR(at(0.99, "FrictionEffort"), -1.98, 1e-9);
  EXPECT_NEAR(at(2, "JointPosition"), 1.0 / 3, 1e-5);
  EXPECT_EQ(at(2, "FrictionEffort"), -2);
  EXPECT_EQ(at(2, "JointEffort"), 0);
}

// Coulomb's oscillator loses 2 F / k in each half swing: 1, -0.7, 0.4, -0.1, where it stays.
TEST_P(Switches, FrictionStopsASwingForGood) {
  bench.wheel("joint",
              {{"coordinate", 1}, {"control", "spring"}, {"stiffness", 20}, {"friction", 3}});
  const double halfSwing = pi / std::sqrt(20.0);
  EXPECT_NEAR(at(halfSwing, "JointPosition"), -0.7, 1e-5);
  EXPECT_NEAR(at(2 * halfSwing, "JointPosition"), 0.4, 1e-5);
  const double rest = at(3.1 * halfSwing, "JointPosition");
  EXPECT_NEAR(rest, -0.1, 1e-5);
  EXPECT_NEAR(at(5, "JointPosition"), rest, 1e-12);
}

// A parallelogram has the inertia 5/3, and all four hinges turn as fast as its crank.
TEST_P(Switches, TheFrictionOfALoopAddsUp) {
  bench.fourBar({0, 1, 0}, {2, 1, 0}, {2, 0, 0});
  for (const char* name : {"A", "B", "C", "D"}) {
    bench.change(name, {{"friction", 0.5}});
  }
  bench.change("A", {{"control", "force"}, {"target", "if(t < 1.5, 2*t, 0)"}});
  EXPECT_NEAR(at(0.99, "JointPosition", "A"), 0, 1e-9);
  EXPECT_NEAR(at(1.5, "JointVelocity", "A"), 0.15, 1e-6);
  EXPECT_NEAR(at(3, "JointPosition", "A"), 0.025 + 0.15 * 0.15 / 2.4, 1e-6);
}

TEST_P(Switches, ALimitStallsAMotorElsewhereInItsLoop) {
  bench.fourBar({0, 1, 0}, {2, 1, 0}, {2, 0, 0});
  bench.change("A", {{"control", "velocity"}, {"target", 1}, {"maxEffort", 10}});
  bench.change("D", {{"limits", {-1, 0.5}}});
  EXPECT_NEAR(at(1, "JointPosition", "A"), 0.5, 1e-9);
  EXPECT_EQ(at(1, "JointEffort", "A"), 10);
  EXPECT_NEAR(at(1, "LimitEffort", "D"), -10, 1e-8);
}

TEST_P(Switches, TheStrongerOfTwoMotorsWins) {
  bench.fourBar({0, 1, 0}, {2, 1, 0}, {2, 0, 0});
  bench.change("A", {{"control", "velocity"}, {"target", 0.5}, {"maxEffort", 10}});
  bench.change("D", {{"control", "velocity"}, {"target", -1}, {"maxEffort", 4}});
  EXPECT_NEAR(at(1, "JointVelocity", "D"), 0.5, 1e-9);
  EXPECT_NEAR(at(1, "JointEffort", "A"), 4, 1e-7);
}

TEST_P(Switches, ARunWithEventsDependsOnNeitherOutputsNorResuming) {
  bench.arm({{"control", "position"},
             {"target", "if(t < 0.4, 1, -1)"},
             {"pid", {20, 5, 0}},
             {"maxEffort", 7},
             {"friction", 0.3},
             {"limits", {-0.3, 0.8}},
             {"restitution", 0.4}});
  const SystemPointer system = bench.compiled();
  Simulation first(system);
  for (int sample = 1; sample <= 37; ++sample) {
    advanceTo(first, 0.013 * sample);
  }
  const ScratchFolder folder;
  saveState(first.save(), *system, folder / "state.json");
  std::vector<Diagnostic> notes;
  Simulation resumed(system);
  resumed.resume(loadState(folder / "state.json", *system, notes));
  advanceTo(resumed, 0.8);
  EXPECT_EQ(valueOf(resumed, "joint", "JointPosition"), at(0.8, "JointPosition"));
  EXPECT_GT(simulation->statistics().events, 2);
}

INSTANTIATE_TEST_SUITE_P(With, Switches, testing::ValuesIn(integrators()), nameOfIntegrator);

// The load 3 + 2 sin φ exceeds 4 from φ = π/6 on, and the joint sticks again where its impulse is
// spent.
TEST(Friction, SlipsInEachCycleOfAVibrationThatIsFasterThanTheLongestStep) {
  constexpr double w = 200 * pi;
  const auto speed = [](double phi) {
    return 2 * (std::cos(pi / 6) - std::cos(phi)) - (phi - pi / 6);
  };
  double travel = 0;
  for (int part = 0; speed(pi / 6 + (part + 0.5) * 1e-5) > 0; ++part) {
    travel += speed(pi / 6 + (part + 0.5) * 1e-5) * 1e-5 / (w * w);
  }
  JointBench bench;
  bench.wheel("joint", {{"friction", 4}, {"control", "force"}, {"target", "3 + 2*sin(200*pi*t)"}});
  Simulation simulation(bench.compiled());
  advanceTo(simulation, 1);
  EXPECT_NEAR(valueOf(simulation, "joint", "JointPosition"), 100 * travel, 1e-4 * travel);
}

TEST(Limits, WinOverAMotorWithoutACap) {
  JointBench bench;
  bench.arm({{"control", "position"}, {"target", "if(t < 1, -2, 0)"}, {"limits", {-1, 1}}});
  Simulation simulation(bench.compiled());
  advanceTo(simulation, 0.9);
  EXPECT_NEAR(valueOf(simulation, "joint", "JointPosition"), -1, 1e-12);
  EXPECT_NEAR(valueOf(simulation, "joint", "JointEffort"), -4.905 * std::cos(1.0), 1e-9);
  EXPECT_TRUE(mentions(linesOf(simulation.takeMessages()), {"warning: 'joint'", "maxEffort"}));
  advanceTo(simulation, 1.1);
  EXPECT_NEAR(valueOf(simulation, "joint", "JointPosition"), -std::exp(-2.0), 1e-7);
}

// A falling arm, with a wrist that sticks. Each damped finger joint has one limit to leave or meet.
TEST(Limits, LetDampedJointsCreepAwayWithoutChatter) {
  JointBench bench;
  bench.setSetting("timeIntegration.method", "auto");
  bench.setSetting("timeIntegration.stepSize", automatic);
  ItemId parent = bench.ground;
  const auto addLink = [&](double x, double mass, double sense, const Assignments& joint) {
    const ItemId link = createRigidBody(bench, bench.freeName("link"),
                                        {{{"referencePosition", {x + 0.02, 0.01, 0}}},
                                         {{"mass", mass}, {"inertia", {1e-3, 1e-3, 1e-3}}},
                                         {0, 0, -g}});
    createJoint(bench, "JointRevolute", bench.freeName("joint"),
                {std::exchange(parent, link), link, {x, 0, 0}, {0, sense, 0}}, joint);
  };
  addLink(0, 2, 1, {});
  addLink(0.3, 0.5, 1, {{"friction", 1}});
  constexpr int fingerJoints = 6;
  for (int joint = 0; joint < fingerJoints; ++joint) {
    addLink(0.32 + 0.02 * joint, 0.01, joint % 3 == 0 ? 1 : -1,
            {{"limits", {0, 0.8}}, {"damping", 0.5}});
  }
  Simulation simulation(bench.compiled());
  advanceTo(simulation, 0.02);
  EXPECT_GT(simulation.statistics().events, 0);
  EXPECT_LE(simulation.statistics().events, 3 * fingerJoints);
}

TEST(Friction, HoldsALongChain) {
  ModelEdit edit(chainModel(200));
  for (const Item* joint : edit.result().items(Category::Joint)) {
    edit.set(joint->id, "friction", 1e8);
  }
  Simulation simulation(compile(edit.result()));
  advanceTo(simulation, 0.05);
  EXPECT_TRUE(isNear(vectorOf(simulation, "link 199", "Position"), {79.8, 0, 0}, 1e-9));
  EXPECT_EQ(simulation.statistics().events, 0);
  EXPECT_EQ(simulation.mobility().degreesOfFreedom, 200);
}

}  // namespace
}  // namespace pivotry::test
