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
  for (const double linkMass : {1e-4, 1e-6}) {
    Workbench bench;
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

TEST(HardModels, AStepThatDoesNotConvergeIsSplitWithAWarning) {
  Workbench bench(1, 0.05);
  bench.setSetting("timeIntegration.newton.maxIterations", 2);
  const ItemId bob = bench.point("bob", 1, {-1, 0, 0}, {0, -g, 0});
  createConnection(bench, "JointDistance", "rod", {bench.ground}, {bob});
  bench.watch(bob, "Position");
  Simulation simulation(bench.compiled());
  ASSERT_TRUE(runToEnd(simulation));
  EXPECT_GT(simulation.statistics().splitSteps, 0);
  EXPECT_TRUE(mentions(linesOf(simulation.takeMessages()), {"warning", "parts"}));
  EXPECT_TRUE(isNear(sense(simulation, "Position"), pendulumAfterASecond, 1e-2));
}

}  // namespace
}  // namespace pivotry::test
