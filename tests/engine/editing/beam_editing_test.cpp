#include <numbers>

#include "engine/editing/attach.h"
#include "engine/editing/beam_drawing.h"
#include "engine/editing/beam_edits.h"
#include "engine/editing/closing.h"
#include "engine/editing/flexible_link.h"
#include "engine/editing/handling.h"
#include "engine/editing/islands.h"
#include "engine/editing/tracing.h"
#include "engine/editing/transform.h"
#include "engine/model/resolved_item.h"
#include "engine/system/mass_spread.h"
#include "engine/system/strand.h"
#include "support/beams.h"
#include "support/checks.h"
#include "support/drawing.h"
#include "support/origin.h"

namespace pivotry::test {
namespace {

using std::numbers::pi;

const BodyStyle aluminium{.gravity_W = {0, -g, 0}};

Model drawn(const Vec3& from_W, const Vec3& to_W, const BeamChoices& choices) {
  ModelEdit edit;
  drawBeam(edit, aluminium, {Spot{.p_W = from_W}, Spot{.p_W = to_W}}, choices);
  return edit.result();
}

Model slackCable() {
  return drawn({1, 0, 0}, origin, {.isCable = true, .isSlack = true, .ends = BeamEnds::BothPinned});
}

double numberIn(const Model& model, std::string_view item, const char* parameter) {
  return ResolvedItem(model.at(item), resolveParameters(model.parameters())).number(parameter);
}

Vec3 pointOf(const Snapshot& shown, std::string_view beam, double share) {
  const Strand& strand = *shown.system->strandOf(shown.system->model.at(beam).id);
  return strand.poseAt(share * strand.length(), shown.X_WN).position;
}

Snapshot equilibriumOf(const Model& model) {
  Simulation simulation(compile(model), Analysis::Statics);
  solveStatics(simulation);
  return simulation.snapshot();
}

Model edited(const Model& model, const std::function<void(ModelEdit&)>& change) {
  ModelEdit edit(model);
  change(edit);
  return keptAssembled(compile(model), compile(edit.result()))->model;
}

Model moved(const Model& model, const std::vector<std::string>& names, const Pose& motion) {
  std::vector<ItemId> items;
  items.reserve(names.size());
  for (const std::string& name : names) {
    items.push_back(model.at(name).id);
  }
  const Model result = Transform(startOf(model), items).apply(motion).model;
  return keptAssembled(compile(model), compile(result))->model;
}

Model madeFlexible(const Model& model, std::string_view link, std::string* note = nullptr) {
  ModelEdit edit(model);
  const std::string said = makeFlexible(edit, *compile(model), model.at(link).id);
  if (note != nullptr) {
    *note = said;
  }
  return edit.result();
}

TEST(BeamDrawing, AClampedBeamSagsAsACantileverAndItsFirstModeHasOnePercentOfDamping) {
  const Model model = drawn({0.1, 0.2, 0}, {0.6, 0.2, 0}, {.ends = BeamEnds::FirstClamped});
  const double stiffnessPerMass = 69e9 * 0.01 * 0.01 / 12 / 2700;  // E I / ρ A
  const double sag = g * std::pow(0.5, 4) / (8 * stiffnessPerMass);
  EXPECT_TRUE(isNear(pointOf(equilibriumOf(model), "beam 1", 1), {0.6, 0.2 - sag, 0}, 2e-3 * sag));
  const double frequency = 3.516 / 0.25 * std::sqrt(stiffnessPerMass);
  EXPECT_NEAR(numberIn(model, "beam 1", "damping") * frequency / 2, 0.01, 5e-4);
}

TEST(BeamDrawing, EachChoiceOfEndsGivesItsJoints) {
  const auto jointsFor = [](BeamEnds ends) {
    const Model model = drawn(origin, {1, 0, 0}, {.ends = ends});
    std::string names;
    for (const Item* joint : model.items(Category::Joint)) {
      names += joint->name + ";";
    }
    return names + (findLooseBodies(*compile(model)).empty() ? "" : "loose");
  };
  EXPECT_EQ(jointsFor(BeamEnds::FirstClamped), "weld 1;");
  EXPECT_EQ(jointsFor(BeamEnds::BothClamped), "weld 1;weld 2;");
  EXPECT_EQ(jointsFor(BeamEnds::FirstPinned), "hinge 1;");
  EXPECT_EQ(jointsFor(BeamEnds::BothPinned), "hinge 1;hinge 2;");
  EXPECT_EQ(jointsFor(BeamEnds::OnBodies), "loose");
  ModelEdit edit;
  EXPECT_TRUE(refuses(
      [&] {
        drawBeam(edit, {.density = 1000}, {Spot{}, Spot{.p_W = Vec3::UnitX()}}, {});
      },
      {"Water", "another material"}));
}

// sinh(x) / x = π / 3 has the root x = 0.528445, and the sag is then (cosh x - 1) / 2x of the span.
TEST(BeamDrawing, ASlackCableHangsAsACatenary) {
  const Vec3 lowest_W = pointOf(equilibriumOf(slackCable()), "cable 1", 0.5);
  EXPECT_TRUE(isNear(lowest_W, {0.5, -(std::cosh(0.528445) - 1) / (2 * 0.528445), 0}, 3e-4));
}

TEST(BeamEditing, JointsFollowTheLengthAndItsFormula) {
  Model model = drawn(origin, {0.5, 0, 0}, {.ends = BeamEnds::FirstClamped});
  const ItemId beam = model.at("beam 1").id;
  model = edited(model, [&](ModelEdit& edit) {
    const Spot tip{.p_W = {0.5, 0, 0}, .body = beam};
    const DrawnLink link = drawLink(edit, {}, tip.p_W, {0.5, -0.2, 0});
    attachPair(edit, itemType("JointRevolute"), tip, link.ends[0], Vec3::UnitZ());
    attachSensor(edit, tip.movedTo({0.125, 0, 0}));
  });
  model = edited(model, [&](ModelEdit& edit) {
    edit.setParameter("span", 0.8);
    reshapeBeam(edit, beam, "length", "span");
  });
  EXPECT_TRUE(isNear(placeOf(*startOf(model), "hinge 1"), {0.8, 0, 0}, 1e-9));
  EXPECT_EQ(model.at("sensor 1").values.at("localPosition"), Value({0.2, 0, 0}));
  model = edited(model, [](ModelEdit& edit) { edit.setParameter("span", 0.3); });
  EXPECT_TRUE(isNear(placeOf(*startOf(model), "hinge 1"), {0.3, 0, 0}, 1e-9));
}

TEST(BeamEditing, ALongerCableSagsFurtherBetweenTheSamePins) {
  const Model model = slackCable();
  const auto reshaped = [&](const char* parameter, double value) {
    return edited(model, [&](ModelEdit& edit) {
      reshapeBeam(edit, model.at("cable 1").id, parameter, value);
    });
  };
  for (const Model& halfCircle : {reshaped("length", pi / 2), reshaped("bend", pi)}) {
    EXPECT_TRUE(isNear(pointOf(*startOf(halfCircle), "cable 1", 0.5), {0.5, -0.5, 0}, 1e-9));
    EXPECT_TRUE(isNear(pointOf(*startOf(halfCircle), "cable 1", 1), origin, 1e-9));
  }
  EXPECT_TRUE(refuses([&] { reshaped("length", 0.9); }, {"cable 1", "1 m apart", "Move"}));
}

TEST(BeamEditing, AMovedJointLaysTheBeamAnewAndOneThatGoesWithItsJointsKeepsItsShape) {
  const Model model = drawn(origin, {0.4, 0, 0}, {.ends = BeamEnds::BothPinned});
  const Model longer = moved(model, {"hinge 2"}, {{0, 0.3, 0}});
  EXPECT_NEAR(numberIn(longer, "beam 1", "length"), 0.5, 1e-12);
  EXPECT_TRUE(isNear(pointOf(*startOf(longer), "beam 1", 0.5), {0.2, 0.15, 0}, 1e-9));

  const Model shifted = moved(model, {"beam 1", "hinge 1", "hinge 2"}, {{0.1, 0.3, 0}});
  EXPECT_EQ(numberIn(shifted, "beam 1", "length"), 0.4);
  EXPECT_TRUE(isNear(pointOf(*startOf(shifted), "beam 1", 1), {0.5, 0.3, 0}, 1e-9));
  EXPECT_TRUE(isNear(placeOf(*startOf(shifted), "hinge 2"), {0.5, 0.3, 0}, 1e-9));
}

TEST(BeamEditing, ABeamThatIsDraggedByItsTipSwingsAsAWhole) {
  const SnapshotPointer shown =
      startOf(drawn(origin, {0.5, 0, 0}, {.ends = BeamEnds::FirstPinned}));
  const Anchor tip = shown->system->strands[0]->knots.back().section;
  Handler handler(*shown);
  ASSERT_TRUE(handler.isGrounded(tip.node));
  while (!handler.pull(tip, {{0.3, 0.4, 1}, -Vec3::UnitZ()})) {
  }
  EXPECT_TRUE(isNear(handler.poses()[tip.node].position, {0.3, 0.4, 0}, 1e-8));
  EXPECT_TRUE(isNear(pointOf(*startOf(handler.posedModel()), "beam 1", 0.5), {0.15, 0.2, 0}, 1e-8));
}

TEST(BeamEditing, ATraceIsOfTheFarEndAndIsFoundAgain) {
  const Model model = drawn(origin, {0.5, 0, 0}, {});
  ModelEdit edit(model);
  toggleTrace(edit, *compile(model), model.at("beam 1").id, std::nullopt);
  EXPECT_EQ(edit.result().at("beam 1 trace").values.at("localPosition"), Value({0.5, 0, 0}));
  toggleTrace(edit, *compile(edit.result()), model.at("beam 1").id, Vec3(0.495, 0.005, 0));
  EXPECT_EQ(edit.result().items(Category::Sensor).size(), 1);
  EXPECT_EQ(edit.result().at("beam 1 trace").values.at("trace"), Value(false));
}

TEST(FlexibleLink, KeepsItsMassItsLookAndAllThatIsAttached) {
  ModelEdit edit(drawnChain({origin, {0, 0.1, 0}, {0.4, 0.4, 0}, {0.4, 0, 0}}, true));
  const ItemId link = edit.result().at("link 2").id;
  const Spot spot =
      spotOnBody(*startOf(edit.result()), link, {0.1, 0.2, 0.01}, Spot::Kind::Surface);
  attachSensor(edit, spot);
  attachLoad(edit, itemType("Force"), spot, {0, 1, 0});
  const Model rigid = edit.result();
  std::string note;
  const Model flexible = madeFlexible(rigid, "link 2", &note);
  EXPECT_TRUE(mentions(note, {"aluminium", "69 GPa"}));
  EXPECT_EQ(flexible.at("link 2").type, &itemType("Beam"));
  EXPECT_EQ(flexible.at("link 2").values.at("color"), rigid.at("link 2").values.at("color"));
  EXPECT_EQ(flexible.items().size() + 1, rigid.items().size());

  const SnapshotPointer was = startOf(rigid);
  const SnapshotPointer is = startOf(flexible);
  EXPECT_NEAR(MassSpread(*is->system, is->system->sites[link.index]).total(),
              2700 * pi * 1e-4 * (0.5 + 4.0 / 3 * 0.01), 1e-9);
  for (const Item* marker : rigid.items(Category::Marker)) {
    const Pose before = was->poseOf(was->system->sites[marker->id.index].anchor);
    const Pose after = is->poseOf(is->system->sites[marker->id.index].anchor);
    if (marker->type->has(Feature::Position)) {
      EXPECT_TRUE(isNear(after.position, before.position, 1e-9)) << marker->name;
      EXPECT_TRUE(after.rotation.isApprox(before.rotation, 1e-9)) << marker->name;
    }
  }
  EXPECT_TRUE(isNear(Vec3(is->readout.sensors.data()), spot.p_W, 1e-9));
}

TEST(FlexibleLink, ASpinningBoxKeepsItsMotionAndSaysThatItsCentreHasMoved) {
  Workbench bench;
  const ItemId bar =
      createRigidBody(bench, "bar",
                      {{{"initialAngularVelocity", {0, 0, 3}}},
                       {{"mass", 7850 * 0.02 * 0.6 * 0.01}, {"centerOfMass", {0, 0.1, 0}}}});
  bench.add("ShapeBox", "web", {{"body", bar}, {"size", {0.02, 0.6, 0.01}}});
  std::string note;
  const SnapshotPointer shown = startOf(madeFlexible(bench.result(), "bar", &note));
  EXPECT_TRUE(mentions(note, {"steel", "moved by 0.1 m"}));
  const Strand& strand = *shown->system->strandOf(bar);
  const SectionMotion end = strand.motionAt(0.6, shown->readout.kinematics, {});
  EXPECT_TRUE(isNear(end.X_WS.position, {0, 0.3, 0}, 1e-9));
  EXPECT_TRUE(isNear(end.velocity_W.head<3>(), {-0.9, 0, 0}, 1e-9));
  const Vec3 diagonal_S(0, strand.section.sizeY, strand.section.sizeZ);
  EXPECT_TRUE(isNear((end.X_WS.rotation * diagonal_S).cwiseAbs(), {0.02, 0, 0.01}, 1e-9));
}

TEST(FlexibleLink, WhatIsNoLinkIsRefusedByName) {
  ModelEdit edit(drawn(origin, {1, 0, 0}, {}));
  drawSphere(edit, {}, origin, {0.1, 0, 0});
  drawDisc(edit, {}, origin, {0.1, 0, 0});
  drawPointMass(edit, {}, origin);
  const Model model = edit.result();
  for (const auto& [name, reason] : {std::pair("sphere 1", "shape is a sphere"),
                                     {"disc 1", "twice as long"},
                                     {"mass 1", "only a link"},
                                     {"beam 1", "flexible already"}}) {
    EXPECT_TRUE(refuses([&, body = name] { madeFlexible(model, body); }, {name, reason}));
  }
}

}  // namespace
}  // namespace pivotry::test
