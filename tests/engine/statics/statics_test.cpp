#include <cmath>
#include <numbers>

#include "engine/statics/equilibrium.h"
#include "support/checks.h"
#include "support/models.h"

namespace pivotry::test {
namespace {

using std::numbers::pi;

// The first sensor channel at each load step.
std::vector<double> stepsOf(Workbench& bench) {
  Simulation simulation(bench.compiled(), Analysis::Statics);
  std::vector<double> values;
  EXPECT_TRUE(runToEnd(simulation, [&](double, const Readout& now) {
    values.push_back(now.sensors[0]);
  })) << linesOf(simulation.takeMessages());
  return values;
}

void expectSteps(Workbench& bench, const std::vector<double>& expected) {
  const std::vector<double> values = stepsOf(bench);
  ASSERT_EQ(values.size(), expected.size());
  for (std::size_t step = 0; step < values.size(); ++step) {
    EXPECT_NEAR(values[step], expected[step], 1e-10) << step;
  }
}

struct Solved : Simulation {
  explicit Solved(Workbench& bench) : Simulation(bench.compiled(), Analysis::Statics) {
    hasSucceeded = runToEnd(*this);
    messages = linesOf(takeMessages());
  }

  bool hasSucceeded = false;
  std::string messages;
};

// The rod, hinged at the origin and turned by `angle` from the x axis.
ItemId hingedRod(Workbench& bench, double angle) {
  const ItemId rod = bench.rod();
  const ItemId node = bench.result().at("rod node").id;
  bench.set(node, "referencePosition", {0.5 * std::cos(angle), 0.5 * std::sin(angle), 0});
  bench.set(node, "referenceRotation", {0, 0, angle});
  bench.add("SensorObject", "Force",
            {{"object", createJoint(bench, "JointRevolute", "hinge", {bench.ground, rod})}});
  bench.watch(rod, "Position");
  return rod;
}

TEST(Statics, L4TheFactorScalesALoadButNotItsFunctionOrItsTable) {
  Workbench bench;
  bench.assign("staticSolver.numberOfLoadSteps=4");
  bench.assign("staticSolver.loadStepDuration=2");
  const ItemId mass = bench.massOnSpring();
  const ItemId force = createForce(bench, "force", {mass}, {{"loadVector", {10, 0, 0}}});
  bench.watch(mass, "Position");
  expectSteps(bench, {0.025, 0.05, 0.075, 0.1});
  bench.set(force, "loadVectorUserFunction", "loadX*t^2, 0, 0");
  expectSteps(bench, {0.025, 0.1, 0.225, 0.4});
  bench.set(force, "loadVectorUserFunction", "30/t, 0, 0");
  expectSteps(bench, {0.6, 0.3, 0.2, 0.15});
  bench.set(force, "loadVectorUserFunction", "loadX*t^2, 0, 0");
  bench.assign("staticSolver.loadStepStart=1");
  expectSteps(bench, {0.225, 0.4, 0.625, 0.9});
  bench.set(force, "loadVectorUserFunction", "");
  bench.set(force, "loadVectorTable", "1, 0, 0, 0; 2, 8, 0, 0");
  expectSteps(bench, {0.04, 0.08, 0.08, 0.08});
}

TEST(Statics, StepsMayBeGeometricOrUnscaled) {
  Workbench bench;
  bench.assign("staticSolver.numberOfLoadSteps=4");
  const ItemId mass = bench.massOnSpring();
  createGravity(bench, mass, {100, 0, 0});
  bench.watch(mass, "Position");
  bench.assign("staticSolver.loadStepGeometric=true");
  expectSteps(bench, {0.001, 0.01, 0.1, 1});
  bench.assign("staticSolver.useLoadFactor=false");
  expectSteps(bench, {1, 1, 1, 1});
}

TEST(Statics, TheFactorLeavesPreloadsAndOffsetsAlone) {
  Workbench bench;
  bench.assign("staticSolver.numberOfLoadSteps=2");
  const ItemId mass = bench.point("mass", 1, Vec3::Zero());
  createConnection(bench, "CartesianSpringDamper", "spring", {bench.ground}, {mass},
                   {{"force", {10, 0, 0}}, {"offset", {1, 0, 0}}});
  bench.watch(mass, "Position");
  expectSteps(bench, {0.9, 0.9});
}

TEST(Statics, S2ARodOnATorsionSpring) {
  Workbench bench;
  bench.assign("staticSolver.numberOfLoadSteps=5");
  const ItemId rod = hingedRod(bench, 0);
  createJoint(bench, "TorsionalSpringDamper", "spring", {bench.ground, rod});
  bench.set(bench.result().at("spring").id, "stiffness", 20);
  bench.watch(rod, "Rotation");
  Solved solved(bench);
  EXPECT_NEAR(sense(solved, "Rotation").z(), -0.44312553, 1e-8);
  EXPECT_TRUE(isNear(sense(solved, "Force"), {0, 19.62, 0}, 1e-9));
}

TEST(Statics, S3ARodWithoutStiffnessHangsFromAnyStart) {
  for (const double angle : {0.3 - pi / 2, 0.0, pi / 2 - 0.3, pi / 2}) {
    Workbench bench;
    hingedRod(bench, angle);
    Solved solved(bench);
    EXPECT_TRUE(isNear(sense(solved, "Position"), {0, -0.5, 0}, 1e-9)) << angle;
    EXPECT_LE(solved.statistics().iterations, 20) << angle;
    EXPECT_EQ(solved.messages.find("unstable") != std::string::npos, angle == pi / 2);
  }
}

TEST(Statics, AnUnstableEquilibriumIsKeptOnRequest) {
  Workbench bench;
  bench.assign("staticSolver.findStable=false");
  hingedRod(bench, pi / 2 - 0.1);
  Solved solved(bench);
  EXPECT_TRUE(isNear(sense(solved, "Position"), {0, 0.5, 0}, 1e-9));
}

TEST(Statics, S6ItsResultStartsADynamicRun) {
  Workbench bench;
  const ItemId mass = bench.massOnSpring();
  const ItemId force = createForce(bench, "force", {mass}, {{"loadVector", {10, 0, 0}}});
  bench.watch(mass, "Position");
  Solved simulation(bench);
  bench.remove(force);
  simulation.applyEdit(bench.compiled());
  EXPECT_EQ(simulation.time(), 0);
  ASSERT_TRUE(runToEnd(simulation));
  EXPECT_EQ(simulation.statistics().steps, 1000);
  EXPECT_NEAR(sense(simulation, "Position").x(), -0.083907, 1e-5);
}

TEST(Statics, S7WithoutAnEquilibriumTheBodyAndTheDirectionAreNamed) {
  Workbench falling;
  falling.massOnSpring();
  falling.point("stone", 1, Vec3::Zero(), {0, 0, -g});
  const Solved fall(falling);
  EXPECT_FALSE(fall.hasSucceeded);
  EXPECT_TRUE(mentions(fall.messages, {"error: 'stone'", "no equilibrium", "along -z"}));
  EXPECT_EQ(fall.state().nodes[2].p_WC, Vec3::Zero());

  Workbench spinning;
  const ItemId wheel = createRigidBody(spinning, "wheel", {{}, {}, {0, -g, 0}});
  createJoint(spinning, "JointRevolute", "axle", {spinning.ground, wheel});
  createTorque(spinning, "motor", {wheel}, {{"loadVector", {0, 0, 1e-3}}});
  EXPECT_TRUE(mentions(Solved(spinning).messages, {"'wheel'", "turning about z", "'motor'"}));
}

// Links of length 1 along x, with springs of 1 N m/rad on each axis at their joints.
ItemId elasticChain(Workbench& bench, int linkCount) {
  ItemId parent = bench.ground;
  for (int i = 0; i < linkCount; ++i) {
    const ItemId link =
        createRigidBody(bench, bench.freeName("link"), {{{"referencePosition", {i + 1, 0, 0}}}});
    const JointSetup place{parent, link, Vec3(i, 0, 0)};
    createJoint(bench, "JointSpherical", bench.freeName("ball"), place);
    const ItemId spring = createJoint(bench, "Bushing", bench.freeName("spring"), place);
    bench.set(spring, "stiffness", {0, 0, 0});
    bench.set(spring, "rotationStiffness", {1, 1, 1});
    parent = link;
  }
  bench.watch(parent, "Position");
  return parent;
}

// Each joint's angle is the moment about it: 0.4 at the outer, and 0.4 (1 + cos 0.4) at the inner.
TEST(Statics, AFollowerForceHasItsClosedForm) {
  Workbench bench;
  createForce(bench, "jet", {elasticChain(bench, 2)},
              {{"loadVector", {0, 0.4, 0}}, {"bodyFixed", true}});
  Solved solved(bench);
  const double inner = 0.4 * (1 + std::cos(0.4));
  EXPECT_TRUE(
      isNear(sense(solved, "Position"),
             {std::cos(inner) + std::cos(inner + 0.4), std::sin(inner) + std::sin(inner + 0.4), 0},
             1e-10));
}

TEST(Statics, FollowerLoadsConvergeQuadratically) {
  for (const Vec3& force : {Vec3(0.1, 0.2, -0.15), Vec3(-0.7, 0.02, 0.01)}) {
    Workbench bench;
    const ItemId tip = elasticChain(bench, 3);
    createForce(bench, "jet", {tip}, {{"loadVector", force}, {"bodyFixed", true}});
    createTorque(bench, "twist", {tip}, {{"loadVector", {0.2, 0, 0.1}}});
    const SystemPointer system = bench.compiled();
    ConstrainedSolver solver(*system);
    State state = system->start;
    const SearchOutcome outcome = findEquilibrium(solver, state, true);
    ASSERT_TRUE(outcome.hasConverged);
    int checked = 0;
    for (std::size_t i = 1; i < outcome.corrections.size(); ++i) {
      const double before = outcome.corrections[i - 1];
      if (before < 1e-2 && before > 1e-7) {
        EXPECT_LT(outcome.corrections[i], 20 * before * before) << force.transpose();
        ++checked;
      }
    }
    EXPECT_GE(checked, 1);
  }
}

// Beyond the critical load k / l, the angle has k θ = P l sin θ.
TEST(Statics, AStraightColumnBuckles) {
  Workbench bench;
  createForce(bench, "press", {elasticChain(bench, 1)},
              {{"loadVector", {-1 / std::sin(1.0), 0, 0}}});
  createConnection(bench, "CartesianSpringDamper", "guide", {bench.ground},
                   {bench.result().at("link").id}, {{"stiffness", {0, 0, 100}}});
  Solved solved(bench);
  EXPECT_TRUE(
      isNear(sense(solved, "Position").cwiseAbs(), {std::cos(1.0), std::sin(1.0), 0}, 1e-8));
}

TEST(Statics, ALongChainFallsFromHorizontalToHanging) {
  Workbench bench;
  ItemId parent = bench.ground;
  for (int i = 1; i <= 50; ++i) {
    const ItemId bead = bench.point(bench.freeName("bead"), 0.1, {0.1 * i, 0, 0}, {0, -g, 0});
    createConnection(bench, "JointDistance", bench.freeName("link"), {parent}, {bead});
    parent = bead;
  }
  bench.watch(parent, "Position");
  Solved solved(bench);
  EXPECT_TRUE(isNear(sense(solved, "Position"), {0, -5, 0}, 1e-8)) << solved.messages;
}

TEST(Statics, AStiffSpringSwingsDownBesideASoftOneAndANodeWithoutMass) {
  Workbench bench;
  const ItemId knot = bench.point("knot", 0, {1, 0, 0});
  const ItemId bob = bench.point("bob", 1, {2, 0, 0}, {0, -g, 0});
  createConnection(bench, "SpringDamper", "wire", {bench.ground}, {knot}, {{"stiffness", 1e8}});
  createConnection(bench, "SpringDamper", "band", {knot}, {bob}, {{"stiffness", 10}});
  bench.watch(bob, "Position");
  Solved solved(bench);
  EXPECT_TRUE(isNear(sense(solved, "Position"), {0, -2 - g / 10 - g / 1e8, 0}, 1e-8))
      << solved.messages;
}

TEST(Statics, ASpringIsWoundThroughManyTurns) {
  Workbench bench;
  const ItemId drum = createRotor(bench, "drum", {});
  createConnection(bench, "TorsionalSpringDamper", "spring", {bench.ground}, {drum});
  createTorque(bench, "key", {drum}, {{"loadVector", {0, 0, 100}}});
  bench.watch(drum, "Angle");
  expectSteps(bench, {100});
}

TEST(Statics, ASaturatingSpringDoesNotMakeNewtonCycle) {
  Workbench bench;
  const ItemId mass = bench.point("mass", 1, {0.05, 0, 0});
  createConnection(bench, "CartesianSpringDamper", "spring", {bench.ground}, {mass},
                   {{"springForceUserFunction", "10*tanh(1000*x), y, z"}});
  createForce(bench, "pull", {mass}, {{"loadVector", {5, 0, 0}}});
  bench.watch(mass, "Position");
  expectSteps(bench, {std::atanh(0.5) / 1000});
}

TEST(Statics, NoStepJumpsOverThePoleOfALaw) {
  const std::vector<std::tuple<std::string, double, double>> laws = {
      {"100*(0.1/(0.1 - x) - 1)", 5000, 0.1 - 0.1 / 51},
      {"100*tan(pi*x/0.1)", 1000, 0.1 * std::atan(10) / pi},
      {"exp(1000*x) - 1", 1e4, std::log(10001) / 1000}};
  for (const auto& [law, load, deflection] : laws) {
    Workbench bench;
    const ItemId mass = bench.point("mass", 1, Vec3::Zero());
    createConnection(bench, "CartesianSpringDamper", "spring", {bench.ground}, {mass},
                     {{"springForceUserFunction", law + ", y, z"}});
    createForce(bench, "pull", {mass}, {{"loadVector", {load, 0, 0}}});
    bench.watch(mass, "Position");
    expectSteps(bench, {deflection});
  }
}

TEST(Statics, TheForceInAVeryStiffBushingIsBalancedToo) {
  for (const double stiffness : {1e9, 3e11, 1e12}) {
    Workbench bench;
    const ItemId bushing = createJoint(bench, "Bushing", "bushing", {bench.ground, bench.rod()});
    bench.set(bushing, "stiffness", Vec3(Vec3::Constant(stiffness)));
    bench.set(bushing, "rotationStiffness", {1e9, 1e9, 0});
    bench.add("SensorObject", "Force", {{"object", bushing}});
    Solved solved(bench);
    EXPECT_TRUE(isNear(sense(solved, "Force"), {0, 2 * g, 0}, 1e-14 * stiffness))
        << solved.messages;
  }
}

TEST(Statics, ASpeckThatFallsBesideAHeavyMassIsNotOverlooked) {
  Workbench bench;
  createConnection(bench, "CartesianSpringDamper", "mount", {bench.ground},
                   {bench.point("anvil", 1e5, Vec3::Zero(), {0, -g, 0})},
                   {{"stiffness", {1e9, 1e9, 1e9}}});
  bench.point("speck", 1e-6, {1, 0, 0}, {0, -g, 0});
  EXPECT_TRUE(mentions(Solved(bench).messages, {"'speck'", "no equilibrium", "-y"}));
}

// An end moment turns each joint by the same angle, so the links close into a regular polygon.
TEST(Statics, AnEndMomentRollsAChainIntoARing) {
  Workbench bench;
  bench.assign("staticSolver.numberOfLoadSteps=4");
  createTorque(bench, "moment", {elasticChain(bench, 12)}, {{"loadVector", {0, 0, pi / 6}}});
  Solved solved(bench);
  EXPECT_TRUE(solved.hasSucceeded);
  EXPECT_TRUE(isNear(sense(solved, "Position"), Vec3::Zero(), 1e-8)) << solved.messages;
}

TEST(Statics, ADynamicStartUnderOtherLoadsIsAnnounced) {
  Workbench bench;
  createForce(bench, "ramp", {bench.massOnSpring()}, {{"loadVectorUserFunction", "t, 0, 0"}});
  Solved solved(bench);
  solved.startDynamicsHere();
  EXPECT_TRUE(mentions(linesOf(solved.takeMessages()), {"warning", "loadStepDuration"}));
}

TEST(Statics, AFailedStepIsRetriedShorterUnlessThatIsSwitchedOff) {
  Workbench bench;
  bench.assign("staticSolver.newton.maxIterations=4");
  const ItemId mass = bench.point("mass", 1e-3, Vec3::Zero());
  createConnection(bench, "CartesianSpringDamper", "spring", {bench.ground}, {mass},
                   {{"springForceUserFunction", "100*(exp(100*x) - 1), y, z"}});
  createForce(bench, "pull", {mass}, {{"loadVector", {100, 0, 0}}});
  bench.watch(mass, "Position");
  expectSteps(bench, {std::log(2) / 100});
  EXPECT_GT(Solved(bench).statistics().repeatedSteps, 0);
  bench.assign("staticSolver.adaptiveStep=false");
  EXPECT_TRUE(mentions(Solved(bench).messages, {"error: 'mass'", "numberOfLoadSteps"}));
}

TEST(Statics, AnInterruptedStepChangesNothing) {
  Workbench bench;
  hingedRod(bench, 0);
  Simulation simulation(bench.compiled(), Analysis::Statics);
  int calls = 0;
  simulation.setCheckpoint([&] {
    if (++calls == 3) {
      throw Interrupted();
    }
  });
  EXPECT_TRUE(simulation.step());
  EXPECT_TRUE(isNear(sense(simulation, "Position"), {0.5, 0, 0}, 1e-15));
  EXPECT_TRUE(simulation.step() && simulation.hasReachedEnd());
}

}  // namespace
}  // namespace pivotry::test
