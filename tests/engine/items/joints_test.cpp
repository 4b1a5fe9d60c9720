#include <cmath>

#include "support/checks.h"
#include "support/models.h"

namespace pivotry::test {
namespace {

void watchReaction(Workbench& bench, ItemId joint) {
  bench.add("SensorObject", "Force", {{"object", joint}});
  bench.add("SensorObject", "Torque", {{"object", joint}, {"output", "Torque"}});
}

TEST(Joints, ARodOnTwoHingesSwingsAndHasFiveRedundantEquations) {
  Workbench bench;
  const ItemId rod = bench.rod();
  createJoint(bench, "JointRevolute", "near", {bench.ground, rod});
  createJoint(bench, "JointRevolute", "far", {bench.ground, rod, {0, 0, 1}});
  bench.watch(rod, "Rotation");
  Simulation simulation(bench.compiled());
  EXPECT_EQ(simulation.mobility().degreesOfFreedom, 1);
  EXPECT_EQ(simulation.mobility().redundantRows, 5);
  advanceTo(simulation, 1);
  EXPECT_TRUE(isNear(sense(simulation, "Rotation"), {0, 0, -3.133418}, 1e-4));
  EXPECT_EQ(linesOf(simulation.takeMessages()), "");
}

TEST(Joints, AHingeCarriesAQuarterOfAReleasedRod) {
  Workbench bench;
  watchReaction(bench, createJoint(bench, "JointRevolute", "hinge", {bench.ground, bench.rod()}));
  Simulation simulation(bench.compiled());
  EXPECT_TRUE(isNear(sense(simulation, "Force"), {0, 2 * g / 4, 0}, 1e-12));
  EXPECT_TRUE(isNear(sense(simulation, "Torque"), {0, 0, 0}, 1e-12));
}

TEST(Joints, AWeldHoldsTheWeightAndItsMoment) {
  Workbench bench;
  const ItemId rod = bench.rod();
  watchReaction(bench, createJoint(bench, "JointFixed", "weld", {bench.ground, rod}));
  bench.watch(rod, "Position");
  Simulation simulation(bench.compiled());
  advanceTo(simulation, 1);
  EXPECT_EQ(simulation.mobility().degreesOfFreedom, 0);
  EXPECT_TRUE(isNear(sense(simulation, "Position"), {0.5, 0, 0}, 1e-12));
  EXPECT_TRUE(isNear(sense(simulation, "Force"), {0, 19.62, 0}, 1e-8));
  EXPECT_TRUE(isNear(sense(simulation, "Torque"), {0, 0, 9.81}, 1e-8));
}

TEST(Joints, ASliderRunsDownItsSlope) {
  const Vec3 slope = Vec3(2, -1, 2) / 3;
  Workbench bench;
  const ItemId rod = bench.rod();
  watchReaction(
      bench, createJoint(bench, "JointPrismatic", "rail", {bench.ground, rod, {0, 0, 0}, slope}));
  bench.watch(rod, "Position");
  Simulation simulation(bench.compiled());
  advanceTo(simulation, 1);
  EXPECT_TRUE(isNear(sense(simulation, "Position"), Vec3(0.5, 0, 0) + g / 6 * slope, 1e-9));
  EXPECT_TRUE(isNear(sense(simulation, "Force"), 2 * (g / 3 * slope + Vec3(0, g, 0)), 1e-8));
}

TEST(Joints, ABeadOnASpinningRailFliesOutward) {
  Workbench bench;
  const Assignments spin = {{"initialAngularVelocity", {0, 0, 2}}};
  const ItemId rail = createRigidBody(bench, "rail", {spin, {{"inertia", {1e8, 1e8, 1e8}}}});
  const ItemId bead = createRigidBody(
      bench, "bead", {{spin[0], {"referencePosition", {1, 0, 0}}, {"initialVelocity", {0, 2, 0}}}});
  createJoint(bench, "JointRevolute", "hub", {bench.ground, rail});
  createJoint(bench, "JointPrismatic", "slide", {rail, bead, {1, 0, 0}, {1, 0, 0}});
  bench.watch(bead, "Position");
  Simulation simulation(bench.compiled());
  advanceTo(simulation, 1);
  EXPECT_TRUE(isNear(sense(simulation, "Position"),
                     std::cosh(2.0) * Vec3(std::cos(2.0), std::sin(2.0), 0), 1e-4));
}

TEST(Joints, ABallJointHasNoSingularPose) {
  Workbench bench(3);
  const ItemId body = createRigidBody(bench, "body", {{{"initialAngularVelocity", {0, 1, 0}}}});
  createJoint(bench, "JointSpherical", "ball", {bench.ground, body});
  bench.watch(body, "Position", {1, 0, 0});
  Simulation simulation(bench.compiled());
  advanceTo(simulation, 3);
  EXPECT_TRUE(isNear(sense(simulation, "Position"), {std::cos(3.0), 0, -std::sin(3.0)}, 1e-11));
}

TEST(Joints, ARodKeepsItsLengthAndAStartVelocityAlongItIsRemovedWithAWarning) {
  Workbench bench;
  const ItemId ball = createMassPoint(
      bench, "ball", {{{"referencePosition", {1, 0, 0}}, {"initialVelocity", {1, 1, 0}}}});
  watchReaction(bench, createConnection(bench, "JointDistance", "rod", {bench.ground}, {ball}));
  bench.watch(ball, "Velocity");
  Simulation simulation(bench.compiled());
  EXPECT_TRUE(mentions(linesOf(simulation.takeMessages()), {"warning", "'ball'", "1 m/s"}));
  EXPECT_TRUE(isNear(sense(simulation, "Velocity"), {0, 1, 0}, 1e-12));
  advanceTo(simulation, 1);
  EXPECT_TRUE(isNear(sense(simulation, "Force"), {-std::cos(1.0), -std::sin(1.0), 0}, 1e-5));
}

TEST(Joints, AJointOnOneBodyIsRefused) {
  Workbench bench;
  const ItemId rod = bench.rod();
  createJoint(bench, "JointRevolute", "hinge", {rod, rod});
  EXPECT_TRUE(refuses([&] { bench.compiled(); }, {"'hinge'", "'rod'", "another body"}));
}

TEST(Springs, ADampedSpringFollowsTheClosedForm) {
  Workbench bench(1, 1e-4);
  const ItemId ball = bench.point("ball", 1, {0, 0, 1.2});
  const Assignments law = {
      {"stiffness", 100}, {"damping", 12}, {"referenceLength", 1}, {"force", -10}};
  bench.add(
      "SensorObject", "Force",
      {{"object", createConnection(bench, "SpringDamper", "spring", {bench.ground}, {ball}, law)}});
  bench.watch(ball, "Position");
  Simulation simulation(bench.compiled());
  EXPECT_TRUE(isNear(sense(simulation, "Force"), {0, 0, -10}, 1e-12));
  advanceTo(simulation, 0.3);
  const double z = 1.1 + 0.1 * std::exp(-1.8) * (std::cos(2.4) + 0.75 * std::sin(2.4));
  EXPECT_TRUE(isNear(sense(simulation, "Position"), {0, 0, z}, 1e-7));
}

TEST(Springs, ASpringOfNoLengthPullsAlikeOnEveryAxis) {
  Workbench bench(1, 1e-4);
  const ItemId mass = bench.massOnSpring();
  createForce(bench, "push", {mass}, {{"loadVector", {10, 20, -30}}});
  bench.watch(mass, "Position");
  Simulation simulation(bench.compiled());
  advanceTo(simulation, 1);
  EXPECT_TRUE(
      isNear(sense(simulation, "Position"), (1 - std::cos(10.0)) * Vec3(0.1, 0.2, -0.3), 1e-6));
}

}  // namespace
}  // namespace pivotry::test
