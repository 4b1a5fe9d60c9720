#include "engine/editing/handling.h"

#include <numbers>

#include "engine/editing/islands.h"
#include "engine/editing/start_pose.h"
#include "engine/io/model_file.h"
#include "support/checks.h"
#include "support/drawing.h"
#include "support/joints.h"
#include "support/origin.h"

namespace pivotry::test {
namespace {

using std::numbers::pi;

Vec3 polar(double radius, double angle) {
  return {radius * std::cos(angle), radius * std::sin(angle), 0};
}

// A point of a body, held by a cursor that looks along -z.
class Hand {
 public:
  Hand(const Model& model, std::string_view body, const Vec3& p_W)
      : shown_(startOf(model)), handler_(*shown_) {
    const int node = shown_->system->sites[model.at(body).id.index].anchor.node;
    grabbed_ = {node, {shown_->X_WN[node].inverse() * p_W}};
  }

  Model pullTo(const Vec3& p_W) {
    for (int calls = 0; !handler_.pull(grabbed_, {p_W, -Vec3::UnitZ()}); ++calls) {
      if (calls == 50) {
        throw std::runtime_error("the pull never ends");
      }
    }
    return handler_.posedModel();
  }

  Vec3 place() const { return handler_.poses()[grabbed_.node] * grabbed_.X_NA.position; }

