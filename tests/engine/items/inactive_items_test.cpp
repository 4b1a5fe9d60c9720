#include <cmath>

#include "support/checks.h"
#include "support/joints.h"

namespace pivotry::test {
namespace {

TEST(AnInactiveJoint, IsStillMeasuredButNeitherHoldsNorDrives) {
  JointBench bench;
  bench.wheel("axle", {{"active", false}, {"control", "velocity"}, {"target", 1}});
  bench.change("axle body node",
               {{"initialVelocity", {1, 0, 0}}, {"initialAngularVelocity", {0, 0, 10}}});
  Simulation simulation(bench.compiled());
  advanceTo(simulation, 1);
  EXPECT_NEAR(valueOf(simulation, "axle", "JointPosition"), 10, 1e-10);
  EXPECT_NEAR(valueOf(simulation, "axle", "Distance"), 1, 1e-10);
  EXPECT_EQ(valueOf(simulation, "axle", "JointEffort"), 0);
  EXPECT_EQ(simulation.mobility().degreesOfFreedom, 6);
}

TEST(AnInactiveJoint, LetsGoAndTakesHoldDuringARun) {
  JointBench bench;
  const ItemId ball = bench.point("ball", 1, {1, 0, 0});
  bench.change("ball node", {{"initialVelocity", {0, 1, 0}}});
  const ItemId string = createConnection(bench, "JointDistance", "string", {bench.ground}, {ball});
  Simulation simulation(bench.compiled());
  advanceTo(simulation, 1);
  const Vec3 radial(std::cos(1), std::sin(1), 0);
  const Vec3 tangent(-std::sin(1), std::cos(1), 0);

  bench.set(string, "active", false);
  simulation.applyEdit(bench.compiled());
  advanceTo(simulation, 2);
  EXPECT_TRUE(isNear(vectorOf(simulation, "ball", "Position"), radial + tangent, 1e-8));

  // The jerk keeps the angular momentum of 1, and takes the rest of the speed.
  bench.change("string", {{"active", true}, {"distance", std::sqrt(2)}});
  simulation.applyEdit(bench.compiled());
  EXPECT_NEAR(vectorOf(simulation, "ball", "Velocity").norm(), 1 / std::sqrt(2), 1e-7);
}

TEST(AnInactiveJoint, CannotBeAMaster) {
  JointBench bench;
  bench.wheel("follower", {{"mode", "dependent"}, {"master", bench.wheel("lead", {})}});
  bench.change("lead", {{"active", false}});
  EXPECT_TRUE(refuses([&] { bench.compiled(); }, {"'follower'", "'lead' is not active"}));
}

TEST(AnInactiveItem, MayJoinWhatCannotMove) {
  JointBench bench;
  bench.point("ball", 1, Vec3::Zero());
  for (const char* type : {"JointDistance", "JointRevolute", "SpringDamper", "MutualGravity"}) {
    const ItemId item = createConnection(bench, type, type, {bench.ground}, {bench.ground});
    EXPECT_TRUE(refuses([&] { bench.compiled(); }, {type, "can do nothing"}));
    bench.set(item, "active", false);
    EXPECT_EQ(messagesOfRun(bench.compiled(), 0.01), "");
  }
}

}  // namespace
}  // namespace pivotry::test
