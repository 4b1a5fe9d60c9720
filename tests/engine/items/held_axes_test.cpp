// Items that hold some axes and leave the others free.

#include <cmath>

#include "support/checks.h"
#include "support/joints.h"

namespace pivotry::test {
namespace {

class DrivenGenericJoint : public EachIntegrator {};

TEST_P(DrivenGenericJoint, LeadsABodyAlongItsFunction) {
  JointBench bench(GetParam());
  bench.wheel("joint",
              {{"offset", {0, 0, 2, 0, 0, 0}},
               {"offsetUserFunction", {"sin(t)", 0, "offsetZ*t^2", "0.3*t", "-0.4*t^2", "t"}}},
              1, "JointGeneric");
  Simulation simulation(bench.compiled());
  advanceTo(simulation, 1);
  EXPECT_TRUE(isNear(vectorOf(simulation, "joint body", "Position"), {std::sin(1), 0, 2}, 1e-9));
  EXPECT_TRUE(isNear(vectorOf(simulation, "joint body", "Rotation"), {0.3, -0.4, 1}, 1e-9));
  EXPECT_TRUE(isNear(vectorOf(simulation, "joint", "Force"), {-std::sin(1), 0, 4}, 1e-8));
}

// A bead on a rod that turns at ω goes out as cosh(ω t).
TEST_P(DrivenGenericJoint, TurnsTheAxesThatItLeavesFree) {
  JointBench bench(GetParam());
  bench.wheel(
      "rod",
      {{"constrainedAxes", {0, 1, 1, 1, 1, 1}}, {"offsetUserFunction", {0, 0, 0, 0, 0, "2*t"}}}, 1,
      "JointGeneric");
  bench.change("rod body node", {{"referencePosition", {1, 0, 0}}});
  Simulation simulation(bench.compiled());
  advanceTo(simulation, 1);
  EXPECT_TRUE(isNear(vectorOf(simulation, "rod body", "Position"),
                     std::cosh(2) * Vec3(std::cos(2), std::sin(2), 0), 1e-4));
}

INSTANTIATE_TEST_SUITE_P(With, DrivenGenericJoint, testing::ValuesIn(integrators()),
                         nameOfIntegrator);

TEST(GenericJoint, SaysWhenItsOffsetDoesNothingOrItsFunctionFails) {
  JointBench bench;
  bench.wheel("joint", {{"offset", {1, 0, 0, 0, 0, 0}}}, 1, "JointGeneric");
  EXPECT_TRUE(mentions(messagesOfRun(bench.compiled(), 0), {"'joint'", "offset does nothing"}));
  bench.change("joint", {{"offsetUserFunction", {"log(t)", 0, 0, 0, 0, 0}}});
  EXPECT_TRUE(mentions(messagesOfRun(bench.compiled(), 1), {"'joint'", "no finite value"}));
}

TEST(CoincidentJoint, HoldsTheWorldsAxesHoweverItsBodiesAreTurned) {
  JointBench bench;
  bench.set(bench.ground, "referenceRotation", {0.3, 0.5, 0.7});
  const ItemId joint = createConnection(bench, "JointCoincident", "joint", {bench.ground},
                                        {bench.point("ball", 2, Vec3::Zero(), {1, -2, 3})},
                                        {{"constrainedAxes", {0, 1, 0}}});
  Simulation simulation(bench.compiled());
  advanceTo(simulation, 1);
  EXPECT_TRUE(isNear(vectorOf(simulation, "ball", "Position"), {0.5, 0, 1.5}, 1e-10));
  EXPECT_TRUE(isNear(vectorOf(simulation, "joint", "Force"), {0, 4, 0}, 1e-10));
  EXPECT_EQ(simulation.mobility().degreesOfFreedom, 2);

  bench.set(joint, "constrainedAxes", {0, 0, 0});
  EXPECT_TRUE(refuses([&] { bench.compiled(); }, {"'joint'", "holds nothing"}));
}

TEST(PrismaticJointAlongX, SlidesUpToItsLimit) {
  JointBench bench;
  bench.wheel("joint", {{"limits", {-1, 1.5}}}, 1, "JointPrismaticX");
  createGravity(bench, bench.idOf("joint body"), {2, -3, 4});
  Simulation simulation(bench.compiled());
  advanceTo(simulation, 1);
  EXPECT_TRUE(isNear(vectorOf(simulation, "joint body", "Position"), {1, 0, 0}, 1e-10));
  EXPECT_TRUE(isNear(vectorOf(simulation, "joint", "Force"), {0, 3, -4}, 1e-10));
  advanceTo(simulation, 2);
  EXPECT_NEAR(valueOf(simulation, "joint", "JointPosition"), 1.5, 1e-9);
}

class Slider : public EachIntegrator {};

// Down a slope of 30°, gravity gives g / 2, and the load 3 N / 2 kg.
TEST_P(Slider, TravelsAlongItsRailByItsOneCoordinate) {
  JointBench bench(GetParam());
  const ItemId node =
      bench.add("Node1D", "travel", {{"referenceCoordinate", 0.5}, {"initialVelocity", 1}});
  const ItemId slider = bench.add("Slider", "slider",
                                  {{"node", node},
                                   {"mass", 2},
                                   {"referencePosition", {1, 2, 3}},
                                   {"referenceRotation", {0, 0, "-30 deg"}}});
  createGravity(bench, slider, {0, -g, 0});
  createTorque(bench, "twist", {slider}, {{"loadVector", {1, 2, 3}}});
  bench.add("LoadCoordinate", "push", {{"marker", bench.coordinate(node)}, {"load", 3}});
  Simulation simulation(bench.compiled());
  advanceTo(simulation, 1);
  const double travel = 0.5 + 1 + (g / 2 + 1.5) / 2;
  EXPECT_NEAR(valueOf(simulation, "travel", "Position"), travel, 1e-7);
  EXPECT_TRUE(isNear(vectorOf(simulation, "slider", "Position"),
                     {1 + travel * std::sqrt(0.75), 2 - travel / 2, 3}, 1e-7));
  EXPECT_EQ(simulation.mobility().degreesOfFreedom, 1);
  EXPECT_EQ(linesOf(simulation.takeMessages()), "");

  bench.add("Mass1D", "lodger", {{"node", node}});
  EXPECT_TRUE(refuses([&] { bench.compiled(); }, {"'slider'", "needs one to itself"}));
}

INSTANTIATE_TEST_SUITE_P(With, Slider, testing::ValuesIn(integrators()), nameOfIntegrator);

}  // namespace
}  // namespace pivotry::test
