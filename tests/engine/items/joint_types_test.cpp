// The joints that have coordinates, and every pair of a type and a mode.

#include <cmath>
#include <numbers>

#include "support/checks.h"
#include "support/joints.h"

namespace pivotry::test {
namespace {

using std::numbers::pi;

struct Kind {
  std::string type;
  std::string modes;  // Of passive, dependent and motor, those that it allows.
  Scalars coordinate;
  Pose X_AB;  // At that coordinate.
};

Pose poseAt(const Vec3& position, const Vec3& angles) {
  return {position, rotationFromAngles(angles)};
}

std::vector<Kind> kinds() {
  const std::string all = "passive dependent motor";
  return {{"JointRevolute", all, {4}, poseAt({0, 0, 0}, {0, 0, 4})},
          {"JointPrismatic", all, {4}, poseAt({0, 0, 4}, {0, 0, 0})},
          {"JointScrew", all, {4}, poseAt({0, 0, 0.02 / pi}, {0, 0, 4})},
          {"JointRevolute2D", all, {4}, poseAt({0, 0, 0}, {0, 0, 4})},
          {"JointPrismatic2D", all, {4}, poseAt({4, 0, 0}, {0, 0, 0})},
          {"JointCylindrical", "passive", {0.3, 7}, poseAt({0, 0, 0.3}, {0, 0, 7})},
          {"JointUniversal", "passive", {0.4, 2}, poseAt({0, 0, 0}, {0.4, 2, 0})},
          {"JointPlanar", "passive", {0.3, -0.2, 7}, poseAt({0.3, -0.2, 0}, {0, 0, 7})},
          {"JointSpherical", "passive", {0.4, -1.2, 2.5}, poseAt({0, 0, 0}, {0.4, -1.2, 2.5})},
          {"JointFixed", ""},
          {"JointDistance", ""},
          {"JointGeneric", ""}};
}

// A body on the joint "joint", with a force and a torque in no special direction.
class TypeAndMode : public testing::TestWithParam<Kind> {
 protected:
  TypeAndMode() {
    const bool isPlanar = kind.type.ends_with("2D");
    const ItemId body =
        isPlanar ? createPlanarBody(bench, "body", {}) : createRigidBody(bench, "body", {});
    createForce(bench, "force", {body}, {{"loadVector", {0.3, -0.2, isPlanar ? 0 : 0.1}}});
    createTorque(bench, "torque", {body},
                 {{"loadVector", {isPlanar ? 0 : 0.02, isPlanar ? 0 : -0.01, 0.03}}});
    createJoint(bench, kind.type, "joint", {bench.ground, body});
    bench.wheel("master", {{"control", "motion"}, {"target", "t^2"}});
  }

  // Checks the refusal if there should be one.
  bool accepts(const std::string& mode, const Assignments& values) {
    if (kind.modes.find(mode) == std::string::npos) {
      EXPECT_TRUE(
          refuses([&] { bench.change("joint", values); }, {"'joint'", "no motor and no master"}));
      return false;
    }
    bench.change("joint", values);
    return true;
  }

  void expectPosed(Simulation& simulation) const {
    EXPECT_TRUE(isNear(vectorOf(simulation, "body", "Position"), kind.X_AB.position, 1e-8));
    EXPECT_TRUE(rotationFromAngles(vectorOf(simulation, "body", "Rotation"))
                    .isApprox(kind.X_AB.rotation, 1e-8));
    for (std::size_t index = 0; index < kind.coordinate.size(); ++index) {
      EXPECT_NEAR(vectorOf(simulation, "joint", "JointPosition")[index],
                  kind.coordinate[index].number(), 1e-8);
    }
  }

