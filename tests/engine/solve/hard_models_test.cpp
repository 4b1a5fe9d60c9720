#include <cmath>

#include "support/checks.h"
#include "support/models.h"

namespace pivotry::test {
namespace {

// A bob 1 m from its pivot, released at (-1, 0), is here after 1 s (Jacobi's elliptic functions).
const Vec3 pendulumAfterASecond(0.9862917511, -0.1650108531, 0);

ItemId masslessLink(Workbench& bench) {
  return createRigidBody(bench, "link", {{}, {{"mass", 0}, {"inertia", {0, 0, 0}}}});
}

std::string failureOf(Workbench& bench) {
  Simulation simulation(bench.compiled());
  EXPECT_FALSE(runToEnd(simulation));
  return linesOf(simulation.takeMessages());
}

TEST(HardModels, ALinkWithoutMassIsFineIfJointsGuideIt) {
  Workbench bench;
  const ItemId link = masslessLink(bench);
  const ItemId bob = bench.point("bob", 1, {-1, 0, 0}, {0, -g, 0});
  createJoint(bench, "JointRevolute", "hinge", {bench.ground, link});
  createJoint(bench, "JointSpherical", "tip", {link, bob, {-1, 0, 0}});
  bench.watch(bob, "Position");
  Simulation simulation(bench.compiled());
  advanceTo(simulation, 1);
  EXPECT_TRUE(isNear(sense(simulation, "Position"), pendulumAfterASecond, 1e-4));
}

TEST(HardModels, AFreeMotionWithoutInertiaIsNamed) {
  Workbench bench;
  const ItemId link = masslessLink(bench);
  createJoint(bench, "JointSpherical", "ball", {bench.ground, link});
  createJoint(bench, "JointSpherical", "tip", {link, bench.point("bob", 1, {0, 1, 0}), {0, 1, 0}});
  EXPECT_TRUE(mentions(failureOf(bench), {"'link'", "turn about y", "no inertia"}));
}

// The chain is all but a string, so the tip swings as a simple pendulum.
TEST(HardModels, AHeavyTipOnLightLinksConverges) {
  for (const auto& [linkMass, stepSize] :
       {std::pair(1e-4, 1e-3), {1e-6, 1e-3}, {1e-4, automatic}}) {
    Workbench bench(1, stepSize);
    bench.setSetting("timeIntegration.generalizedAlpha.spectralRadius", 0.6);
    ItemId parent = bench.ground;
    for (int i = 0; i < 5; ++i) {
      const ItemId link =
          createRigidBody(bench, bench.freeName("link"),
                          {{{"referencePosition", {-0.2 * i - 0.1, 0, 0}}},
                           {{"mass", linkMass}, {"inertia", Vec3(Vec3::Constant(linkMass / 300))}},
                           {0, -g, 0}});
      createJoint(bench, "JointRevolute", bench.freeName("hinge"),
                  {parent, link, {-0.2 * i, 0, 0}});
      parent = link;
    }
    const ItemId bob = bench.point("bob", 1, {-1, 0, 0}, {0, -g, 0});
    createJoint(bench, "JointSpherical", "tip", {parent, bob, {-1, 0, 0}});
    bench.watch(bob, "Position");
    Simulation simulation(bench.compiled());
    advanceTo(simulation, 1);
    EXPECT_TRUE(isNear(sense(simulation, "Position"), pendulumAfterASecond, 2e-3)) << linkMass;
  }
}

TEST(HardModels, TheAnswerHoldsAtAnyScaleAndDistanceFromTheOrigin) {
  for (const double scale : {1e-4, 1e4}) {
    const Vec3 pivot = 1000 * scale * Vec3(1, 2, 3);
    Workbench bench(std::sqrt(scale), 1e-3 * std::sqrt(scale));
    const ItemId bob =
        bench.point("bob", std::pow(scale, 3), pivot - Vec3(scale, 0, 0), {0, -g, 0});
    for (const char* name : {"rod", "its twin"}) {
      createConnection(bench, "JointDistance", name, {bench.ground, pivot}, {bob});
    }
    bench.watch(bob, "Position");
    Simulation simulation(bench.compiled());
    ASSERT_TRUE(runToEnd(simulation));
    EXPECT_EQ(simulation.mobility().redundantRows, 1);
    EXPECT_TRUE(
        isNear((sense(simulation, "Position") - pivot) / scale, pendulumAfterASecond, 1e-4));
  }
}

TEST(HardModels, TinyStepsStayWellConditioned) {
  Workbench bench(1e-4, 1e-7);
  const ItemId rod = bench.rod();
  createJoint(bench, "JointRevolute", "hinge", {bench.ground, rod});
  bench.watch(rod, "AngularVelocity");
  Simulation simulation(bench.compiled());
  ASSERT_TRUE(runToEnd(simulation));
  EXPECT_TRUE(isNear(sense(simulation, "AngularVelocity"), {0, 0, -1.5 * g * 1e-4}, 1e-7));
}

TEST(HardModels, AnOpenJointIsClosedWithAWarning) {
  Workbench bench;
  const ItemId bob = bench.point("bob", 1, {0, 1.25, 0});
  createConnection(bench, "JointDistance", "rod", {bench.ground}, {bob}, {{"distance", 1}});
  bench.watch(bob, "Position");
  Simulation simulation(bench.compiled());
  EXPECT_TRUE(isNear(sense(simulation, "Position"), {0, 1, 0}, 1e-12));
  EXPECT_TRUE(mentions(linesOf(simulation.takeMessages()), {"warning", "'bob'", "0.25 m"}));
}

TEST(HardModels, ALoopThatCannotCloseNamesItsJoints) {
  Workbench bench;
  const ItemId bob = bench.point("bob", 1, {1.5, 0.3, 0});
  createConnection(bench, "JointDistance", "left", {bench.ground}, {bob}, {{"distance", 1}});
  createConnection(bench, "JointDistance", "right", {bench.ground, {3, 0, 0}}, {bob},
                   {{"distance", 1}});
  EXPECT_TRUE(mentions(failureOf(bench), {"cannot be assembled", "'left' and 'right'"}));
}

TEST(HardModels, ALoadThatIsNotANumberStopsAtTheLastGoodState) {
  Workbench bench;
  const ItemId mass = bench.massOnSpring();
  createForce(bench, "root", {mass}, {{"loadVectorUserFunction", "sqrt(0.5005 - t), 0, 0"}});
  Simulation simulation(bench.compiled());
  EXPECT_FALSE(runToEnd(simulation));
  EXPECT_TRUE(mentions(linesOf(simulation.takeMessages()), {"'root'", "t = 0.501"}));
  EXPECT_DOUBLE_EQ(simulation.time(), 0.5);
  EXPECT_TRUE(simulation.state().nodes[1].p_WC.allFinite());
}

TEST(HardModels, AStepThatIsTooLongIsNoSecret) {
  Workbench bench(1, 0.01);
  createRigidBody(bench, "rotor", {{{"initialAngularVelocity", {0, 0, 100}}}});
  Simulation simulation(bench.compiled());
  runToEnd(simulation);
  EXPECT_TRUE(mentions(linesOf(simulation.takeMessages()), {"'rotor'", "1 rad", "stepSize"}));
}

TEST(HardModels, ARodThatTurnsTooFarInAStepIsNoSecretEither) {
  Workbench bench(0.01);
  const ItemId bob = createMassPoint(
      bench, "bob", {{{"referencePosition", {1, 0, 0}}, {"initialVelocity", {0, 500, 0}}}});
  createConnection(bench, "JointDistance", "rod", {bench.ground}, {bob});
  Simulation simulation(bench.compiled());
  runToEnd(simulation);
  EXPECT_TRUE(mentions(linesOf(simulation.takeMessages()), {"'rod'", "stepSize"}));
}

TEST(HardModels, ASliderWithNextToNoInertiaStaysOnTwoGuidesHoweverFarItGoes) {
  Workbench bench(2);
  const ItemId slider = createRigidBody(
      bench, "slider",
      {{{"initialVelocity", {50, 0, 0}}}, {{"inertia", {1e-9, 1e-9, 1e-9}}}, {0, -g, 0}});
  for (const char* name : {"guide", "its twin"}) {
    createJoint(bench, "JointPrismatic", name, {slider, bench.ground, {0, 0, 0}, {1, 0, 0}});
  }
  bench.watch(slider, "Position");
  Simulation simulation(bench.compiled());
  ASSERT_TRUE(runToEnd(simulation));
  EXPECT_TRUE(isNear(sense(simulation, "Position"), {100, 0, 0}, 1e-8));
  EXPECT_EQ(simulation.mobility().degreesOfFreedom, 1);
}

TEST(HardModels, TwoWeldsHoldARailWhoseSliderIsFarAway) {
  Workbench bench(2);
  const ItemId rail = createRigidBody(bench, "rail", {});
  const ItemId slider =
      createRigidBody(bench, "slider", {{{"initialVelocity", {5000, 0, 0}}}, {}, {0, -g, 0}});
  createJoint(bench, "JointPrismatic", "guide", {rail, slider, {0, 0, 0}, {1, 0, 0}});
  createJoint(bench, "JointFixed", "weld", {bench.ground, rail});
  createJoint(bench, "JointFixed", "its twin", {bench.ground, rail});
  bench.watch(slider, "Position");
  Simulation simulation(bench.compiled());
  ASSERT_TRUE(runToEnd(simulation));
  EXPECT_TRUE(isNear(sense(simulation, "Position"), {1e4, 0, 0}, 1e-6));
  EXPECT_EQ(simulation.mobility().redundantRows, 6);
}

TEST(HardModels, ATinyWheelSpinsOnAHugeBoom) {
  Workbench bench;
  const ItemId boom =
      createRigidBody(bench, "boom", {{}, {{"mass", 1e4}, {"inertia", {1e6, 1e6, 1e6}}}});
  const ItemId wheel = createRigidBody(
      bench, "wheel",
      {{{"referencePosition", {30, 0, 0}}}, {{"mass", 0.01}, {"inertia", {1e-7, 1e-7, 1e-7}}}});
  createJoint(bench, "JointRevolute", "mast", {bench.ground, boom});
  createJoint(bench, "JointRevolute", "axle", {boom, wheel, {30, 0, 0}});
  createTorque(bench, "drive", {wheel}, {{"loadVector", {0, 0, 2e-7}}});
  bench.watch(wheel, "AngularVelocity");
  Simulation simulation(bench.compiled());
  advanceTo(simulation, 1);
  EXPECT_TRUE(isNear(sense(simulation, "AngularVelocity"), {0, 0, 2}, 1e-9));
}

TEST(HardModels, RodsLaidInALineFoldToClose) {
  Workbench bench;
  const ItemId bob = bench.point("bob", 1, {1, 0, 0});
  createConnection(bench, "JointDistance", "left", {bench.ground}, {bob}, {{"distance", 1.25}});
  createConnection(bench, "JointDistance", "right", {bench.ground, {2, 0, 0}}, {bob},
                   {{"distance", 1.25}});
  bench.watch(bob, "Position");
  Simulation simulation(bench.compiled());
  EXPECT_NEAR((sense(simulation, "Position") - Vec3(1, 0, 0)).norm(), 0.75, 1e-9);
}

TEST(HardModels, AWeldThatHoldsItsFramesReversedSaysSo) {
  Workbench bench;
  createJoint(bench, "JointFixed", "weld", {bench.ground, bench.rod()});
  bench.set(bench.result().at("weld on rod").id, "localRotation", {0, 0, "180 deg"});
  EXPECT_TRUE(
      mentions(linesOf(Simulation(bench.compiled()).takeMessages()), {"'weld'", "half a turn"}));
}

TEST(HardModels, AStepThatDoesNotConvergeIsSplitWithAWarning) {
  Workbench bench(1, 0.05);
  bench.setSetting("timeIntegration.newton.maxIterations", 2);
  const ItemId bob = bench.point("bob", 1, {-1, 0, 0}, {0, -g, 0});
  createConnection(bench, "JointDistance", "rod", {bench.ground}, {bob});
  bench.watch(bob, "Position");
  Simulation simulation(bench.compiled());
  ASSERT_TRUE(runToEnd(simulation));
  EXPECT_GT(simulation.statistics().repeatedSteps, 0);
  EXPECT_TRUE(mentions(linesOf(simulation.takeMessages()), {"warning", "parts"}));
  EXPECT_TRUE(isNear(sense(simulation, "Position"), pendulumAfterASecond, 1e-2));
}

}  // namespace
}  // namespace pivotry::test