 private:
  SnapshotPointer shown_;
  Handler handler_;
  Anchor grabbed_;
};

Model fourBar(double crank, double coupler, double rocker, double span, double angle) {
  const Vec3 pin = polar(crank, angle);
  const Vec3 bearing(span, 0, 0);
  return drawnChain({origin, pin, apexOver(pin, coupler, bearing, rocker), bearing}, true);
}

Model changed(const Model& model, std::string_view item, const Assignments& values) {
  ModelEdit edit(model);
  for (const auto& [name, value] : values) {
    edit.set(model.at(item).id, name, value);
  }
  return edit.result();
}

double angleAtStart(const Model& model, std::string_view joint) {
  Simulation simulation(compile(model));
  return valueOf(simulation, joint, "JointPosition");
}

TEST(Handling, TheModelAsShownIsLeftAloneUnlessAssemblyHasMovedIt) {
  const Model drawn = drawnChain({origin, polar(0.3, 0)}, false);
  EXPECT_EQ(modelAsShown(*startOf(drawn)).revision(), drawn.revision());

  const Model turned = modelAsShown(*startOf(changed(drawn, "hinge 1", {{"coordinate", 0.5}})));
  EXPECT_TRUE(isNear(compile(turned)->start.nodes.at(1).p_WC, polar(0.15, 0.5), 1e-9));
}

TEST(Handling, ACrankRockerFollowsItsCrankRoundInStridesOfAnySize) {
  for (const int strides : {3, 12, 100}) {
    Hand hand(fourBar(0.1, 0.4, 0.25, 0.4, 1), "link 1", polar(0.1, 1));
    for (int stride = 1; stride <= strides; ++stride) {
      const double angle = 1 + 2 * pi * stride / strides;
      const SnapshotPointer posed = startOf(hand.pullTo(polar(0.17, angle)));
      EXPECT_TRUE(isNear(placeOf(*posed, "hinge 2"), polar(0.1, angle), 1e-5));
      const Vec3 pin = placeOf(*posed, "hinge 2");
      EXPECT_TRUE(isNear(placeOf(*posed, "hinge 3"), apexOver(pin, 0.4, {0.4, 0, 0}, 0.25), 1e-9));
    }
  }
}

// The input link stops where coupler and rocker lie in one line: cos θ = (a² + d² - (b + c)²) /
// 2ad.
TEST(Handling, ALinkStopsAtItsDeadPointAndComesBackOnTheSameBranch) {
  const double deadPoint = std::acos((0.09 + 0.16 - 0.25) / (2 * 0.3 * 0.4));
  for (const double beyond : {0.05, 0.3, 1.2}) {
    Hand hand(fourBar(0.3, 0.3, 0.2, 0.4, 0.8), "link 1", polar(0.3, 0.8));
    for (int tug = 0; tug < 5; ++tug) {
      hand.pullTo(polar(0.3, deadPoint + beyond + 0.01 * tug));
    }
    EXPECT_TRUE(isNear(hand.place(), polar(0.3, deadPoint), 1e-6));
    const SnapshotPointer back = startOf(hand.pullTo(polar(0.3, 0.6)));
    EXPECT_TRUE(
        isNear(placeOf(*back, "hinge 3"), apexOver(polar(0.3, 0.6), 0.3, {0.4, 0, 0}, 0.2), 1e-6));
  }
}

TEST(Handling, APistonIsPulledOffItsDeadCentreButAHeldBodyIsRefused) {
  JointBench bench;
  const ItemId crank = bench.bar("crank", origin, {0.1, 0, 0});
  const ItemId rod = bench.bar("rod", {0.1, 0, 0}, {0.5, 0, 0});
  const ItemId piston = bench.bar("piston", {0.5, 0, 0}, {0.6, 0, 0});
  bench.hinge("bearing", bench.ground, crank, origin);
  bench.hinge("crank pin", crank, rod, {0.1, 0, 0});
  bench.hinge("wrist pin", rod, piston, {0.5, 0, 0});
  createJoint(bench, "JointPrismatic", "guide", {bench.ground, piston, {0.5, 0, 0}, Vec3::UnitX()});
  Hand hand(bench.result(), "piston", {0.5, 0, 0});
  hand.pullTo({0.4, 0, 0});
  EXPECT_TRUE(isNear(hand.place(), {0.4, 0, 0}, 1e-8));

  Hand held(changed(bench.result(), "bearing", {{"control", "motion"}}), "rod", {0.3, 0, 0});
  EXPECT_TRUE(refuses([&] { held.pullTo(origin); }, {"'rod'", "no freedom"}));
}

TEST(Handling, AParallelogramStaysOneThroughItsChangePoints) {
  for (const int strides : {5, 17, 61}) {
    Hand hand(fourBar(0.1, 0.4, 0.1, 0.4, 1), "link 1", polar(0.1, 1));
    for (int stride = 1; stride <= strides; ++stride) {
      const SnapshotPointer posed = startOf(hand.pullTo(polar(0.1, 1 + 2 * pi * stride / strides)));
      EXPECT_TRUE(
          isNear(placeOf(*posed, "hinge 3") - placeOf(*posed, "hinge 2"), {0.4, 0, 0}, 1e-6));
    }
  }
}

TEST(Handling, AJointStopsAtItsLimitWhileTheOthersGoOnAndLeavesItAgain) {
  const Model arm = changed(drawnChain({origin, {0.3, 0, 0}, {0.6, 0, 0}}, false), "hinge 1",
                            {{"limits", {-0.2, 0.5}}});
  Hand hand(arm, "link 2", {0.6, 0, 0});
  const Vec3 elbow = polar(0.3, 0.5);
  const Model stopped = hand.pullTo(elbow + polar(0.4, 2));
  EXPECT_NEAR(angleAtStart(stopped, "hinge 1"), 0.5, 1e-8);
  EXPECT_TRUE(isNear(hand.place(), elbow + polar(0.3, 2), 1e-4));

  const Vec3 reachable = polar(0.3, 0.1) + polar(0.3, 1.2);
  EXPECT_NEAR(angleAtStart(hand.pullTo(reachable), "hinge 1"), 0.1, 1e-6);
}

TEST(Handling, ALimitElsewhereInALoopStopsTheDrag) {
  Hand hand(changed(fourBar(0.1, 0.4, 0.25, 0.4, 1), "hinge 4", {{"limits", {-0.05, 0.1}}}),
            "link 1", polar(0.1, 1));
  EXPECT_NEAR(angleAtStart(hand.pullTo(polar(0.1, 2.8)), "hinge 4"), 0.1, 1e-8);
}

TEST(Handling, WholeTurnsAndGivenCoordinatesBecomeTheStartAndGearsFollow) {
  JointBench bench;
  const ItemId first = bench.wheel("first", {{"limits", {-20, 20}}});
  const ItemId second = bench.wheel("second", {{"coordinate", 0}});
  bench.add("Coupler", "gear", {{"joint1", first}, {"joint2", second}, {"scales", {1, 2}}});
  Hand hand(bench.result(), "first body", polar(0.2, 0));
  Model posed;
  for (int stride = 1; stride <= 8; ++stride) {
    posed = hand.pullTo(polar(0.2, stride));
  }
  startOf(posed);
  EXPECT_NEAR(angleAtStart(posed, "first"), 8, 1e-6);
  EXPECT_NEAR(angleAtStart(posed, "second"), -4, 1e-6);
}

TEST(Handling, PassiveJointsAreRigidUnlessNothingElseCanMove) {
  const Model arm = drawnChain({origin, {0.3, 0, 0}, {0.3, 0.3, 0}}, false);
  const Model elbowHeld = changed(arm, "hinge 2", {{"mode", "passive"}});
  const Model swung = Hand(elbowHeld, "link 2", {0.3, 0.3, 0}).pullTo({0, 0.5, 0});
  EXPECT_NEAR(angleAtStart(swung, "hinge 1"), pi / 4, 1e-4);
  EXPECT_NEAR(angleAtStart(swung, "hinge 2"), 0, 1e-9);

  Hand hand(changed(elbowHeld, "hinge 1", {{"mode", "passive"}}), "link 2", {0.3, 0.3, 0});
  startOf(hand.pullTo({0, 0.5, 0}));
  EXPECT_TRUE(isNear(hand.place(), {0, 0.5, 0}, 1e-8));
}

TEST(Handling, WhatIsNotGroundedMovesAsOneAndItsSpringKeepsItsLength) {
  Workbench bench;
  const ItemId first = bench.point("first", 1, {1, 0, 0});
  const ItemId second = bench.point("second", 1, {2, 0, 0});
  const ItemId loose = bench.point("loose", 1, {3, 0, 0});
  createConnection(bench, "JointDistance", "rod", {first}, {second});
  createConnection(bench, "SpringDamper", "spring", {bench.ground}, {first}, {{"stiffness", 100}});
  const SnapshotPointer shown = startOf(bench.result());
  EXPECT_EQ(findLooseBodies(*shown->system), std::vector{loose});

  Handler handler(*shown);
  handler.move({shown->system->sites[first.index].anchor.node}, {{0.5, 0, 0}});
  Simulation moved(compile(handler.posedModel()));
  EXPECT_TRUE(isNear(vectorOf(moved, "second", "Position"), {2.5, 0, 0}, 1e-12));
  EXPECT_TRUE(isNear(vectorOf(moved, "loose", "Position"), {3, 0, 0}, 0));
  EXPECT_TRUE(isNear(vectorOf(moved, "second", "Acceleration"), {-25, 0, 0}, 1e-9));
}

TEST(Handling, AFreeMotionIsShownWithItsJointsClosed) {
  const SnapshotPointer shown = startOf(fourBar(0.1, 0.4, 0.25, 0.4, 1));
  Handler handler(*shown);
  handler.displaceAlong(0, 0.2);
  const SnapshotPointer displaced = startOf(handler.posedModel());
  const Vec3 pin = placeOf(*displaced, "hinge 2");
  EXPECT_NEAR(std::abs(std::atan2(pin.y(), pin.x()) - 1), 0.2, 0.02);
  EXPECT_TRUE(isNear(placeOf(*displaced, "hinge 3"), apexOver(pin, 0.4, {0.4, 0, 0}, 0.25), 1e-7));
}

// Rotors, sliders, motors, couplers and spatial loops are all among them.
TEST(Handling, EveryBodyOfEveryExampleCanBePulledAndTheModelThenStartsThere) {
  for (const auto& file : std::filesystem::directory_iterator(sourcePath("assets/examples"))) {
    const Model model = loadModel(file.path());
    const auto shown = std::make_shared<Snapshot>(Simulation(compile(model)).snapshot());
    for (int node = 1; node < std::ssize(shown->X_WN); ++node) {
      SCOPED_TRACE(file.path().stem().string() + ": " + shown->system->nameOfNode(node));
      const Vec3 lever = 0.3 * shown->system->length * Vec3(1, 0.5, 0.2);
      Handler handler(*shown);
      try {
        handler.pull({node, {lever}},
                     {shown->X_WN[node] * lever + lever.reverse(), Vec3(-1, -2, -5).normalized()});
      } catch (const InputError& error) {
        EXPECT_TRUE(mentions(error.what(), {"no freedom"}));
        const bool canOnlyBend =
            file.path().stem() == "roll-up" || shown->system->nameOfNode(node) == "rope";
        EXPECT_EQ(static_cast<bool>(mentions(error.what(), {"but to bend"})), canOnlyBend);
        EXPECT_TRUE(canOnlyBend || std::ranges::any_of(shown->system->drives, &Drive::hasMotion) ||
                    !shown->system->couplers.empty());
      }
      Simulation posed(compile(handler.posedModel()));
      ASSERT_FALSE(posed.failure()) << describe(*posed.failure());
      for (std::size_t other = 1; other < shown->X_WN.size(); ++other) {
        EXPECT_TRUE(isNear(posed.snapshot().X_WN[other] * lever, handler.poses()[other] * lever,
                           1e-5 * shown->system->length));
      }
    }
  }
}

TEST(Handling, AMechanismPlacedByFormulasKeepsThemAndGetsOneCoordinate) {
  const Model model = loadModel(sourcePath("assets/examples/four-bar.pivotry"));
  const SnapshotPointer shown = startOf(model);
  const int crank = shown->system->sites[model.at("crank").id.index].anchor.node;
  Handler handler(*shown);
  ASSERT_TRUE(handler.pull({crank, {{0.15, 0, 0}}}, {{-0.15, 0.24, 0}, -Vec3::UnitZ()}));
  const Model posed = handler.finalModel();
  EXPECT_TRUE(itemsThatLostFormulas(model, posed).empty());
  EXPECT_NEAR(angleAtStart(posed, "crank bearing"), pi, 1e-6);
  EXPECT_EQ(posed.at("crank pin").values.at("coordinate"), Value());
}

TEST(Handling, OnlyTheNumbersThatChangeLoseTheirFormulas) {
  ModelEdit edit;
  edit.setParameter("height", 0.5);
  const ItemId ball =
      createMassPoint(edit, "ball", {{{"referencePosition", {"2*height", "height", 0}}}});
  const SnapshotPointer shown = startOf(edit.result());
  Handler handler(*shown);
  handler.move({shown->system->sites[ball.index].anchor.node}, {{0.1, 0, 0}});
  const Model moved = handler.posedModel();
  EXPECT_EQ(moved.at("ball node").values.at("referencePosition"), Value({1.1, "height", 0}));
  EXPECT_EQ(itemsThatLostFormulas(shown->system->model, moved),
            std::vector<std::string>{"ball node"});
}

}  // namespace
}  // namespace pivotry::test
