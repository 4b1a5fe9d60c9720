#include "support/checks.h"
#include "support/joints.h"

namespace pivotry::test {
namespace {

testing::AssertionResult refusesJoint(std::string_view type, const Assignments& values,
                                      const std::vector<std::string>& parts) {
  return refuses(
      [&] {
        JointBench bench;
        bench.wheel("knee", values, 1, type);
        bench.compiled();
      },
      parts);
}

std::string messagesOfParallelogram(const Assignments& first, const Assignments& second) {
  JointBench bench;
  bench.fourBar({0, 1, 0}, {2, 1, 0}, {2, 0, 0});
  bench.change("A", first);
  bench.change("D", second);
  return messagesOfRun(bench.compiled(), 1);
}

TEST(Contradictions, WithinAJointAreRefused) {
  EXPECT_TRUE(refusesJoint("JointRevolute", {{"limits", {1, -1}}}, {"knee", "[1, -1]", "Swap"}));
  EXPECT_TRUE(refusesJoint("JointSpherical", {{"control", "velocity"}},
                           {"knee", "spherical joint can have no motor"}));
  EXPECT_TRUE(
      refusesJoint("JointScrew", {{"lead", 0.02}, {"pitch", 0.02}}, {"knee", "lead", "pitch"}));
  EXPECT_TRUE(refusesJoint("JointRevolute", {{"control", "velocity"}, {"target", "3 mm"}},
                           {"knee", "rad/s"}));
}

TEST(Contradictions, ACycleOfMastersNamesItsJoints) {
  JointBench bench;
  for (const char* name : {"tail", "one", "two", "three"}) {
    bench.wheel(name, {{"mode", "dependent"}});
  }
  for (const auto& [follower, master] :
       {std::pair("tail", "one"), {"one", "three"}, {"three", "two"}, {"two", "one"}}) {
    bench.change(follower, {{"master", master}});
  }
  EXPECT_TRUE(refuses([&] { bench.compiled(); }, {"'one', 'three' and 'two'", "cycle"}));
  bench.change("one", {{"master", "one"}});
  EXPECT_TRUE(refuses([&] { bench.compiled(); }, {"'one'", "own master"}));
}

TEST(Contradictions, TwoDrivesThatFightAreNamed) {
  const auto drive = [](const char* control, const char* target) {
    return Assignments{{"control", control}, {"target", target}};
  };
  for (const char* other : {"0.5", "2*t", "t + t^2", "t + if(t < 0.5, 0, (t - 0.5)^3)"}) {
    EXPECT_TRUE(mentions(messagesOfParallelogram(drive("motion", "t"), drive("motion", other)),
                         {"error", "'A'", "'D'"}));
  }
  for (const Assignments& other : {drive("velocity", "2"), drive("velocity", "1 + t^4"),
                                   drive("motion", "2*t"), Assignments{{"limits", {-1, 0.3}}}}) {
    EXPECT_TRUE(mentions(messagesOfParallelogram(drive("velocity", "1"), other),
                         {"error", "fights", "'A'", "'D'"}));
  }
  EXPECT_TRUE(mentions(
      messagesOfParallelogram(drive("motion", "t"),
                              {{"mode", "dependent"}, {"master", "A"}, {"coefficient", 2}}),
      {"error", "'A'", "'D'"}));
}

TEST(Contradictions, AFollowerThatItsLoopAlreadyMovesGetsAWarningAndNoLoad) {
  JointBench bench;
  bench.fourBar({0, 1, 0}, {2, 1, 0}, {2, 0, 0});
  bench.change("A", {{"control", "force"}, {"target", 1}});
  bench.change("D", {{"mode", "dependent"}, {"master", "A"}});
  Simulation simulation(bench.compiled());
  advanceTo(simulation, 1);
  EXPECT_NEAR(valueOf(simulation, "D", "JointPosition"), 0.3, 1e-8);
  EXPECT_EQ(valueOf(simulation, "D", "JointEffort"), 0);
  EXPECT_TRUE(mentions(linesOf(simulation.takeMessages()), {"warning: 'D'", "does not drive"}));
}

TEST(Contradictions, AMotionMayNeitherJumpNorPassItsLimits) {
  const auto messagesWith = [](const char* target) {
    JointBench bench;
    bench.wheel("knee", {{"control", "motion"}, {"target", target}, {"limits", {-1, 1}}});
    return messagesOfRun(bench.compiled(), 2);
  };
  EXPECT_TRUE(
      mentions(messagesWith("if(t < 0.5, 0, 0.3)"), {"error: 'knee'", "t = 0.5 s", "jumps"}));
  EXPECT_TRUE(mentions(messagesWith("2*t"), {"error: 'knee'", "t = 0.5", "limit of 1"}));
  EXPECT_TRUE(mentions(messagesWith("2"), {"error: 'knee'", "limit of 1"}));
  EXPECT_EQ(messagesWith("sin(5*t)"), "");
}

TEST(Contradictions, AJointThatOthersHoldGetsAWarning) {
  for (const Assignments& values :
       std::vector<Assignments>{{{"control", "velocity"}, {"target", 1}},
                                {{"control", "motion"}, {"target", "t"}},
                                {{"control", "force"}, {"target", 1}},
                                {{"mode", "passive"}, {"coordinate", 1}},
                                {{"mode", "dependent"}, {"master", "master"}}}) {
    JointBench bench;
    bench.wheel("master", {{"control", "velocity"}, {"target", 1}});
    bench.wheel("knee", values);
    createJoint(bench, "JointFixed", "weld", {bench.ground, bench.idOf("knee body")});
    Simulation simulation(bench.compiled());
    advanceTo(simulation, 0.5);
    EXPECT_NEAR(valueOf(simulation, "knee", "JointPosition"), 0, 1e-12);
    EXPECT_TRUE(
        mentions(linesOf(*simulation.snapshot().cautions), {"warning: 'knee'", "held by 'weld'"}));
  }
}

TEST(Contradictions, AJointWhoseChildIsTheGroundGetsAWarning) {
  JointBench bench;
  const ItemId body = bench.bar("bar", {0, 0, 0}, {1, 0, 0});
  bench.hinge("knee", body, bench.ground, Vec3::Zero(), {{"mode", "passive"}, {"coordinate", 0.5}});
  Simulation simulation(bench.compiled());
  EXPECT_TRUE(
      mentions(linesOf(simulation.takeMessages()), {"warning: 'knee'", "child is the ground"}));
  EXPECT_NEAR(vectorOf(simulation, "bar", "Rotation").z(), -0.5, 1e-12);
}

TEST(Contradictions, AControllerThatChattersIsNamed) {
  JointBench bench;
  bench.wheel("knee", {{"control", "custom"}, {"controller", {"if(q < 0.1, 1, -1)", 1e12}}});
  EXPECT_TRUE(mentions(messagesOfRun(bench.compiled(), 1), {"error: 'knee'", "without end"}));
}

}  // namespace
}  // namespace pivotry::test
