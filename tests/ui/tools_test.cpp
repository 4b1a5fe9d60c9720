#include <QAction>
#include <QCheckBox>
#include <QCoreApplication>
#include <QLabel>
#include <QToolButton>
#include <QTreeWidget>
#include <QWheelEvent>
#include <numbers>

#include "engine/items/registry.h"
#include "engine/model/resolved_item.h"
#include "support/drawing.h"
#include "ui/building_driver.h"

namespace pivotry::test {
namespace {

class Tools : public Building {
 protected:
  Vec3 vectorIn(const std::string& item, const char* parameter) const {
    const Model& model = document.model();
    return ResolvedItem(model.at(item), resolveParameters(model.parameters())).vector(parameter);
  }

  Pose poseOf(const std::string& body) {
    const Snapshot& shown = settle();
    return shown.poseOf(shown.system->sites[document.model().at(body).id.index].anchor);
  }

  void drawBox() {
    real::key("b");
    clickAt({0.1, 0.2, 0});
    clickAt({0.3, 0.3, 0});
    real::key("q");
  }
};

TEST_F(Tools, AHoverPreviewsTheHintLeadsAndEscStepsBack) {
  real::key("l");
  EXPECT_TRUE(mentions(hint(), {"first end"}));
  clickAt({0, 0.1, 0});
  hoverAt({0.3, 0.3, 0});
  EXPECT_TRUE(mentions(hint(), {"other end"}));
  ASSERT_TRUE(viewport.emphasis().ghosts);
  EXPECT_TRUE(
      isNear(viewport.emphasis().ghosts->solids.at(0).anchor.X_NA.position, {0.15, 0.2, 0}, 1e-12));
  real::key("Escape");
  EXPECT_TRUE(mentions(hint(), {"first end"}));
  EXPECT_FALSE(viewport.emphasis().ghosts);
  real::key("Escape");
  EXPECT_TRUE(mentions(hint(), {"Press L"}));
  EXPECT_FALSE(document.isModified());
}

TEST_F(Tools, ALinkIsDrawnByAStrokeOrATypedLengthAndItsHingeCanBeDeclined) {
  real::key("l");
  dragAlong({{0, 0.1, 0}, {0.1, 0.1, 0}, {0.2, 0.1, 0}});
  hoverAt({0.25, 0.4, 0});
  real::enter("y130 mm");
  EXPECT_TRUE(isNear(poseOf("link 2").position, {0.2, 0.165, 0}, 1e-12));
  EXPECT_EQ(document.model().at("link 2 shape").values.at("length"), Value({Scalar("130 mm")}));
  const auto& join = find<QCheckBox>("addsHinges");
  real::click(join.mapToGlobal(QPoint(8, join.height() / 2)));
  clickAt({0.5, 0.4, 0});
  EXPECT_NE(document.model().find("link 3"), nullptr);
  EXPECT_EQ(document.model().items(Category::Joint).size(), 1);
}

TEST_F(Tools, ASliderCrankHasOneFreedomAndItsSliderTheAxisThatWasPicked) {
  real::key("b");
  clickAt({0.35, 0.05, 0});
  clickAt({0.45, 0.15, 0});
  drawLinks({{0, 0.1, 0}, {0, 0.2, 0}, {0.4, 0.1, 0}});
  pin({{0, 0.1, 0}});
  real::key("shift+j");
  clickAt({0.45, 0.1, 0});
  clickAt({0.55, 0.3, 0});
  EXPECT_TRUE(mentions(hint(), {"along its axis"}));
  clickAt({0.6, 0.1, 0});
  real::key("q");
  EXPECT_EQ(settle().mobility.degreesOfFreedom, 1);
  dragAlong({{0, 0.16, 0}, {0.1, 0.2, 0}, {0.15, 0.1, 0}});
  EXPECT_TRUE(isNear(poseOf("box 1").position, {0.1 + std::sqrt(0.17), 0.1, 0}, 1e-4));
}

TEST_F(Tools, TwoEndsThatMeetAreJoinedThereWhicheverBodyIsClickedNext) {
  drawLinks({{0, 0.1, 0}, {0.2, 0.1, 0}});
  drawLinks({{0.2, 0.4, 0}, {0.2, 0.1, 0}});
  clickAt({0.2, 0.1, 0});
  real::key("Delete");
  for (const Vec3& second : {Vec3(0.1, 0.1, 0), Vec3(0.2, 0.25, 0)}) {
    real::key("j");
    clickAt({0.2, 0.1, 0});
    clickAt(second);
    EXPECT_EQ(settle().mobility.degreesOfFreedom, 7);
    EXPECT_TRUE(isNear(poseOf("link 1").position, {0.1, 0.1, 0}, 1e-12));
    EXPECT_TRUE(isNear(poseOf("link 2").position, {0.2, 0.25, 0}, 1e-12));
    real::key("ctrl+z");
  }
}

TEST_F(Tools, ATypedRadiusIsKeptAndAForceOffTheGridPointsWhereItIsAimed) {
  real::key("d");
  clickAt({0.2, 0.2, 0});
  hoverAt({0.3, 0.2, 0});
  real::enter("70 mm");
  settle();
  EXPECT_EQ(document.model().at("disc 1 shape").values.at("radius"), Value({Scalar("70 mm")}));
  real::key("n");
  clickAt({0.27, 0.2, 0});
  clickAt({0.27, 0.33, 0});
  EXPECT_TRUE(isNear(vectorIn("force 1", "loadVector").normalized(), Vec3::UnitY(), 1e-12));
}

TEST_F(Tools, EveryLoadThatActsAtAPointHasAToolThatPutsItThere) {
  drawBox();
  for (const ItemType& type : itemTypes()) {
    const auto marker = std::ranges::find(type.parameters, "marker", &Parameter::name);
    if (type.category != Category::Load || !itemType("MarkerBodyRigid").fits(*marker)) {
      continue;
    }
    SCOPED_TRACE(type.name);
    auto* tool = window.findChild<QAction*>(QString::fromStdString(type.name));
    ASSERT_NE(tool, nullptr);
    tool->trigger();
    clickAt({0.3, 0.3, 0});
    if (hint().find("where it points") != std::string::npos) {
      clickAt({0.4, 0.4, 0});
    }
    const Snapshot& shown = settle();
    ASSERT_EQ(document.model().at(document.selection()).type, &type);
    const Anchor tail = shown.system->appearance.loads.back().tail.value();
    EXPECT_LT((shown.poseOf(tail).position - Vec3(0.3, 0.3, 0)).head<2>().norm(), 1e-9);
    document.undo();
  }
}

TEST_F(Tools, TheViewAndTheTreeShareHoverClickAndBoxSelection) {
  drawCrankRocker();
  hoverAt({0.2, 0.35, 0});
  EXPECT_EQ(document.hovered(), document.model().at("link 2").id);
  clickAt({0.2, 0.35, 0});
  real::keyDown("shift");
  clickAt(rockerPin);
  EXPECT_EQ(selectedNames(), "hinge 2, link 2");
  dragAlong({{0.5, 0.35, 0}, {0.35, 0.28, 0}});
  real::keyUp("shift");
  EXPECT_EQ(selectedNames(), "hinge 2, link 2, link 3");
  EXPECT_EQ(find<QTreeWidget>("tree").selectedItems().size(), 3);
  clickAt({0.1, 0.45, 0});
  EXPECT_EQ(selectedNames(), "");
}

TEST_F(Tools, ADragIsOneStepAndEscTakesItBack) {
  drawCrankRocker();
  const std::uint64_t before = document.model().revision();
  hoverAt({0, 0.16, 0});
  real::buttonDown();
  hoverAt({0.1, 0.2, 0});
  EXPECT_NE(document.model().revision(), before);
  real::key("Escape");
  hoverAt({0.1, 0.1, 0});
  real::buttonUp();
  EXPECT_EQ(document.model().revision(), before);
  EXPECT_FALSE(document.history().canRedo());

  dragAlong({{0, 0.16, 0}, {0.1, 0.2, 0}, {0.1, 0.1, 0}, {0.1, 0, 0}});
  real::key("ctrl+z");
  EXPECT_EQ(document.model().revision(), before);
}

TEST_F(Tools, GizmosAndKeysMoveAndRotateWithLocksStepsAndTypedValues) {
  drawBox();
  real::key("w");
  const double pixel = viewport.projection().pixelSizeAt(Vec3::Zero());
  const Vec3 onArrow = Vec3(0.2 + 75 * pixel, 0.25, 0);
  real::keyDown("ctrl");
  dragAlong({onArrow, onArrow + Vec3(0.11, 0.07, 0)});
  EXPECT_TRUE(isNear(poseOf("box 1").position, {0.3, 0.25, 0}, 1e-12));
  const Vec3 centre(0.3, 0.25, 0);
  dragAlong({centre - 56 * pixel * Vec3::UnitX(), centre + Vec3(-0.1, -0.055, 0)});
  real::keyUp("ctrl");
  EXPECT_TRUE(
      isNear(vectorIn("box 1 node", "referenceRotation"), {0, 0, std::numbers::pi / 6}, 1e-11));

  real::enter("gz-25 mm");
  settle();
  real::enter("r-30 deg");
  EXPECT_TRUE(isNear(poseOf("box 1").position, {0.3, 0.25, -0.025}, 1e-12));
  EXPECT_TRUE(poseOf("box 1").rotation.isIdentity(1e-11));

  real::enter("g3 kg");
  EXPECT_TRUE(mentions(hint(), {"3 kg", "a mass"}));
  real::key("Escape");
  EXPECT_TRUE(isNear(poseOf("box 1").position, {0.3, 0.25, -0.025}, 1e-12));
}

TEST_F(Tools, AnArrowIsAimedAndSizedByItsTip) {
  drawBox();
  real::key("n");
  clickAt({0.3, 0.25, 0});
  clickAt({0.5, 0.25, 0});
  const double size = vectorIn("force 1", "loadVector").x();
  const double length = document.system().settings.view.loads.size;
  const Vec3 tail(0.3, 0.25, 0);
  const Vec3 back(-0.01, 0, 0);
  dragAlong({tail + back + length * Vec3::UnitX(), tail + back + 2 * length * Vec3::UnitY()});
  EXPECT_TRUE(isNear(vectorIn("force 1", "loadVector"), {0, 2 * size, 0}, 0.04 * size));
}

TEST_F(Tools, AnAttachmentIsPickedAgainFromTheInspector) {
  drawCrankRocker();
  real::key("n");
  clickAt(rockerPin);
  clickAt({0.55, 0.5, 0});
  clickOn(find<QToolButton>("pick marker"));
  EXPECT_TRUE(mentions(hint(), {"force 1"}));
  clickAt({0.4, 0.3, 0});
  const Model& model = document.model();
  const Item& marker = model.at(model.at("force 1").values.at("marker").as<ItemId>());
  EXPECT_EQ(marker.name, "force 1 on link 3");
  EXPECT_EQ(marker.values.at("place"), Value({0, 0, 0}));
}

TEST_F(Tools, TheCountWigglesTheMechanismColoursRedundancyAndChangesNothing) {
  drawLinks({crankBearing, crankPin, rockerPin, rockerBearing});
  clickOn(find<QToolButton>("mobility"));
  EXPECT_TRUE(mentions(find<QLabel>("looseBodies").text().toStdString(), {"link 3"}));
  pin({crankBearing, rockerBearing});
  real::key("Escape");
  const std::uint64_t before = document.model().revision();
  EXPECT_TRUE(viewport.emphasis().tints.empty());
  clickOn(find<QToolButton>("mobility"));
  waitUntil([&] {
    const SnapshotPointer& drawn = viewport.emphasis().standIn;
    return drawn && (placeOf(*drawn, "hinge 1") - crankPin).norm() > 0.005;
  });
  EXPECT_NEAR((placeOf(*viewport.emphasis().standIn, "hinge 2") - rockerBearing).norm(), 0.4, 1e-6);
  EXPECT_EQ(viewport.emphasis().tints.size(), 4);
  picture("freedom");
  clickAt({0.1, 0.45, 0});
  EXPECT_FALSE(viewport.emphasis().standIn);
  EXPECT_EQ(document.model().revision(), before);
}

TEST_F(Tools, BuildingAfterARunGoesBackToTheStart) {
  drawCrankRocker();
  real::key("space");
  waitUntil([&] { return document.snapshot()->time > 0.2; });
  real::key("s");
  waitUntil([&] { return document.snapshot()->time == 0; });
  clickAt(rockerPin);
  clickAt({0.6, 0.5, 0});
  EXPECT_NEAR(vectorIn("spring 1", "referenceLength").x(), 0.2, 1e-12);
}

TEST_F(Tools, TheAxesAreButtonsAndTwoFingersOrbit) {
  const QPoint middle = viewport.mapToGlobal(QPoint(56, viewport.height() - 56));
  real::click(middle + QPoint(40, 0));
  EXPECT_TRUE(isNear(viewport.projection().toEye(), Vec3::UnitX(), 1e-12));
  real::click(middle);
  EXPECT_TRUE(isNear(viewport.projection().toEye(), -Vec3::UnitX(), 1e-12));

  // The X server has no trackpad, so this one event is made here.
  const CameraSettings before = viewport.camera().settings();
  QWheelEvent swipe({200, 200}, {}, {0, 30}, {0, 90}, {}, {}, Qt::ScrollUpdate, false);
  QCoreApplication::sendEvent(&viewport, &swipe);
  EXPECT_GT(viewport.camera().settings().elevation, before.elevation);
  EXPECT_EQ(viewport.camera().distance(), before.distance);
  real::click(real::centreOf(viewport), 4);
  EXPECT_LT(viewport.camera().distance(), before.distance);
}

}  // namespace
}  // namespace pivotry::test
