#include <numbers>

#include <glm/geometric.hpp>

#include "engine/system/strand.h"
#include "render/export/svg_file.h"
#include "render/pick/picking.h"
#include "render/pick/snapping.h"
#include "render/renderer.h"
#include "render/scene/arrows.h"
#include "render/scene/build_scene.h"
#include "render/scene/framing.h"
#include "render/scene/magnification.h"
#include "render/scene/staging.h"
#include "support/beams.h"
#include "support/checks.h"
#include "support/recorded_run.h"

namespace pivotry::test {
namespace {

using std::numbers::pi;

constexpr double weight = SteelBar::massPerLength * g;  // Of each metre.

// The steel bar from (0, 0) to (1, 0), in a white picture in which a pixel is a millimetre.
class Strands : public testing::Test {
 protected:
  Strands() {
    for (const char* assignment :
         {"loads.showNumbers=true", "grid.show=false", "markers.show=false",
          "connectors.show=false", "openGL.shadows=false", "general.drawCoordinateSystem=false",
          "general.backgroundColor=1,1,1", "general.backgroundColorBottom=1,1,1",
          "camera.azimuth=0", "camera.elevation=0", "camera.target=0.5,0,0",
          "camera.projection=orthographic", "camera.distance=0.4/tan(15 deg)"}) {
      bench.assign(assignment);
    }
  }

  ItemId cantilever(double tipForce, const Assignments& changes = {}) {
    const ItemId beam = addBeam(bench, steelBar(16, changes));
    holdAt(bench, beam, 0, "JointFixed");
    createForce(bench, "force", {beam, {1, 0, 0}}, {{"loadVector", {0, tipForce, 0}}});
    return beam;
  }

  Snapshot start() { return Simulation(bench.compiled()).snapshot(); }

  Snapshot equilibrium() {
    Simulation simulation(bench.compiled(), Analysis::Statics);
    solveStatics(simulation);
    return simulation.snapshot();
  }

  static const ViewSettings& settingsOf(const Snapshot& shown) {
    return shown.system->settings.view;
  }

  static View viewOf(const Snapshot& shown) {
    return {settingsOf(shown), cameraOf(shown, 1400.0 / 800), 1400, 800};
  }

  static Pose drawnSection(const Snapshot& shown, ItemId beam, double station) {
    return shown.system->strandOf(beam)->poseAt(station, asDrawn(shown, settingsOf(shown))->X_WN);
  }

  static Vec3 drawnPlace(const Snapshot& shown, ItemId item) {
    return asDrawn(shown, settingsOf(shown))
        ->poseOf(shown.system->sites[item.index].anchor)
        .position;
  }

  static glm::ivec3 pixelAt(const Image& image, double x, double y) {
    const long index = std::lround(399.5 - 1000 * y) * image.width + std::lround(199.5 + 1000 * x);
    return {image.rgba[4 * index], image.rgba[4 * index + 1], image.rgba[4 * index + 2]};
  }