  const Kind& kind = GetParam();
  JointBench bench;
};

TEST_P(TypeAndMode, Passive) {
  if (accepts("passive", {{"mode", "passive"}, {"coordinate", kind.coordinate}})) {
    Simulation simulation(bench.compiled());
    EXPECT_EQ(simulation.mobility().degreesOfFreedom, 0);
    advanceTo(simulation, 0.5);
    expectPosed(simulation);
    EXPECT_NEAR(vectorOf(simulation, "joint", "Force").x(), -0.3, 1e-9);
    EXPECT_NEAR(vectorOf(simulation, "joint", "Torque").z(), -0.03, 1e-9);
  }
}

TEST_P(TypeAndMode, Dependent) {
  if (accepts("dependent",
              {{"mode", "dependent"}, {"master", "master"}, {"offset", 1}, {"coefficient", 3}})) {
    Simulation simulation(bench.compiled());
    advanceTo(simulation, 1);
    expectPosed(simulation);
  }
}

// Each ends at the coordinate 4.
TEST_P(TypeAndMode, DynamicWithEachMotor) {
  const std::vector<Assignments> motors = {
      {{"control", "velocity"}, {"target", 2}},
      {{"control", "motion"}, {"target", "t^2"}},
      {{"control", "position"}, {"target", 4}},
      {{"control", "custom"}, {"controller", {"20*(4 - q)", 1e6}}},
      {{"control", "spring"}, {"stiffness", 1e9}, {"damping", 5e7}},
      {{"control", "force"}, {"target", 50}, {"damping", 0}, {"limits", {0, 4}}}};
  for (const Assignments& motor : motors) {
    if (accepts("motor", motor)) {
      Simulation simulation(bench.compiled());
      advanceTo(simulation, 2);
      expectPosed(simulation);
    }
  }
}

TEST_P(TypeAndMode, DynamicAndFree) {
  bench.change("joint", {{"mode", "dynamic"}, {"control", "free"}});
  if (!kind.coordinate.empty()) {
    bench.change("joint", {{"coordinate", kind.coordinate}});
    Simulation simulation(bench.compiled());
    expectPosed(simulation);
    EXPECT_EQ(simulation.mobility().degreesOfFreedom, kind.coordinate.size());
    advanceTo(simulation, 0.5);
    EXPECT_GT(vectorOf(simulation, "joint", "JointVelocity").norm(), 0.01);
    EXPECT_EQ(vectorOf(simulation, "joint", "JointEffort").norm(), 0);
  }
}

INSTANTIATE_TEST_SUITE_P(Joints, TypeAndMode, testing::ValuesIn(kinds()),
                         [](const testing::TestParamInfo<Kind>& info) { return info.param.type; });

// J4
TEST(JointTypes, ABallTurnsThroughARightAngle) {
  JointBench bench;
  bench.wheel("ball", {}, 1, "JointSpherical");
  bench.change("ball body node", {{"initialAngularVelocity", {0, 1, 0}}});
  Simulation simulation(bench.compiled());
  for (const double time : {1.0, pi / 2 - 1e-9, pi / 2, pi / 2 + 1e-9, 3.0}) {
    advanceTo(simulation, time);
    EXPECT_TRUE(rotationFromAngles(vectorOf(simulation, "ball", "JointPosition"))
                    .isApprox(rotationFromAngles({0, time, 0}), 1e-9));
    EXPECT_TRUE(isNear(vectorOf(simulation, "ball", "JointVelocity"), {0, 1, 0}, 1e-9));
  }
}

TEST(JointTypes, ABallIsHeldAtARightAngleAndDampedAlikeInAnyPose) {
  JointBench bench;
  bench.wheel("held", {{"mode", "passive"}, {"coordinate", {0, "90 deg", 0}}}, 1, "JointSpherical");
  bench.torque("held", 2);
  bench.wheel("damped", {{"damping", 0.5}}, 1, "JointSpherical");
  bench.change("damped body node", {{"initialAngularVelocity", {1, 3, -2}}});
  Simulation simulation(bench.compiled());
  advanceTo(simulation, 2);
  EXPECT_TRUE(isNear(vectorOf(simulation, "held", "JointEffort"), {0, 0, -2}, 1e-9));
  EXPECT_TRUE(isNear(vectorOf(simulation, "damped", "JointVelocity"),
                     std::exp(-1.0) * Vec3(1, 3, -2), 1e-7));
}

// With the input's pin in the plane of the shafts at the start, tan out = tan in / cos β.
TEST(JointTypes, AUniversalJointHasCardansLaw) {
  constexpr double bend = 0.6;
  JointBench bench;
  bench.wheel("input", {{"control", "velocity"}, {"target", 1}});
  const ItemId output =
      createRigidBody(bench, "shaft", {{{"referenceRotation", {0, bend, 0}}}, {}});
  createJoint(bench, "JointCylindrical", "output",
              {bench.ground, output, Vec3::Zero(), {std::sin(bend), 0, std::cos(bend)}});
  createConnection(bench, "JointUniversal", "cross", {bench.idOf("input body")}, {output});
  Simulation simulation(bench.compiled());
  for (const double time : {0.4, 1.3, 2.9}) {
    advanceTo(simulation, time);
    EXPECT_NEAR(vectorOf(simulation, "output", "JointPosition").y(),
                std::atan2(std::sin(time), std::cos(time) * std::cos(bend)), 1e-7);
  }
}

TEST(JointTypes, CylindricalAndPlanarJointsLeaveTheirMotionsFree) {
  JointBench bench;
  for (const auto& [name, type] :
       {std::pair("sleeve", "JointCylindrical"), {"puck", "JointPlanar"}}) {
    bench.wheel(name, {}, 2, type);
    createGravity(bench, bench.idOf(std::string(name) + " body"), {2, -4, 6});
    bench.torque(name, 40);
  }
  Simulation simulation(bench.compiled());
  advanceTo(simulation, 1);
  EXPECT_TRUE(isNear(vectorOf(simulation, "sleeve", "JointPosition"), {3, 10, 0}, 1e-8));
  EXPECT_TRUE(isNear(vectorOf(simulation, "puck", "JointPosition"), {1, -2, 10}, 1e-8));
  EXPECT_TRUE(isNear(vectorOf(simulation, "puck", "Force"), {0, 0, -6}, 1e-8));
}

TEST(JointTypes, AScrewHasTheHandOfItsPitch) {
  JointBench bench;
  bench.wheel("left", {{"pitch", "-2 mm"}, {"coordinate", 500}}, 1, "JointScrew");
  Simulation simulation(bench.compiled());
  EXPECT_NEAR(vectorOf(simulation, "left body", "Position").z(), -1, 1e-12);
}

TEST(JointTypes, AHingeCountsItsTurnsAboutTheAxisOfItsFirstFrame) {
  JointBench bench;
  bench.wheel("plain", {});
  bench.change("plain on plain body", {{"localRotation", {pi, 0, 0}}});
  bench.wheel("cyclic", {{"cyclic", true}});
  bench.torque("plain", 20);
  bench.torque("cyclic", 20);
  Simulation simulation(bench.compiled());
  advanceTo(simulation, 1);
  EXPECT_NEAR(valueOf(simulation, "plain", "JointPosition"), 10, 1e-8);
  EXPECT_NEAR(valueOf(simulation, "cyclic", "JointPosition"), 10 - 4 * pi, 1e-8);
}

TEST(JointTypes, GlyphsShowTheirLimits) {
  for (const char* type : {"JointRevolute", "JointPrismatic", "JointScrew"}) {
    JointBench bench;
    bench.wheel("joint", {{"limits", {-0.5, 1.5}}}, 1, type);
    const SystemPointer system = bench.compiled();
    std::vector<Vec3> stops;
    for (const Solid& solid : system->appearance.solids) {
      if (solid.color.red > 0.8F && solid.color.green < 0.3F) {
        stops.push_back(solid.anchor.X_NA.position);
      }
    }
    ASSERT_EQ(stops.size(), 2) << type;
    const double pitch = type == std::string("JointScrew") ? 0.01 / (2 * pi) : 1;
    const double middle = type == std::string("JointRevolute")
                              ? std::atan2((stops[0] + stops[1]).y(), (stops[0] + stops[1]).x())
                              : (stops[0] + stops[1]).z() / 2 / pitch;
    EXPECT_NEAR(middle, 0.5, 1e-9) << type;
  }
}

}  // namespace
}  // namespace pivotry::test
