#include "engine/editing/coupler_presets.h"

#include <numbers>

#include "support/checks.h"
#include "support/joints.h"

namespace pivotry::test {
namespace {

using std::numbers::pi;

// Each joint has a body of its own, named "NAME body". Motion is judged in the world's axes.
class Presets : public testing::Test {
 protected:
  ItemId place(const std::string& name, const Vec3& position, const Vec3& axis = Vec3::UnitZ(),
               std::string_view type = "JointRevolute", ItemId parent = {}) {
    const ItemId body = createRigidBody(bench, name + " body", {{{"referencePosition", position}}});
    return createJoint(bench, type, name, {parent ? parent : bench.ground, body, position, axis});
  }

  void drive(const std::string& joint, double speed) {
    bench.change(joint, {{"control", "velocity"}, {"target", speed}});
  }

  Simulation& runTo(double time) {
    simulation_.emplace(bench.compiled());
    advanceTo(*simulation_, time);
    EXPECT_EQ(linesOf(simulation_->takeMessages()), "");
    return *simulation_;
  }

  Vec3 spinOf(const std::string& joint) {
    return vectorOf(*simulation_, joint + " body", "AngularVelocity");
  }

  std::string jointOf(ItemId coupler, const char* key) {
    return bench.item(bench.item(coupler).values.at(key).as<ItemId>()).name;
  }

  // The radius of what the coupler draws on a wheel.
  double rimOf(const std::string& joint, ItemId coupler) {
    const SystemPointer system = bench.compiled();
    const int node = system->sites[bench.idOf(joint + " body").index].anchor.node;
    double radius = 0;
    for (const Solid& solid : system->appearance.solids) {
      if (solid.item == coupler && solid.anchor.node == node) {
        radius = std::max(radius, solid.anchor.X_NA.position.head<2>().norm());
      }
    }
    return radius;
  }

  JointBench bench;