  Workbench bench;
};

// By the divergence theorem, which also needs every face to be there and to face outwards.
double volumeOf(const DrawList& list) {
  SweptMesh mesh;
  for (const Sweep& sweep : list.sweeps) {
    mesh.add(sweep);
  }
  double volume = 0;
  for (std::size_t first = 0; first < mesh.indices.size(); first += 3) {
    const auto at = [&](std::size_t i) {
      return glm::dvec3(mesh.vertices[mesh.indices[first + i]].position);
    };
    volume += glm::dot(at(0), glm::cross(at(1), at(2))) / 6;
  }
  return volume;
}

std::size_t ringCountOf(const Scene& scene) {
  std::size_t count = 0;
  for (const Sweep& sweep : scene.opaque.sweeps) {
    count += sweep.rings.size();
  }
  return count;
}

TEST_F(Strands, EachSectionIsDrawnAsAClosedSolidOfItsVolume) {
  const ItemId beam = addBeam(bench, {{"height", 0.03}, {"width", 0.05}, {"diameter", 0.04}});
  bench.assign("beams.colorBy=torsion");                      // That makes it of several sweeps.
  const double polygonShare = std::sin(pi / 16) / (pi / 16);  // Of 32 sides.
  for (const auto& [section, area] :
       {std::pair("rectangle", 0.03 * 0.05),
        {"circle", polygonShare * pi * 0.02 * 0.02},
        {"tube", polygonShare * pi * (0.02 * 0.02 - 0.018 * 0.018)}}) {
    bench.set(beam, "section", section);
    const Snapshot shown = start();
    const Scene scene = buildScene(shown, settingsOf(shown), {0.3, 0.2, 0.1});
    EXPECT_NEAR(volumeOf(scene.opaque), area, 1e-4 * area) << section;
  }
}

TEST_F(Strands, FourElementsOfACircleAreDrawnRoundToAFractionOfAPixel) {
  addBeam(bench, steelBar(4, {{"length", 0.6 * pi}, {"bend", 2 * pi}}));
  const Snapshot shown = start();
  EdgeFinder edges;
  const Staging staging(shown, viewOf(shown), edges);
  const glm::vec3 centre = staging.scene.fromOrigin({0, 0.3, 0});
  ASSERT_GT(ringCountOf(staging.scene), 20);
  for (const Sweep& sweep : staging.scene.opaque.sweeps) {
    for (std::size_t next = 1; next < sweep.rings.size(); ++next) {
      const glm::vec3 middle = (sweep.rings[next - 1].centre + sweep.rings[next].centre) / 2.0F;
      EXPECT_NEAR(glm::distance(middle, centre), 0.3, 0.2e-3);
    }
  }
}

TEST_F(Strands, TenThousandElementsNeedNoMoreRingsThanThePictureHasRoomFor) {
  addBeam(bench, steelBar(10000));
  const Snapshot shown = start();
  EdgeFinder edges;
  const Staging staging(shown, viewOf(shown), edges);
  EXPECT_LT(ringCountOf(staging.scene), 1000 / 3);
  EXPECT_NEAR(volumeOf(staging.scene.opaque), 1e-4, 1e-7);
}

TEST_F(Strands, BeamsThatShareTheirNodesAreOneSolidWithOneRowOfArrows) {
  ItemId node = bench.add("NodeRigidBody", "node");
  for (int index = 1; index <= 50; ++index) {
    const ItemId next = bench.add("NodeRigidBody", bench.freeName("node"),
                                  {{"referencePosition", {0.02 * index, 0, 0}}});
    const Assignments values = {{"length", 0.02}, {"node", node}, {"furtherNodes", ItemIds{next}}};
    createGravity(bench, bench.add("Beam", bench.freeName("beam"), steelBar(1, values)),
                  {0, -g, 0});
    node = next;
  }
  bench.assign("loads.defaultSize=0.3");
  const Snapshot shown = start();
  const Scene scene = buildScene(shown, settingsOf(shown));
  EXPECT_EQ(std::ranges::count(scene.opaque.sweeps, true, &Sweep::hasEndCap), 1);
  EXPECT_EQ(loadArrows(shown, settingsOf(shown)).size(), 5);
  EXPECT_EQ(scene.labels.size(), 1);
}

TEST_F(Strands, GravityIsARowOfArrowsAlongTheBentBeamWithOneLabel) {
  addBeam(bench, steelBar(16, {{"bend", pi / 2}}), {0, -g, 0});
  bench.assign("loads.defaultSize=0.2");
  const Snapshot shown = start();
  const std::vector<LoadArrow> arrows = loadArrows(shown, settingsOf(shown));
  ASSERT_EQ(arrows.size(), 9);
  for (int index = 0; index < 9; ++index) {
    const double angle = pi / 2 * (index + 0.5) / 9;
    const Vec3 onArc = 2 / pi * Vec3(std::sin(angle), 1 - std::cos(angle), 0);
    EXPECT_TRUE(isNear(arrows[index].tail_W, onArc, 1e-5));
    EXPECT_TRUE(isNear(arrows[index].tip_W - arrows[index].tail_W, {0, -0.2, 0}, 1e-12));
    EXPECT_EQ(arrows[index].isLabelled, index == 4);
  }
  bench.assign("loads.show=false");
  const Snapshot bare = start();
  EXPECT_TRUE(loadArrows(bare, settingsOf(bare)).empty());
}

TEST_F(Strands, TheArrowsOfAFreeBeamBalance) {
  holdAt(bench, addBeam(bench, steelBar(8, {{"height", 0.1}}), {0, -g, 0}), 0, "JointFixed");
  bench.assign("forces.freeBody=beam");
  const Snapshot shown = equilibrium();
  Vec3 force_W = Vec3::Zero();
  Vec3 moment_W = Vec3::Zero();
  std::vector<double> labelledTotals;
  for (const ForceArrow& arrow : forcePicture(shown, settingsOf(shown)).arrows) {
    const bool isForce = arrow.quantity == ArrowQuantity::Force;
    force_W += isForce ? arrow.value_W : Vec3::Zero();
    moment_W += isForce ? arrow.p_W.cross(arrow.value_W) : arrow.value_W;
    if (arrow.total && arrow.isLabelled) {
      labelledTotals.push_back(*arrow.total);
    }
  }
  EXPECT_TRUE(isNear(force_W, Vec3::Zero(), 1e-4));
  EXPECT_TRUE(isNear(moment_W, Vec3::Zero(), 1e-4));
  ASSERT_EQ(labelledTotals.size(), 1);
  EXPECT_NEAR(labelledTotals[0], 10 * weight, 1e-9);
}

TEST_F(Strands, ASpinningBeamHasFiveVelocitiesAndTheFastestIsLabelled) {
  addBeam(bench, steelBar(16), Vec3::Zero(), {{"initialAngularVelocity", {0, 0, 2}}});
  bench.assign("forces.velocities=true");
  const Snapshot shown = start();
  const std::vector<ForceArrow> arrows = forcePicture(shown, settingsOf(shown)).arrows;
  ASSERT_EQ(arrows.size(), 4);  // The first end stands still.
  for (const ForceArrow& arrow : arrows) {
    EXPECT_TRUE(isNear(arrow.value_W, {0, 2 * arrow.p_W.x(), 0}, 1e-9));
    EXPECT_EQ(arrow.isLabelled, &arrow == &arrows.back());
  }
}

TEST_F(Strands, TheScaleSpansWhatACantileverCarries) {
  cantilever(-0.7);
  const Snapshot shown = equilibrium();
  ViewSettings view = settingsOf(shown);
  EXPECT_FALSE(colorScaleOf(shown, view));
  using Quantity = BeamDrawing::Quantity;
  for (const auto& [quantity, greatest, limit] : {std::tuple(Quantity::ShearForce, 0.7, 0.8),
                                                  {Quantity::BendingMoment, 0.7, 0.8},
                                                  {Quantity::Stress, 6 * 0.7 / 1e-6, 5e6},
                                                  {Quantity::Torsion, 0.0, 1.0}}) {
    view.beams.colorBy = quantity;
    const ColorScale scale = colorScaleOf(shown, view).value();
    EXPECT_NEAR(scale.greatest, greatest, 1e-5 * greatest);
    EXPECT_DOUBLE_EQ(scale.limit, limit);
  }
  view.beams.colorLimit = 3;
  EXPECT_EQ(colorScaleOf(shown, view)->start(), -3);
}

TEST_F(Strands, AnAutomaticLimitStaysTheSameThroughARun) {
  cantilever(-1);
  bench.assign("beams.colorBy=bendingMoment");
  bench.assign("timeIntegration.endTime=0.15");
  const Snapshot last = RecordedRun(bench.compiled()).finish();
  const double limit = colorScaleOf(last, settingsOf(last))->limit;
  EXPECT_GE(limit, 2);  // A sudden load doubles the static moment.
  EXPECT_LE(limit, 3);
  Snapshot first = *last.recording->instants.front();
  first.recording = last.recording;
  EXPECT_EQ(colorScaleOf(first, settingsOf(first))->limit, limit);
}

TEST_F(Strands, PixelsRunFromRedAtTheClampToBlueAtTheTipAndSelectionLeavesThemAlone) {
  const ItemId beam = cantilever(-1, {{"height", 0.04}});
  bench.assign("beams.colorBy=bendingMoment");
  const Snapshot shown = equilibrium();
  View view = viewOf(shown);
  Renderer renderer;
  const Image image = renderer.render(shown, view).image;
  const glm::ivec3 root = pixelAt(image, 0.02, 0);
  const glm::ivec3 middle = pixelAt(image, 0.5, 0);
  const glm::ivec3 tip = pixelAt(image, 0.98, 0);
  EXPECT_GT(root.r, 2 * std::max(root.g, root.b));
  EXPECT_GT(middle.g, 1.5 * std::max(middle.r, middle.b));
  EXPECT_GT(tip.b, 2 * std::max(tip.r, tip.g));
  EXPECT_NE(pixelAt(image, 0.5, 0.0185), glm::ivec3(255));
  EXPECT_EQ(pixelAt(image, 0.5, 0.0215), glm::ivec3(255));

  view.emphasis.selection = {beam};
  const Image selected = renderer.render(shown, view).image;
  EXPECT_EQ(pixelAt(selected, 0.5, 0), middle);
  const glm::ivec3 rim = pixelAt(selected, 0.5, 0.0215);
  EXPECT_GT(rim.b, rim.g + 40);
}

TEST_F(Strands, TheLegendGivesTheQuantityInTheViewsUnitsAndTheMagnification) {
  const ItemId beam = cantilever(-0.7);
  bench.assign("beams.colorBy=stress");
  bench.assign("beams.deflectionScale=50");
  const auto svg = [&](const LabelUnit& stress) {
    const Snapshot shown = equilibrium();
    View view = viewOf(shown);
    view.units.stress = stress;
    return svgOf(shown, view, [](double) {});
  };
  EXPECT_TRUE(mentions(svg({"MPa", 1e6}), {"Von Mises stress (MPa)", ">5<", ">max 4.2<", "× 50<"}));
  EXPECT_TRUE(mentions(svg({"psi", 6894.757}), {"(psi)", ">600<", ">max 609<"}));
  bench.set(beam, "stiffnessFrom", "values");
  EXPECT_TRUE(mentions(svg({}), {"no stress"}));
  EXPECT_FALSE(mentions(svg({}), {"Von Mises"}));
  bench.assign("beams.legend=false");
  EXPECT_FALSE(mentions(svg({}), {"no stress"}));
  EXPECT_TRUE(mentions(svg({}), {"× 50<"}));
}

TEST_F(Strands, ACantileverIsMagnifiedFromItsClamp) {
  const ItemId beam = cantilever(-1);
  bench.assign("beams.deflectionScale=50");
  const Snapshot shown = equilibrium();
  for (const double s : {0.0, 0.3, 1.0}) {
    const Pose X_WS = drawnSection(shown, beam, s);
    EXPECT_NEAR(X_WS.position.y(), -50 * s * s * (3 - s) / (6 * SteelBar::EI), 2e-5);
    EXPECT_NEAR(X_WS.rotation(1, 0) / X_WS.rotation(0, 0), -50 * s * (2 - s) / (2 * SteelBar::EI),
                1e-4);
  }
  EXPECT_NEAR(buildScene(shown, settingsOf(shown)).labels.at(0).from.y, -50 / (3 * SteelBar::EI),
              2e-5);
}

TEST_F(Strands, APinnedBeamIsMagnifiedFromItsChordAndStaysOnItsPins) {
  const double tilt = 0.5;
  const ItemId beam =
      addBeam(bench, steelBar(16), {0, -g, 0}, {{"referenceRotation", {0, 0, tilt}}});
  holdAt(bench, beam, 0, "JointRevolute");
  holdAt(bench, beam, 1, "JointRevolute");
  bench.assign("beams.deflectionScale=100");
  const Snapshot shown = equilibrium();
  const Mat3 R_WB = rotationFromAngles({0, 0, tilt});
  const double sag = 5 * weight * std::cos(tilt) / (384 * SteelBar::EI);
  EXPECT_TRUE(isNear(drawnSection(shown, beam, 0).position, Vec3::Zero(), 1e-9));
  EXPECT_TRUE(isNear(drawnSection(shown, beam, 1).position, R_WB.col(0), 1e-9));
  EXPECT_NEAR(R_WB.col(1).dot(drawnSection(shown, beam, 0.5).position), -100 * sag, sag);
}

TEST_F(Strands, RigidMotionIsNotMagnified) {
  const ItemId beam =
      addBeam(bench, steelBar(8, {{"bend", 1}}), Vec3::Zero(),
              {{"referenceRotation", {0.3, -1, 2}}, {"referencePosition", {1, 2, 3}}});
  bench.assign("beams.deflectionScale=1000");
  const Snapshot shown = start();
  for (const double station : {0.0, 0.4, 1.0}) {
    const Pose X_WS = shown.system->strandOf(beam)->poseAt(station, shown.X_WN);
    EXPECT_TRUE(isNear(drawnSection(shown, beam, station).position, X_WS.position, 1e-9));
    EXPECT_TRUE(drawnSection(shown, beam, station).rotation.isApprox(X_WS.rotation, 1e-9));
  }
}

TEST_F(Strands, WhatHangsFromABeamGoesAlongAndKeepsItsDirection) {
  const ItemId beam = cantilever(0);
  const ItemId bob = createRigidBody(
      bench, "bob", {{{"referencePosition", {1, -0.2, 0}}}, {{"mass", 0.1}}, {0, -g, 0}});
  createJoint(bench, "JointRevolute", "pin", {beam, bob, {1, 0, 0}});
  const ItemId sprung = bench.point("sprung", 1e-6, {1, -0.5, 0}, {0, -g, 0});
  createConnection(bench, "SpringDamper", "spring", {bob}, {sprung}, {{"stiffness", 1000}});
  bench.assign("beams.deflectionScale=50");
  const Snapshot shown = equilibrium();
  const Vec3 tip_W = drawnSection(shown, beam, 1).position;
  EXPECT_NEAR(tip_W.y(), -50 * 0.1 * g / (3 * SteelBar::EI), 2e-5);
  EXPECT_TRUE(isNear(drawnPlace(shown, bob), tip_W - Vec3(0, 0.2, 0), 1e-6));
  EXPECT_TRUE(isNear(drawnPlace(shown, sprung), tip_W - Vec3(0, 0.5, 0), 1e-6));
}

TEST_F(Strands, AWeldedPortalFrameSwaysAsOne) {
  const Assignments upright = {{"referenceRotation", {0, 0, pi / 2}}};
  const ItemId left = addBeam(bench, steelBar(8), Vec3::Zero(), upright);
  const ItemId top = addBeam(bench, steelBar(8), Vec3::Zero(), {{"referencePosition", {0, 1, 0}}});
  const ItemId right =
      addBeam(bench, steelBar(8), Vec3::Zero(), {upright[0], {"referencePosition", {1, 0, 0}}});
  holdAt(bench, left, 0, "JointFixed");
  holdAt(bench, right, 0, "JointFixed");
  createJoint(bench, "JointFixed", "left corner", {left, top, {0, 1, 0}});
  createJoint(bench, "JointFixed", "right corner", {right, top, {1, 1, 0}});
  createForce(bench, "wind", {top}, {{"loadVector", {1, 0, 0}}});
  bench.assign("beams.deflectionScale=100");
  const Snapshot shown = equilibrium();
  const double sway = 5 / (84 * SteelBar::EI);
  EXPECT_NEAR(drawnSection(shown, top, 0).position.x(), 100 * sway, 0.2 * sway);
  EXPECT_TRUE(
      isNear(drawnSection(shown, top, 1).position, drawnSection(shown, right, 1).position, 1e-7));
  EXPECT_TRUE(isNear(drawnSection(shown, right, 0).position, {1, 0, 0}, 1e-9));
}

TEST_F(Strands, ClicksLandWhereTheMagnifiedBeamIsDrawn) {
  const ItemId beam = cantilever(-1);
  bench.assign("beams.deflectionScale=100");
  bench.assign("loads.show=false");
  const Snapshot shown = equilibrium();
  const Projection projection(viewOf(shown).camera, 1400, 800);
  const auto pixelOf = [&](double s, double aside = 0) {
    return *projection.pixelOf({s, aside - 100 * s * s * (3 - s) / (6 * SteelBar::EI), 0});
  };
  const Picker picker(shown, settingsOf(shown), projection);
  EXPECT_EQ(picker.itemAt(pixelOf(0.8)).value().item, beam);
  EXPECT_FALSE(picker.itemAt(pixelOf(0.8, 0.012)));
  EXPECT_FALSE(picker.itemAt(*projection.pixelOf({0.8, 0, 0})));

  for (const auto& [clicked, kind, station] : {std::tuple(0.995, Spot::Kind::End, 1.0),
                                               {0.505, Spot::Kind::Centre, 0.5},
                                               {0.71, Spot::Kind::Axis, 0.7}}) {
    const Spot spot =
        findSpot(shown, settingsOf(shown), projection, {pixelOf(clicked, 0.003), {}}).value();
    EXPECT_EQ(spot.kind, kind);
    EXPECT_EQ(spot.body, beam);
    EXPECT_TRUE(isNear(spot.X_WB.inverse() * spot.p_W, {station, 0, 0}, 1e-12));
  }
}

}  // namespace
}  // namespace pivotry::test
