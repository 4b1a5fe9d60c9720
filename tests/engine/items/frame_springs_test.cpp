#include <cmath>
#include <numbers>

#include "support/checks.h"
#include "support/joints.h"

namespace pivotry::test {
namespace {

// A body of mass 1 and inertia 1, and a spring from a frame of the ground to its centre.
class FrameSpring : public testing::Test {
 protected:
  void connect(std::string_view type, const Assignments& values) {
    spring = bench.add(type, "spring", {{"marker0", base}, {"marker1", centre}});
    bench.change("spring", values);
  }

  Vec3 atTime(double time, std::string_view item, std::string_view output) {
    Simulation simulation(bench.compiled());
    advanceTo(simulation, time);
    return vectorOf(simulation, item, output);
  }

  Vec3 atRest(std::string_view output) {
    Simulation simulation(bench.compiled(), Analysis::Statics);
    EXPECT_TRUE(runToEnd(simulation)) << linesOf(simulation.takeMessages());
    return vectorOf(simulation, "body", output);
  }

  JointBench bench;
  ItemId body = createRigidBody(bench, "body", {{}, {{"mass", 1}, {"inertia", {1, 1, 1}}}});
  ItemId base = bench.add("MarkerBodyRigid", "base", {{"body", bench.ground}});
  ItemId centre = bench.add("MarkerBodyRigid", "centre", {{"body", body}});
  ItemId spring;
};

TEST_F(FrameSpring, ALinearOneActsAlongItsAxisAlone) {
  connect("LinearSpringDamper", {{"axis", {0, 3, 4}}, {"stiffness", 4}, {"offset", 0.5}});
  bench.change("body node", {{"initialVelocity", {1, 0, 0}}});
  const double travel = 0.5 * (1 - std::cos(2));
  EXPECT_TRUE(isNear(atTime(1, "body", "Position"), {1, 0.6 * travel, 0.8 * travel}, 1e-8));
  EXPECT_TRUE(isNear(atTime(1, "body", "Rotation"), Vec3::Zero(), 1e-12));
}

TEST_F(FrameSpring, TheAxisOfALinearOneTurnsWithTheFirstFrame) {
  connect("LinearSpringDamper", {{"force", 2}});
  bench.set(base, "localRotation", {0, 0, "90 deg"});
  EXPECT_TRUE(isNear(atTime(0, "spring", "Force"), {0, -2, 0}, 1e-14));
  bench.set(spring, "axis", {0, 0, 0});
  EXPECT_TRUE(refuses([&] { bench.compiled(); }, {"'spring'", "axis is zero"}));
}

// 100 x + 10 rz = 7, 10 x + 5 rz = 0, and 50 x + 200 y = 0.
TEST_F(FrameSpring, AMatrixCouplesTravelsAndTurnsRowByRow) {
  connect("MatrixSpringDamper", {{"stiffnessX", {100, 0, 0, 0, 0, 10}},
                                 {"stiffnessY", {50, 200, 0, 0, 0, 0}},
                                 {"stiffnessZ", {0, 0, 1, 0, 0, 0}},
                                 {"stiffnessRx", {0, 0, 0, 9, 0, 0}},
                                 {"stiffnessRy", {0, 0, 0, 0, 9, 0}},
                                 {"stiffnessRz", {10, 0, 0, 0, 0, 5}},
                                 {"offset", {0, 0, 0.3, 0.2, 0, 0}}});
  createForce(bench, "push", {body}, {{"loadVector", {7, 0, 0}}});
  EXPECT_TRUE(isNear(atRest("Position"), {0.0875, -0.0875 / 4, 0.3}, 1e-9));
  EXPECT_TRUE(isNear(atRest("Rotation"), {0.2, 0, -0.175}, 1e-9));
}

TEST_F(FrameSpring, AMatrixDampsVelocitiesAndDissipatesTheirEnergy) {
  connect("MatrixSpringDamper",
          {{"dampingX", {2, 0, 0, 0, 0, 0}}, {"dampingRy", {0, 0, 0, 0, 3, 0}}});
  bench.change("body node",
               {{"initialVelocity", {1, 1, 0}}, {"initialAngularVelocity", {0, 2, 0}}});
  bench.add("SensorModel", "heat", {{"output", "DissipatedEnergy"}});
  EXPECT_TRUE(isNear(atTime(1, "body", "Velocity"), {std::exp(-2), 1, 0}, 1e-8));
  EXPECT_TRUE(isNear(atTime(1, "body", "AngularVelocity"), {0, 2 * std::exp(-3), 0}, 1e-8));
  EXPECT_NEAR(atTime(1, "heat", "DissipatedEnergy").x(),
              (1 - std::exp(-4)) / 2 + 2 * (1 - std::exp(-6)), 1e-8);
}

TEST_F(FrameSpring, AFunctionReplacesTheMatrices) {
  connect("MatrixSpringDamper",
          {{"stiffnessX", {1e6, 0, 0, 0, 0, 0}},
           {"springForceTorqueUserFunction", {"4*x - 4", "vy - t", 0, 0, 0, "9*rz - 9"}}});
  EXPECT_TRUE(
      isNear(atTime(1, "body", "Position"), {1 - std::cos(2), 0.5 - std::exp(-1), 0}, 1e-8));
  EXPECT_NEAR(atTime(1, "body", "Rotation").z(), 1 - std::cos(3), 1e-8);

  bench.set(spring, "springForceTorqueUserFunction", {"sqrt(0.5 - t)", 0, 0, 0, 0, 0});
  EXPECT_TRUE(mentions(messagesOfRun(bench.compiled(), 1), {"'spring'", "no finite number"}));
}

// The screw to the end of a circular arc has the arc's length, and no shear.
TEST_F(FrameSpring, AnIntrinsicOneMeasuresAlongTheArcBetweenItsFrames) {
  constexpr double length = 2;
  constexpr double bend = 1.2;
  connect("MatrixSpringDamper", {{"intrinsic", true},
                                 {"stiffnessX", {3, 0, 0, 0, 0, 0}},
                                 {"stiffnessY", {0, 1000, 0, 0, 0, 0}},
                                 {"stiffnessRz", {0, 0, 0, 0, 0, 5}}});
  const Vec3 end = length / bend * Vec3(std::sin(bend), 1 - std::cos(bend), 0);
  bench.change("body node", {{"referencePosition", end}, {"referenceRotation", {0, 0, bend}}});
  EXPECT_NEAR(atTime(0, "spring", "PotentialEnergy").x(),
              (3 * length * length + 5 * bend * bend) / 2, 1e-12);
  EXPECT_TRUE(isNear(atTime(0, "spring", "Force"), -3 * length * end.normalized(), 1e-10));
}

TEST_F(FrameSpring, AnIntrinsicOneIsTheSameWithItsMarkersSwapped) {
  connect("MatrixSpringDamper", {{"intrinsic", true},
                                 {"stiffnessX", {3, 1, 0, 0, 0, 0}},
                                 {"stiffnessY", {1, 8, 0, 0, 0, 1}},
                                 {"stiffnessRx", {0, 0, 0, 4, 0, 0}},
                                 {"stiffnessRz", {0, 1, 0, 0, 0, 5}},
                                 {"dampingY", {0, 2, 0, 0, 0, 0}}});
  bench.change("body node",
               {{"initialVelocity", {1, 2, 1}}, {"initialAngularVelocity", {1, 1, 2}}});
  const Vec3 position = atTime(1, "body", "Position");
  const Vec3 rotation = atTime(1, "body", "Rotation");
  bench.change("spring", {{"marker0", centre}, {"marker1", base}});
  EXPECT_TRUE(isNear(atTime(1, "body", "Position"), position, 1e-9));
  EXPECT_TRUE(isNear(atTime(1, "body", "Rotation"), rotation, 1e-9));
}

TEST_F(FrameSpring, ATorsionalOneMayActAboutTheFirstAxisHoweverTheSecondTilts) {
  connect("TorsionalSpringDamper", {{"aboutAxis", true}, {"stiffness", 3}, {"damping", 2}});
  bench.change("body node",
               {{"referenceRotation", {0.6, -0.4, 0.5}}, {"initialAngularVelocity", {5, 6, 1}}});
  EXPECT_TRUE(isNear(atTime(0, "spring", "Torque"), {0, 0, -3 * 0.5 - 2}, 1e-12));
}

TEST_F(FrameSpring, ATorsionalOneMayForgetWholeTurns) {
  connect("TorsionalSpringDamper", {{"aboutAxis", true}, {"stiffness", 3}});
  bench.hinge("axle", bench.ground, body, Vec3::Zero(), {{"control", "motion"}, {"target", "4*t"}});
  EXPECT_NEAR(atTime(1, "spring", "Torque").z(), -3 * 4, 1e-9);
  bench.set(spring, "countsTurns", false);
  EXPECT_NEAR(atTime(1, "spring", "Torque").z(), -3 * (4 - 2 * std::numbers::pi), 1e-9);
}

}  // namespace
}  // namespace pivotry::test
