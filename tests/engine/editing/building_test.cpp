#include <numbers>

#include "engine/editing/attach.h"
#include "engine/editing/closing.h"
#include "engine/editing/creation.h"
#include "engine/editing/transform.h"
#include "support/checks.h"
#include "support/drawing.h"
#include "support/joints.h"
#include "support/origin.h"

namespace pivotry::test {
namespace {

using std::numbers::pi;
const Vec3 bearing(0.4, 0, 0);

// The coupler is 0.5 m long and the rocker 0.4 m.
Model crankRocker() {
  return drawnChain({origin, {0, 0.1, 0}, {0.4, 0.4, 0}, bearing}, true);
}

Model keptAfter(const Model& model, const Model& edited) {
  return keptAssembled(compile(model), compile(edited))->model;
}

Model keptAfter(const Model& model, const std::function<void(ModelEdit&)>& change) {
  ModelEdit edit(model);
  change(edit);
  return keptAfter(model, edit.result());
}

Model withLength(const Model& model, std::string_view shape, const Value& length) {
  return keptAfter(model, [&](ModelEdit& edit) { edit.set(model.at(shape).id, "length", length); });
}

Spot spotOn(const Snapshot& snapshot, std::string_view shape, const Vec3& p_W) {
  const std::vector<Solid>& solids = snapshot.system->appearance.solids;
  const auto solid = std::ranges::find(solids, snapshot.system->model.at(shape).id, &Solid::item);
  return spotOnSolid(snapshot, *solid, p_W, Spot::Kind::End);
}

Model transformed(const Model& model, const std::vector<std::string>& names, const Pose& motion) {
  std::vector<ItemId> items;
  items.reserve(names.size());
  for (const std::string& name : names) {
    items.push_back(model.at(name).id);
  }
  return keptAfter(model, Transform(startOf(model), items).apply(motion).model);
}

TEST(Building, DrawnBodiesHaveTheMassOfTheirShapesAndLieWhereTheyWereDrawn) {
  ModelEdit edit;
  const BodyStyle style{.density = 1000, .gravity_W = {0, -g, 0}};
  drawLink(edit, style, origin, {0.3, 0.4, 0});
  drawBox(edit, style, {1, 0, 0}, {1.2, 0.1, 0});
  drawCylinder(edit, style, {2, 0, 0}, {2, 0.6, 0});
  drawSphere(edit, style, {3, 0, 0}, {3, 0.1, 0});
  drawDisc(edit, style, {4, 0, 0}, {4.2, 0, 0});
  drawPointMass(edit, style, {5, 1, 0});
  Simulation simulation(compile(edit.result()));
  const std::vector<std::tuple<const char*, double, Vec3>> expected = {
      {"link 1", 1000 * pi * 1e-4 * (0.5 + 4.0 / 3 * 0.01), {0.15, 0.2, 0}},
      {"box 1", 1000 * 0.2 * 0.1 * 0.1, {1.1, 0.05, 0}},
      {"cylinder 1", 1000 * pi * 0.01 * 0.6, {2, 0.3, 0}},
      {"sphere 1", 1000 * 4 * pi / 3 * 1e-3, {3, 0, 0}},
      {"disc 1", 1000 * pi * 0.04 * 0.01, {4, 0, 0}},
      {"mass 1", 1, {5, 1, 0}}};
  for (const auto& [name, mass, centre] : expected) {
    const System& system = simulation.system();
    EXPECT_NEAR(system.sites[system.model.at(name).id.index].masses[0].mass, mass, 1e-12) << name;
    EXPECT_TRUE(isNear(vectorOf(simulation, name, "Position"), centre, 1e-12)) << name;
    EXPECT_TRUE(isNear(vectorOf(simulation, name, "Acceleration"), {0, -g, 0}, 1e-12)) << name;
  }
  EXPECT_TRUE(refuses([&] { drawLink(edit, style, bearing, bearing); }, {"the same", "elsewhere"}));
  EXPECT_TRUE(refuses([&] { drawBox(edit, style, origin, bearing); }, {"flat", "opposite corner"}));
}

TEST(Building, AShapeMarkerKeepsItsPlaceOnATurnedAndResizedShape) {
  Workbench bench;
  const ItemId shape = bench.add("ShapeCylinder", "post",
                                 {{"body", bench.ground},
                                  {"axis", "y"},
                                  {"radius", 0.1},
                                  {"length", 2},
                                  {"localPosition", {5, 0, 0}},
                                  {"localRotation", {0, 0, "90 deg"}}});
  const ItemId marker =
      bench.add("MarkerShape", "rim",
                {{"shape", shape}, {"place", {1, -1, 0}}, {"localPosition", {0, 0, 0.3}}});
  EXPECT_TRUE(
      isNear(bench.compiled()->sites[marker.index].anchor.X_NA.position, {6, 0.1, 0.3}, 1e-12));
  bench.set(marker, "shape", bench.add("ShapeLines", "wire", {{"body", bench.ground}}));
  EXPECT_TRUE(refuses([&] { bench.compiled(); }, {"'rim'", "'wire'", "no ends or faces"}));
}

TEST(Building, EveryTypeThatCanBePickedStartsAtRestAlongTheAxisGiven) {
  const Vec3 axis = Vec3(1, 2, 2) / 3;
  for (const ItemType& type : itemTypes()) {
    if (!isPickedPair(type)) {
      continue;
    }
    SCOPED_TRACE(type.name);
    ModelEdit edit;
    const DrawnLink link = drawLink(edit, {}, {0.1, 0.2, 0}, {0.4, 0.6, 0});
    const PairPlacement placement = placementOf(type);
    const Vec3 other_W = placement.spans ? Vec3(1, 1, 1) : link.ends[1].p_W;
    const bool isPlanar = type.name.ends_with("2D");
    const Vec3 axis_W = isPlanar ? Vec3::Unit(placement.axisInMarker) : axis;
    const ItemId item = attachPair(edit, type, {.p_W = other_W}, link.ends[1], axis_W);
    const SnapshotPointer start = startOf(edit.result());
    EXPECT_TRUE(isNear(placeOf(*start, edit.item(item).name), {0.4, 0.6, 0}, 1e-9));
    EXPECT_LT(start->readout.accelerations_W[1].norm(), 1e-6);
    if (type.has(Feature::Axis) && !isPlanar) {
      const CoordinateMotion motion = start->system->joints[0].measure(start->readout.kinematics);
      const bool turns = start->system->joints[0].freedoms[0].isTurn;
      EXPECT_TRUE(isNear(
          turns ? motion.onSecond.tail<3>().eval() : motion.onSecond.head<3>().eval(), axis, 1e-9));
    }
  }
}

TEST(Building, APointMassIsRefusedWhereAnOrientationIsNeeded) {
  ModelEdit edit;
  const Spot mass{.body = drawPointMass(edit, {}, origin)};
  EXPECT_TRUE(refuses([&] { attachPair(edit, itemType("JointRevolute"), {}, mass, Vec3::UnitZ()); },
                      {"'mass 1'", "no orientation", "ball joint"}));
}

TEST(Building, ALoopStaysClosedAndOnItsBranchWhenALengthChanges) {
  Model model = crankRocker();
  for (const double crank : {0.15, 0.28, 0.03}) {
    model = withLength(model, "link 1 shape", crank);
    const SnapshotPointer start = startOf(model);
    const Vec3 pin = placeOf(*start, "hinge 2");
    EXPECT_NEAR(pin.norm(), crank, 1e-10);
    EXPECT_TRUE(isNear(placeOf(*start, "hinge 3"), apexOver(pin, 0.5, bearing, 0.4), 1e-9));
  }
}

TEST(Building, AnOpenChainKeepsItsAnglesWhenALengthChanges) {
  const Model chain = drawnChain({origin, {0.3, 0.4, 0}, {0.6, 0.4, 0}, {0.6, 0, 0}}, false);
  const SnapshotPointer start = startOf(withLength(chain, "link 1 shape", 1));
  EXPECT_TRUE(isNear(placeOf(*start, "hinge 2"), {0.6, 0.8, 0}, 1e-10));
  EXPECT_TRUE(isNear(placeOf(*start, "hinge 3"), {0.9, 0.8, 0}, 1e-10));
}

TEST(Building, ALengthWithWhichALoopCannotCloseIsRefused) {
  EXPECT_TRUE(refuses([] { withLength(crankRocker(), "link 2 shape", 2); },
                      {"hinge", "could no longer be closed", "smaller change"}));
}

TEST(Building, ANewJointFetchesALoosePartAndClosesALoop) {
  ModelEdit edit(drawnChain({origin, {0, 0.1, 0}, {0.4, 0.4, 0}}, false));
  drawLink(edit, {}, {0.5, 0.5, 0}, {0.5, 0.1, 0});
  Model model = edit.result();
  const auto join = [&](const Spot& parent, const Spot& child) {
    model = keptAfter(model, [&](ModelEdit& draft) {
      attachPair(draft, itemType("JointRevolute"), parent, child, Vec3::UnitZ());
    });
    return startOf(model);
  };
  SnapshotPointer start = startOf(model);
  start = join(spotOn(*start, "link 2 shape", {0.4, 0.4, 0}),
               spotOn(*start, "link 3 shape", {0.5, 0.5, 0}));
  EXPECT_TRUE(isNear(placeOf(*start, "hinge 3"), {0.4, 0.4, 0}, 1e-10));
  EXPECT_TRUE(refuses(
      [&] {
        join({.p_W = {3, 0, 0}}, spotOn(*start, "link 3 shape", bearing));
      },
      {"'hinge 4'", "no pose closes"}));
  start = join({.p_W = {0.3, 0, 0}}, spotOn(*start, "link 3 shape", bearing));
  EXPECT_EQ(start->mobility.degreesOfFreedom, 1);
  EXPECT_TRUE(isNear(placeOf(*start, "hinge 3"),
                     apexOver(placeOf(*start, "hinge 2"), 0.5, {0.3, 0, 0}, 0.4), 1e-9));
}

TEST(Building, AnAttachmentIsPickedAgainAndLeavesNoMarkerBehind) {
  const Model before = drawnChain({origin, {0.4, 0, 0}}, false);
  const Spot middle = spotOn(*startOf(before), "link 1 shape", {0.1, 0, 0});
  const Model after = keptAfter(before, [&](ModelEdit& edit) {
    reattach(edit, before.at("hinge 1").id, "marker1", middle, Mat3::Identity());
  });
  EXPECT_EQ(after.items().size(), before.items().size());
  EXPECT_EQ(after.at("hinge 1 on link 1").values.at("place"), Value({-0.5, 0, 0}));
  EXPECT_TRUE(isNear(placeOf(*startOf(after), "hinge 1"), origin, 1e-10));
}

TEST(Building, MovingAJointLaysItsLinksAnewUnlessALengthIsAFormula) {
  ModelEdit posed(crankRocker());
  posed.set(posed.result().at("hinge 2").id, "coordinate", 0);
  const Model moved = transformed(posed.result(), {"hinge 3"}, {{0, -0.3, 0}});
  EXPECT_TRUE(isNear(placeOf(*startOf(moved), "hinge 2"), {0, 0.1, 0}, 1e-10));
  EXPECT_NEAR(moved.at("link 2 shape").values.at("length").as<Scalars>()[0].number(), 0.4, 1e-10);
  EXPECT_NEAR(moved.at("link 3 shape").values.at("length").as<Scalars>()[0].number(), 0.1, 1e-10);

  ModelEdit edit(crankRocker());
  edit.setParameter("rocker", 0.4);
  edit.set(edit.result().at("link 3 shape").id, "length", "rocker");
  const SnapshotPointer start = startOf(transformed(edit.result(), {"hinge 4"}, {{0.1, 0, 0}}));
  EXPECT_TRUE(isNear(placeOf(*start, "hinge 4"), {0.5, 0, 0}, 1e-10));
  EXPECT_NEAR((placeOf(*start, "hinge 3") - Vec3(0.5, 0, 0)).norm(), 0.4, 1e-10);
}

TEST(Building, AJointIsNotMovedAgainstAParameterAndTakesItsPointMassAlong) {
  ModelEdit edit(crankRocker());
  edit.setParameter("crank", 0.1);
  edit.set(edit.result().at("link 1 shape").id, "length", "crank");
  EXPECT_TRUE(refuses(
      [&] {
        transformed(edit.result(), {"hinge 2"}, {{0, 0.05, 0}});
      },
      {"'link 1 shape'", "formula"}));

  ModelEdit pendulum(drawnChain({origin, bearing}, false));
  const Spot end = spotOn(*startOf(pendulum.result()), "link 1 shape", bearing);
  attachPair(pendulum, itemType("JointSpherical"), end,
             {.body = drawPointMass(pendulum, {}, bearing)}, Vec3::UnitZ());
  Simulation moved(compile(transformed(pendulum.result(), {"ball joint 1"}, {{0.1, 0, 0}})));
  EXPECT_TRUE(isNear(vectorOf(moved, "mass 1", "Position"), {0.5, 0, 0}, 1e-10));
}

TEST(Building, AForceIsTurnedInMidRunAndTheStartStays) {
  ModelEdit edit(drawnChain({origin, bearing}, false));
  const ItemId force = attachLoad(
      edit, itemType("Force"), spotOn(*startOf(edit.result()), "link 1 shape", bearing), {0, 2, 0});
  const Model before = edit.result();
  Simulation simulation(compile(before));
  advanceTo(simulation, 0.1);
  Transform transform(std::make_shared<Snapshot>(simulation.snapshot()), {force});
  const Model after = transform.apply({origin, rotationFromAngles({0, 0, pi / 2})}).model;
  EXPECT_FALSE(transform.changesStart());
  EXPECT_EQ(after.at(force).values.at("loadVector"), Value({-2, 0, 0}));
  EXPECT_EQ(after.find("link 1 node"), before.find("link 1 node"));
}

// With the cross's first pin square to the bend β, the second shaft turns at cos β of the first.
TEST(Building, AUniversalJointLiesAlongItsTwoShafts) {
  ModelEdit edit;
  const Vec3 bent(0.8, 0.6, 0);
  const DrawnLink input = drawLink(edit, {}, -bearing, origin);
  const DrawnLink output = drawLink(edit, {}, origin, bent);
  attachPair(edit, itemType("JointUniversal"), input.ends[1], output.ends[0], Vec3::UnitZ());
  const ItemType& hinge = itemType("JointRevolute");
  addMotor(edit, attachPair(edit, hinge, {.p_W = -bearing}, input.ends[0], Vec3::UnitX()), 1);
  attachPair(edit, hinge, {.p_W = bent}, output.ends[1], bent);
  Simulation simulation(compile(edit.result()));
  EXPECT_NEAR(valueOf(simulation, "hinge 2", "JointVelocity"), 0.8 * pi, 1e-9);
}

TEST(Building, ABodyTurnsAboutItsBearingAndAWholeMechanismMovesAsOne) {
  const Model model = crankRocker();
  EXPECT_TRUE(isNear(*pivotOf(*startOf(model), {model.at("link 1").id}), origin, 1e-12));
  const Pose turn{origin, rotationFromAngles({0, 0, pi / 2})};
  EXPECT_TRUE(isNear(placeOf(*startOf(transformed(model, {"link 1"}, turn)), "hinge 2"),
                     {-0.1, 0, 0}, 1e-7));

  const Pose motion{{1, 2, 3}, rotationFromAngles({0.3, 0.2, 0.1})};
  const SnapshotPointer start = startOf(transformed(
      model, {"link 1", "link 2", "link 3", "hinge 1", "hinge 2", "hinge 3", "hinge 4"}, motion));
  EXPECT_TRUE(isNear(placeOf(*start, "hinge 3"), motion * Vec3(0.4, 0.4, 0), 1e-9));
  EXPECT_TRUE(isNear(placeOf(*start, "hinge 4"), motion * bearing, 1e-9));
}

}  // namespace
}  // namespace pivotry::test
