#include <cmath>
#include <numbers>

#include "engine/drives/pose_edit.h"
#include "support/checks.h"
#include "support/joints.h"

namespace pivotry::test {
namespace {

using std::numbers::pi;

Vec3 tipOf(Simulation& simulation, std::string_view bar, double length) {
  const Vec3 along = rotationFromAngles(vectorOf(simulation, bar, "Rotation")).col(0);
  return vectorOf(simulation, bar, "Position") + length / 2 * along;
}

struct Chain : JointBench {
  explicit Chain(const char* mode) {
    const ItemId upper = bar("upper", {0, 0, 0}, {1, 0, 0}, {0, -g, 0});
    const ItemId lower = bar("lower", {1, 0, 0}, {2, 0, 0}, {0, -g, 0});
    hinge("shoulder", ground, upper, {0, 0, 0}, {{"mode", mode}});
    hinge("elbow", upper, lower, {1, 0, 0}, {{"mode", mode}});
  }
};

// A crank of 1 at a right angle, a coupler of 4 and a rocker of 3, on a base of 4.
struct CrankRocker : JointBench {
  CrankRocker() { fourBar({0, 1, 0}, pinAt(0), {4, 0, 0}); }

  // Where the circles about B and D meet, on the left of B to D.
  static Vec3 pinAt(double turn) {
    const Vec3 b(-std::sin(turn), std::cos(turn), 0);
    const Vec3 span = Vec3(4, 0, 0) - b;
    const double along = (16 - 9 + span.squaredNorm()) / (2 * span.norm());
    return b + along * span.normalized() +
           std::sqrt(16 - along * along) * Vec3::UnitZ().cross(span.normalized());
  }
};

// J7, before the run and during it.
TEST(Posing, MovesAllThatHangsFromAJointAtOnce) {
  for (const double time : {0.0, 0.3}) {
    Chain chain("passive");
    Simulation simulation(chain.compiled());
    advanceTo(simulation, time);
    chain.change("shoulder", {{"coordinate", "90 deg"}});
    simulation.applyEdit(chain.compiled());
    EXPECT_TRUE(isNear(tipOf(simulation, "lower", 1), {0, 2, 0}, 1e-12));
    chain.change("elbow", {{"coordinate", "-90 deg"}});
    simulation.applyEdit(chain.compiled());
    for (const double later : {time, time + 1}) {
      advanceTo(simulation, later);
      EXPECT_TRUE(isNear(tipOf(simulation, "lower", 1), {1, 1, 0}, 1e-12));
      EXPECT_NEAR(simulation.readout().totals.kinetic, 0, 1e-20);
      EXPECT_NEAR(valueOf(simulation, "elbow", "JointEffort"), g / 2, 1e-9);
    }
    EXPECT_EQ(linesOf(simulation.takeMessages()), "");
  }
}

TEST(Posing, KeepsTheOtherJointsAndTheirRates) {
  Chain chain("dynamic");
  Simulation simulation(chain.compiled());
  advanceTo(simulation, 0.4);
  const Vec3 before(valueOf(simulation, "elbow", "JointPosition"),
                    valueOf(simulation, "elbow", "JointVelocity"),
                    valueOf(simulation, "shoulder", "JointVelocity"));
  chain.change("shoulder", {{"coordinate", 20}});
  simulation.applyEdit(chain.compiled());
  EXPECT_NEAR(valueOf(simulation, "shoulder", "JointPosition"), 20, 1e-12);
  EXPECT_TRUE(isNear(
      {valueOf(simulation, "elbow", "JointPosition"), valueOf(simulation, "elbow", "JointVelocity"),
       valueOf(simulation, "shoulder", "JointVelocity")},
      before, 1e-9));
}

TEST(Posing, LeavesAFloatingParentWhereItIs) {
  JointBench bench;
  const ItemId hull = bench.bar("hull", {0, 0, 0}, {1, 0, 0});
  const ItemId boom = bench.bar("boom", {1, 0, 0}, {2, 0, 0});
  bench.hinge("joint", hull, boom, {1, 0, 0}, {{"coordinate", pi / 2}});
  createConnection(bench, "JointDistance", "rope", {boom, {0.5, 0, 0}},
                   {bench.point("bob", 1, {3, 0, 0})});
  Simulation simulation(bench.compiled());
  EXPECT_TRUE(isNear(vectorOf(simulation, "hull", "Position"), {0.5, 0, 0}, 1e-12));
  EXPECT_TRUE(isNear(vectorOf(simulation, "bob", "Position"), {1, 2, 0}, 1e-12));
}

TEST(Posing, KeepsALoopOnItsBranchThroughWholeTurns) {
  for (const double turn : {0.7, 3.0, -4.4, 20.0, -1e5}) {
    CrankRocker linkage;
    const ItemId tail = linkage.bar("tail", CrankRocker::pinAt(0), {5, 5, 0});
    linkage.hinge("hanger", linkage.idOf("coupler"), tail, CrankRocker::pinAt(0));
    linkage.change("A", {{"coordinate", turn}});
    Simulation simulation(linkage.compiled());
    EXPECT_TRUE(isNear(tipOf(simulation, "rocker", 3), CrankRocker::pinAt(turn), 1e-9)) << turn;
    EXPECT_NEAR(valueOf(simulation, "A", "JointPosition"), turn, 1e-9);
    EXPECT_NEAR(valueOf(simulation, "hanger", "JointPosition"), 0, 1e-9);
    EXPECT_EQ(linesOf(simulation.takeMessages()), "");
  }
}

TEST(Posing, TakesAParallelogramThroughItsFlatPose) {
  for (const double turn : {2.5, -7.0}) {
    JointBench bench;
    bench.fourBar({0, 1, 0}, {2, 1, 0}, {2, 0, 0});
    bench.change("A", {{"coordinate", turn}});
    Simulation simulation(bench.compiled());
    EXPECT_NEAR(valueOf(simulation, "D", "JointPosition"), turn, 1e-9);
  }
}

// The rocker's dead point is where the crank and the coupler are in line, 5 from A.
TEST(Posing, StopsAtADeadPointAndSaysSo) {
  CrankRocker linkage;
  linkage.change("D", {{"coordinate", -2}});
  Simulation simulation(linkage.compiled());
  EXPECT_TRUE(isNear(tipOf(simulation, "rocker", 3), {4, 3, 0}, 1e-5));
  EXPECT_TRUE(mentions(linesOf(simulation.takeMessages()),
                       {"warning: 'D'", "cannot be moved to -2", "'A'"}));
}

// At 1 rad/s, the time is the rocker's angle beyond the upright.
TEST(Posing, AMotorThatRunsIntoADeadPointIsNamed) {
  const Vec3 rocker = CrankRocker::pinAt(0) - Vec3(4, 0, 0);
  const double arrival = std::atan2(-rocker.x(), rocker.y());
  for (const Assignments& motor : {Assignments{{"control", "velocity"}, {"target", -1}},
                                   Assignments{{"control", "motion"}, {"target", "-t"}}}) {
    CrankRocker linkage;
    linkage.change("D", motor);
    EXPECT_TRUE(mentions(
        messagesOfRun(linkage.compiled(), 1),
        {"error: 'D'", "into a dead point", "t = " + std::to_string(arrival).substr(0, 5)}));
  }
}

TEST(Posing, AMotorIsNotBlamedForAForceWithoutBound) {
  CrankRocker linkage;
  linkage.change("A", {{"control", "velocity"}, {"target", 1}});
  const ItemId arm = linkage.bar("arm", {6, 0, 0}, {7, 0, 0}, Vec3::Zero());
  linkage.hinge("E", linkage.ground, arm, {6, 0, 0});
  createTorque(linkage, "push", {arm}, {{"loadVectorUserFunction", {0, 0, "1/(0.5 - t)^2"}}});
  const std::string messages = messagesOfRun(linkage.compiled(), 1);
  EXPECT_TRUE(mentions(messages, {"error: 'arm'", "'push'"}));
  EXPECT_FALSE(mentions(messages, {"dead point"}));
}

TEST(Posing, StopsAtTheLimitOfAnotherJoint) {
  JointBench bench;
  bench.fourBar({0, 1, 0}, {2, 1, 0}, {2, 0, 0});
  bench.change("A", {{"coordinate", 1}});
  bench.change("D", {{"limits", {-1, 0.4}}});
  Simulation simulation(bench.compiled());
  EXPECT_NEAR(valueOf(simulation, "A", "JointPosition"), 0.4, 1e-6);
  EXPECT_TRUE(mentions(linesOf(simulation.takeMessages()), {"warning: 'A'", "held by 'D'"}));
}

// From the start, the rocker alone would lead the crank to its other solution.
TEST(Posing, OneJointAfterAnotherLeavesAModelThatStartsInThatPose) {
  CrankRocker linkage;
  linkage.change("A", {{"coordinate", 3.0}});
  Simulation before(linkage.compiled());
  const double rocker = valueOf(before, "D", "JointPosition") - 0.02;
  poseJoint(linkage, before.system(), before.readout().kinematics, {linkage.idOf("D"), 0, rocker});
  Simulation after(linkage.compiled());
  EXPECT_NEAR(valueOf(after, "D", "JointPosition"), rocker, 1e-6);
  EXPECT_NEAR(valueOf(after, "A", "JointPosition"), 3.0, 0.2);
  EXPECT_EQ(linesOf(after.takeMessages()), "");
}

// As sliders do it: each joint in turn is pulled, in small moves, against its dead points.
TEST(Posing, PullsAgainstDeadPointsLeaveCoordinatesThatAgree) {
  CrankRocker linkage;
  linkage.change("A", {{"coordinate", 3.0}});
  for (const char* joint : {"D", "C", "D"}) {
    for (int move = 0; move < 40; ++move) {
      Simulation before(linkage.compiled());
      ASSERT_EQ(linesOf(before.takeMessages()), "") << joint << ", move " << move;
      const double pulled = valueOf(before, joint, "JointPosition") + (move < 20 ? -0.13 : 0.13);
      poseJoint(linkage, before.system(), before.readout().kinematics,
                {linkage.idOf(joint), 0, pulled});
    }
  }
}

TEST(Posing, InARunGoesOnFromThePresentPose) {
  CrankRocker linkage;
  linkage.change("A", {{"coordinate", 0}, {"control", "velocity"}, {"target", 3}});
  Simulation simulation(linkage.compiled());
  advanceTo(simulation, 1);
  const double rocker = valueOf(simulation, "D", "JointPosition") - 0.02;
  poseJoint(linkage, simulation.system(), simulation.readout().kinematics,
            {linkage.idOf("D"), 0, rocker});
  simulation.applyEdit(linkage.compiled());
  EXPECT_NEAR(valueOf(simulation, "D", "JointPosition"), rocker, 1e-6);
  EXPECT_NEAR(valueOf(simulation, "A", "JointPosition"), 3.0, 0.2);
}

TEST(Posing, ComesBeforeDeadPointsAndLimitsAreJudged) {
  JointBench bench;
  bench.fourBar({1, 0, 0}, {4, 0, 0}, {4, -3, 0});  // The rocker is at its dead point.
  bench.change("D", {{"control", "velocity"}, {"target", 0}});
  createTorque(bench, "push", {bench.idOf("crank")}, {{"loadVector", {0, 0, 1}}});
  EXPECT_TRUE(mentions(messagesOfRun(bench.compiled(), 1), {"error: 'D'", "dead point"}));
  bench.change("A", {{"coordinate", 1}});
  bench.change("D", {{"limits", {0.05, 2}}});
  EXPECT_EQ(messagesOfRun(bench.compiled(), 1), "");
}

TEST(Posing, LeavesADeadPoint) {
  JointBench bench;
  bench.fourBar({1, 0, 0}, {4, 0, 0}, {4, -3, 0});
  bench.change("D", {{"mode", "passive"}, {"coordinate", 0.2}});
  Simulation simulation(bench.compiled());
  EXPECT_NEAR(valueOf(simulation, "D", "JointPosition"), 0.2, 1e-9);
  EXPECT_EQ(linesOf(simulation.takeMessages()), "");
}

TEST(Posing, IsUndoneOnAPassiveJoint) {
  Chain chain("passive");
  const SystemPointer unposed = chain.compiled();
  Simulation simulation(unposed);
  advanceTo(simulation, 0.1);
  chain.change("elbow", {{"coordinate", 1}});
  simulation.applyEdit(chain.compiled());
  simulation.applyEdit(unposed);
  EXPECT_TRUE(isNear(tipOf(simulation, "lower", 1), {2, 0, 0}, 1e-12));
}

TEST(Posing, BringsAJointWithinItsLimitsWithAWarning) {
  JointBench bench;
  bench.wheel("joint", {{"limits", {-3, -0.07}}});
  bench.wheel("given", {{"limits", {-3, -0.07}}, {"coordinate", -4}});
  Simulation simulation(bench.compiled());
  EXPECT_NEAR(valueOf(simulation, "joint", "JointPosition"), -0.07, 1e-12);
  EXPECT_TRUE(
      mentions(linesOf(simulation.takeMessages()),
               {"warning: 'joint': 0 is beyond its limits", "warning: 'given': -4 is beyond"}));
  EXPECT_NEAR(valueOf(simulation, "given", "JointPosition"), -3, 1e-12);
}

TEST(Modes, AMasterMayBeDeletedOnceNoJointFollowsIt) {
  JointBench bench;
  const ItemId master = bench.wheel("master", {});
  bench.wheel("joint", {{"mode", "dependent"}, {"master", master}});
  EXPECT_TRUE(refuses([&] { bench.remove(master); }, {"used by 'joint'"}));
  bench.change("joint", {{"mode", "dynamic"}});
  bench.remove(master);
  EXPECT_EQ(bench.compiled()->joints.size(), 1);
}

TEST(Modes, MayChangeDuringARun) {
  JointBench bench;
  bench.wheel("master", {{"control", "velocity"}, {"target", -1}});
  bench.wheel("joint", {{"coordinate", 1}, {"control", "force"}, {"target", 2}});
  Simulation simulation(bench.compiled());
  const auto changeAndRun = [&](const Assignments& values) {
    bench.change("joint", values);
    simulation.applyEdit(bench.compiled());
    advanceTo(simulation, simulation.time() + 1);
    return valueOf(simulation, "joint", "JointPosition");
  };
  EXPECT_NEAR(changeAndRun({}), 2, 1e-9);
  EXPECT_NEAR(changeAndRun({{"mode", "passive"}}), 2, 1e-9);
  EXPECT_NEAR(changeAndRun({{"mode", "dynamic"}, {"control", "velocity"}, {"maxEffort", 4}}), 3.5,
              1e-8);
  EXPECT_NEAR(changeAndRun({{"target", 0}}), 4, 1e-8);
  EXPECT_NEAR(changeAndRun({{"mode", "dependent"}, {"master", "master"}}), -5, 1e-8);
  EXPECT_NEAR(changeAndRun({{"mode", "dynamic"}, {"control", "free"}}), -6, 1e-8);
  EXPECT_NEAR(changeAndRun({{"control", "motion"}, {"target", 0.25}}), 0.25, 1e-9);
  EXPECT_NEAR(simulation.readout().totals.energyError, 0, 1e-8);
  simulation.reset();
  EXPECT_NEAR(valueOf(simulation, "master", "JointPosition"), 0, 1e-12);
}

}  // namespace
}  // namespace pivotry::test
