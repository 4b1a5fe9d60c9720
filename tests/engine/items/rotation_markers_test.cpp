#include <cmath>
#include <numbers>

#include "support/checks.h"
#include "support/joints.h"

namespace pivotry::test {
namespace {

constexpr double wholeTurn = 2 * std::numbers::pi;

// A ball of inertia 2, which spins evenly about any axis.
class RotationMarker : public testing::Test {
 protected:
  ItemId mark(const char* measure, int component, const Assignments& values = {}) {
    const std::string name = measure + std::to_string(component);
    bench.add("MarkerNodeRotation", name,
              {{"node", "ball node"}, {"measure", measure}, {"component", component}});
    bench.change(name, values);
    return bench.idOf(name);
  }

  double atTime(double time, const std::string& item, const char* output = "Position") {
    Simulation simulation(bench.compiled());
    advanceTo(simulation, time);
    return valueOf(simulation, item, output);
  }

  void start(const Vec3& angles, const Vec3& w_W) {
    bench.change("ball node", {{"referenceRotation", angles}, {"initialAngularVelocity", w_W}});
  }

  JointBench bench;
  ItemId ball = createRigidBody(bench, "ball", {{}, {{"inertia", {2, 2, 2}}}});
};

TEST_F(RotationMarker, AQuaternionAndARotationVectorGoOnBeyondHalfATurn) {
  const Vec3 axis = Vec3(2, -1, 2) / 3;
  start(Vec3::Zero(), 4 * axis);
  mark("quaternion", 0);
  EXPECT_NEAR(atTime(1, "quaternion0"), std::cos(2), 1e-10);
  EXPECT_NEAR(atTime(1, "quaternion0", "Velocity"), -2 * std::sin(2), 1e-10);
  for (int index = 0; index < 3; ++index) {
    const std::string part = bench.item(mark("quaternion", index + 1)).name;
    const std::string turn = bench.item(mark("rotationVector", index)).name;
    EXPECT_NEAR(atTime(1, part), axis[index] * std::sin(2), 1e-10);
    EXPECT_NEAR(atTime(1, part, "Acceleration"), -4 * axis[index] * std::sin(2), 1e-10);
    EXPECT_NEAR(atTime(1, turn), 4 * axis[index], 1e-10);
    EXPECT_NEAR(atTime(1, turn, "Velocity"), 4 * axis[index], 1e-10);
    EXPECT_NEAR(atTime(1, turn, "Acceleration"), 0, 1e-9);
  }
}

TEST_F(RotationMarker, ARotationVectorStartsWithinHalfATurn) {
  mark("rotationVector", 0);
  for (const double angle : {-3.0, -1.0, 3.0}) {
    start({angle, 0, 0}, Vec3::Zero());
    EXPECT_NEAR(atTime(0, "rotationVector0"), angle, 1e-13);
  }
}

TEST_F(RotationMarker, ARotationVectorFollowsAJointThatIsPosed) {
  mark("rotationVector", 2);
  bench.hinge("axle", bench.ground, ball, Vec3::Zero());
  for (const double angle : {-3.0, -1.0, 3.0}) {
    bench.change("axle", {{"coordinate", angle}});
    EXPECT_NEAR(atTime(0, "rotationVector2"), angle, 1e-12);
  }
}

TEST_F(RotationMarker, TheFirstAndTheLastAngleCountWholeTurns) {
  const Vec3 angles(0.3, -0.4, 0.5);
  for (int index = 0; index < 3; ++index) {
    mark("angle", index);
  }
  start(angles, {10, 0, 0});
  EXPECT_TRUE(isNear({atTime(1, "angle0"), atTime(1, "angle1"), atTime(1, "angle2")},
                     {10.3, -0.4, 0.5}, 1e-10));
  start(angles, -10 * rotationFromAngles(angles).col(2));
  EXPECT_TRUE(isNear({atTime(1, "angle0"), atTime(1, "angle1"), atTime(1, "angle2")},
                     {0.3, -0.4, -9.5}, 1e-10));
}

TEST_F(RotationMarker, StartsNearAValueAndIsThenNegatedAndShifted) {
  start({0, 0, 0.5}, {0, 0, 2});
  mark("angle", 2, {{"near", 13}, {"negated", true}, {"origin", 1}});
  EXPECT_NEAR(atTime(1, "angle2"), -(2 * wholeTurn + 2.5) - 1, 1e-10);
  EXPECT_NEAR(atTime(1, "angle2", "Velocity"), -2, 1e-12);
}

TEST_F(RotationMarker, TwoMeasuresReadTheirRatesAlongAnAxis) {
  start({0, 0, std::numbers::pi / 2}, {3, 5, 7});
  mark("angleOnWorldAxis", 1);
  mark("rotationVectorOnOwnAxis", 1);
  EXPECT_NEAR(atTime(0, "angleOnWorldAxis1", "Velocity"), 5, 1e-13);
  EXPECT_NEAR(atTime(0, "rotationVectorOnOwnAxis1", "Velocity"), -3, 1e-13);
}

TEST_F(RotationMarker, AConstraintDrivesItWithTheTorqueThatTakes) {
  for (const char* measure : {"angle", "rotationVector", "angleOnWorldAxis"}) {
    const ItemId drive = bench.add("CoordinateConstraint", "drive",
                                   {{"marker0", bench.groundCoordinate()},
                                    {"marker1", mark(measure, 2)},
                                    {"offsetUserFunction", "1.5*t^2"}});
    EXPECT_NEAR(atTime(1, "ball", "AngularVelocity"), 0, 1e-12) << measure;
    EXPECT_NEAR(atTime(1, measure + std::string("2"), "Velocity"), 3, 1e-9) << measure;
    EXPECT_NEAR(atTime(1, "drive", "Force"), 2 * 3, 1e-9) << measure;
    bench.remove(drive);
  }
}

// A load Q on sin(θ / 2) is the torque Q cos(θ / 2) / 2.
TEST_F(RotationMarker, ALoadOnItDoesItsVirtualWork) {
  bench.hinge("axle", bench.ground, ball, Vec3::Zero(), {{"control", "spring"}, {"stiffness", 3}});
  bench.add("LoadCoordinate", "load",
            {{"marker", mark("quaternion", 3)}, {"load", 2 * 3 / std::cos(0.5)}});
  Simulation simulation(bench.compiled(), Analysis::Statics);
  ASSERT_TRUE(runToEnd(simulation)) << linesOf(simulation.takeMessages());
  EXPECT_NEAR(valueOf(simulation, "axle", "JointPosition"), 1, 1e-9);
  EXPECT_NEAR(valueOf(simulation, "load", "Force"), 2 * 3 / std::cos(0.5), 1e-12);
}

TEST_F(RotationMarker, AnglesAreRefusedWhereTheyAreSingular) {
  bench.add("LoadCoordinate", "load", {{"marker", mark("angle", 0)}, {"load", 0}});
  start(Vec3::Zero(), {0, 1, 0});
  EXPECT_TRUE(mentions(messagesOfRun(bench.compiled(), 2), {"'angle0'", "right angle about y"}));
  start({0, 1.56, 0}, Vec3::Zero());
  EXPECT_TRUE(refuses([&] { bench.compiled(); }, {"'angle0'", "starts at nearly a right angle"}));
}

TEST_F(RotationMarker, IsRefusedForANumberThatTheNodeLacks) {
  const ItemId marker = mark("angle", 3);
  EXPECT_TRUE(refuses([&] { bench.compiled(); }, {"'angle3'", "only 0, 1 and 2"}));
  bench.point("point", 1, Vec3::Zero());
  bench.set(marker, "component", 0);
  bench.set(marker, "node", "point node");
  EXPECT_TRUE(refuses([&] { bench.compiled(); }, {"'angle3'", "'point node'", "orientation"}));
}

}  // namespace
}  // namespace pivotry::test