 private:
  std::optional<Simulation> simulation_;
};

TEST_F(Presets, GearsTurnAgainstEachOtherAndPulleysAlikeHoweverTheirAxesPoint) {
  place("first", {0, 0, 0});
  drive("first", 3);
  for (const double sense : {1, -1}) {
    for (const auto& [preset, spin] :
         {std::pair(CouplerPreset::Gear, -1.5), {CouplerPreset::Belt, 1.5}}) {
      const std::string name = bench.freeName("second");
      const ItemId second = place(name, {0.3, 0, 0}, {0, 0, sense});
      bench.set(second, "coordinate", 0.7);
      const ItemId coupler = createCoupler(bench, preset, bench.idOf("first"));
      EXPECT_EQ(jointOf(coupler, "joint2"), name);
      EXPECT_NEAR(valueOf(runTo(0), name, "JointPosition"), 0.7, 1e-9);
      runTo(0.1);
      EXPECT_TRUE(isNear(spinOf(name), {0, 0, spin}, 1e-8)) << name;
    }
  }
}

TEST_F(Presets, AJointWhoseChildIsTheGroundGetsTheOtherSign) {
  place("first", {0, 0, 0});
  drive("first", 3);
  const ItemId body = createRigidBody(bench, "second body", {{{"referencePosition", {0.3, 0, 0}}}});
  createJoint(bench, "JointRevolute", "second", {body, bench.ground, {0.3, 0, 0}});
  createCoupler(bench, CouplerPreset::Gear);
  runTo(0.1);
  EXPECT_TRUE(isNear(spinOf("second"), {0, 0, -1.5}, 1e-8));
}

// Their cones touch at (0.2, 0.1, 0), where their radii are as 1 to 2.
TEST_F(Presets, BevelGearsRollOnEachOther) {
  place("first", {0.2, 0, 0}, Vec3::UnitX());
  place("second", {0, 0.1, 0}, -Vec3::UnitY());
  drive("first", 3);
  createCoupler(bench, CouplerPreset::Gear);
  runTo(0.1);
  const Vec3 contact(0.2, 0.1, 0);
  EXPECT_TRUE(isNear(spinOf("second").cross(contact), spinOf("first").cross(contact), 1e-8));
}

TEST_F(Presets, ARackMovesWithThePointOfThePinionThatTouchesIt) {
  place("pinion", {0, 0, 0});
  drive("pinion", 2);
  for (const Vec3& position : {Vec3(0.5, -0.15, 0), Vec3(0, 0.15, 0)}) {
    for (const double sense : {1, -1}) {
      const std::string name = bench.freeName("rack");
      createCoupler(bench, CouplerPreset::RackAndPinion,
                    place(name, position, {sense, 0, 0}, "JointPrismatic"));
      EXPECT_TRUE(isNear(vectorOf(runTo(0.1), name + " body", "Velocity"),
                         Vec3(0, 0, 2).cross(Vec3(0, position.y(), 0)), 1e-8));
    }
  }
}

TEST_F(Presets, TheCageOfADifferentialIsTheMiddleOneAndTurnsByTheMean) {
  place("left", {-0.3, 0, 0}, -Vec3::UnitX());
  place("cage", {0, 0, 0}, Vec3::UnitX());
  place("aside", {0, 0.1, 0}, Vec3::UnitX());
  place("right", {0.3, 0, 0}, Vec3::UnitX());
  drive("left", -1);
  drive("right", 4);
  createCoupler(bench, CouplerPreset::Differential);
  runTo(0.1);
  EXPECT_TRUE(isNear(spinOf("cage"), {2.5, 0, 0}, 1e-8));
}

TEST_F(Presets, SoItDoesIfTheSidesAreMountedInIt) {
  place("cage", {0, 0, 0}, Vec3::UnitX());
  place("left", {-0.3, 0, 0}, -Vec3::UnitX(), "JointRevolute", bench.idOf("cage body"));
  place("right", {0.3, 0, 0}, Vec3::UnitX(), "JointRevolute", bench.idOf("cage body"));
  drive("cage", 2);
  drive("left", 0.5);
  createCoupler(bench, CouplerPreset::Differential);
  runTo(0.1);
  EXPECT_TRUE(isNear(spinOf("left") + spinOf("right"), {4, 0, 0}, 1e-8));
}

TEST_F(Presets, ACamPushesItsFollowerAwayAndLetsItBackInEachTurn) {
  place("cam", {0, 0, 0});
  place("follower", {0, 0.2, 0}, -Vec3::UnitY(), "JointPrismatic");
  drive("cam", 2 * pi);
  createCoupler(bench, CouplerPreset::Cam);
  const auto liftAt = [&](double time) {
    return vectorOf(runTo(time), "follower body", "Position").y() - 0.2;
  };
  const double lift = liftAt(0.5);
  EXPECT_GT(lift, 0.01);
  EXPECT_NEAR(liftAt(1), 0, 1e-8);
  EXPECT_NEAR(liftAt(1.3), lift * (1 - std::cos(0.6 * pi)) / 2, 1e-3 * lift);
}

TEST_F(Presets, TheSelectedJointComesFirstWithTheNearestThatIsNotTiedToIt) {
  place("far", {2, 0, 0});
  place("slider", {0.1, 0, 0}, Vec3::UnitX(), "JointPrismatic");
  place("near", {0.5, 0, 0});
  const ItemId selected = place("selected", {0, 0, 0});
  const ItemId first = createCoupler(bench, CouplerPreset::Gear, selected);
  const ItemId second = createCoupler(bench, CouplerPreset::Gear, selected);
  EXPECT_EQ(jointOf(first, "joint1"), "selected");
  EXPECT_EQ(jointOf(first, "joint2"), "near");
  EXPECT_EQ(jointOf(second, "joint2"), "far");
}

TEST_F(Presets, AModelWithTooFewJointsIsToldWhatIsNeeded) {
  place("hinge", {0, 0, 0});
  place("ball", {1, 0, 0}, Vec3::UnitZ(), "JointSpherical");
  EXPECT_TRUE(
      refuses([&] { createCoupler(bench, CouplerPreset::Gear); }, {"two joints that turn"}));
  EXPECT_TRUE(refuses([&] { createCoupler(bench, CouplerPreset::RackAndPinion); }, {"slides"}));
  EXPECT_TRUE(bench.result().items(Category::Coupler).empty());
}

TEST_F(Presets, ACylindricalJointGetsTheFreedomThatIsNeeded) {
  place("pinion", {0, 0, 0});
  const ItemId sleeve = place("sleeve", {0, -0.1, 0}, Vec3::UnitX(), "JointCylindrical");
  const ItemId slider = place("slider", {0, -0.3, 0}, Vec3::UnitX(), "JointPrismatic");
  drive("pinion", 2);
  const ItemId coupler = createCoupler(bench, CouplerPreset::RackAndPinion, sleeve);
  for (const auto& [joint, body] :
       {std::pair(sleeve, "sleeve body"), {slider, "slider body"}, {sleeve, "sleeve body"}}) {
    setCoupledJoint(bench, coupler, 2, joint);
    EXPECT_TRUE(isNear(vectorOf(runTo(0.1), body, "Velocity"), {0.2, 0, 0}, 1e-8)) << body;
  }
}

TEST_F(Presets, ScalesKeepTheirJointsWhenAThirdComesAndGoesAndTwoJointsCanChangePlaces) {
  const ItemId first = place("first", {0, 0, 0});
  const ItemId second = place("second", {0.3, 0, 0});
  const ItemId coupler = createCoupler(bench, CouplerPreset::Gear, first);
  setCoupledJoint(bench, coupler, 3, place("third", {1, 0, 0}));
  EXPECT_EQ(bench.item(coupler).values.at("scales"), Value({1, 2, 1}));
  setCoupledJoint(bench, coupler, 3, {});
  setCoupledJoint(bench, coupler, 1, second);
  drive("second", 3);
  runTo(0.1);
  EXPECT_TRUE(isNear(spinOf("first"), {0, 0, -1.5}, 1e-8));
}

TEST_F(Presets, EachSplineGetsAnIdOfItsOwn) {
  bench.set(createSpline(bench), "id", 7);
  EXPECT_EQ(bench.item(createSpline(bench)).values.at("id"), Value(8));
  EXPECT_EQ(linesOf(bench.compiled()->warnings), "");
}

TEST_F(Presets, PitchCirclesTouchAndRollAsTheScalesSay) {
  place("first", {0, 0, 0});
  place("second", {0.3, 0, 0}, -Vec3::UnitZ());
  const ItemId coupler = createCoupler(bench, CouplerPreset::Gear);
  EXPECT_NEAR(rimOf("first", coupler), 0.1, 1e-12);
  EXPECT_NEAR(rimOf("second", coupler), 0.2, 1e-12);

  bench.set(coupler, "scales", {1, 4});  // They turn alike, so the second is a ring.
  EXPECT_NEAR(rimOf("first", coupler), 0.1, 1e-12);
  EXPECT_NEAR(rimOf("second", coupler), 0.4, 1e-12);

  bench.set(coupler, "scales", {1, 1});
  EXPECT_TRUE(mentions(linesOf(bench.compiled()->warnings), {"look 'gears'", "turn alike"}));
  EXPECT_EQ(rimOf("first", coupler), 0);
}

TEST_F(Presets, ABeltIsTangentToItsPulleysAndCrossedIfTheyTurnAgainstEachOther) {
  place("first", {0, 0, 0});
  place("second", {0.3, 0, 0});
  const ItemId coupler = createCoupler(bench, CouplerPreset::Belt);
  for (const double spinRatio : {0.5, -3.0}) {
    bench.set(coupler, "scales", {spinRatio, -1});
    const SystemPointer system = bench.compiled();
    ASSERT_EQ(std::ranges::count(system->appearance.spans, coupler, &Span::item), 2);
    for (const Span& span : system->appearance.spans) {
      const Vec3 from = span.from.X_NA.position;
      const Vec3 to = span.to.X_NA.position;
      const Vec3 velocity = Vec3::UnitZ().cross(from);
      EXPECT_TRUE(isNear(spinRatio * Vec3::UnitZ().cross(to - Vec3(0.3, 0, 0)), velocity, 1e-12));
      EXPECT_NEAR(velocity.cross(to - from).norm(), 0, 1e-12);
      EXPECT_NEAR(from.norm(), rimOf("first", coupler), 1e-12);
    }
  }
}

TEST_F(Presets, BeadsBetweenJointsAtOnePlaceHaveALengthAndLieOffTheAxis) {
  for (const char* name : {"first", "second", "third"}) {
    place(name, {0, 0, 0});
  }
  createCoupler(bench, CouplerPreset::Differential);
  const SystemPointer system = bench.compiled();
  const double size = system->settings.view.connectorSize;
  int count = 0;
  for (const Span& span : system->appearance.spans) {
    if (span.kind == Span::Kind::Beads) {
      EXPECT_GE((span.to.X_NA.position - span.from.X_NA.position).norm(), size);
      EXPECT_GE(span.from.X_NA.position.head<2>().norm(), size);
      ++count;
    }
  }
  EXPECT_EQ(count, 2);
}

}  // namespace
}  // namespace pivotry::test
