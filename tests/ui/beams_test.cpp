#include <QAction>
#include <QApplication>
#include <QComboBox>
#include <QContextMenuEvent>
#include <QLabel>
#include <QMenu>
#include <QTreeWidget>

#include "engine/model/resolved_item.h"
#include "engine/system/strand.h"
#include "ui/building_driver.h"

namespace pivotry::test {
namespace {

class Beams : public Building {
 protected:
  ResolvedItem resolved(const std::string& item) const {
    return {document.model().at(item), resolveParameters(document.model().parameters())};
  }

  Vec3 pointOf(const std::string& beam, double share) {
    const Snapshot& shown = settle();
    const Strand& strand = *shown.system->strandOf(document.model().at(beam).id);
    return strand.poseAt(share * strand.length(), shown.X_WN).position;
  }

  void trigger(const QString& name) { window.findChild<QAction*>(name)->trigger(); }

  void drawCantilever() {
    real::key("shift+l");
    clickAt({0, 0.3, 0});
    clickAt({0.5, 0.3, 0});
    real::key("q");
  }

  void solveStatics() {
    real::key("F6");
    waitUntil([&] {
      return document.snapshot()->isStatic && document.snapshot()->status == RunStatus::Finished;
    });
  }
};

TEST_F(Beams, TwoClicksGiveACantileverThatTheInspectorDescribes) {
  real::key("shift+l");
  EXPECT_TRUE(mentions(hint(), {"Beam", "first end"}));
  clickAt({0, 0.3, 0});
  hoverAt({0.5, 0.3, 0});
  ASSERT_TRUE(viewport.emphasis().ghosts);
  EXPECT_TRUE(isNear(viewport.emphasis().ghosts->solids.back().size, {0.01, 0.02, 0.5}, 1e-12));
  clickAt({0.5, 0.3, 0});
  real::key("q");
  solveStatics();

  // 0.27 kg, whose weight acts at 0.25 m.
  waitUntil([&] {
    return std::ranges::any_of(window.findChildren<QLabel*>("liveValues"), [](const QLabel* label) {
      return label->isVisible() && label->text().contains("0.6622");
    });
  });
  EXPECT_TRUE(mentions(find<QLabel>("liveValues").text().toStdString(), {"Peak stress", ">0.27<"}));
  auto& materials = find<QComboBox>({}, &find<QWidget>("material"));
  EXPECT_EQ(materials.currentText(), "Aluminium");
  Q_EMIT materials.activated(materials.findText("Steel"));
  EXPECT_EQ(resolved("beam 1").number("youngsModulus"), 210e9);
  EXPECT_EQ(resolved("beam 1").number("density"), 7850);
}

TEST_F(Beams, ALoadGoesWhereTheMagnifiedBeamIsClickedAndFollowsItsLength) {
  drawCantilever();
  trigger("magnify 200");
  solveStatics();
  const Vec3 drawnTip_W = Vec3(0.5, 0.3, 0) + 200 * (pointOf("beam 1", 1) - Vec3(0.5, 0.3, 0));
  ASSERT_LT(drawnTip_W.y(), 0.25);
  real::key("n");
  clickAt(drawnTip_W);
  clickAt(drawnTip_W + Vec3(0, 0.1, 0));
  EXPECT_TRUE(isNear(resolved("force 1 on beam 1").vector("localPosition"), {0.5, 0, 0}, 1e-12));

  real::key("ctrl+r");
  selectInTree("beam 1");
  typeInto("length", "0.4");
  EXPECT_TRUE(isNear(resolved("force 1 on beam 1").vector("localPosition"), {0.4, 0, 0}, 1e-12));
}

TEST_F(Beams, ACableSagsBetweenItsClicksAndACopyIsWhole) {
  real::key("shift+c");
  clickAt({0, 0.4, 0});
  clickAt({0.5, 0.4, 0});
  real::key("q");
  EXPECT_TRUE(isNear(pointOf("cable 1", 0.5), {0.25, 0.4 - 0.5 * (1 - std::sqrt(0.75)), 0}, 1e-9));
  trigger("duplicate");
  EXPECT_EQ(settle().system->strands.size(), 2);
  EXPECT_EQ(document.system().strands[1]->distributedLoads.size(), 1);
}

TEST_F(Beams, ALinkageWithAFlexibleLinkIsStillDraggedAndOneUndoMakesItRigid) {
  drawCrankRocker();
  real::key("q");
  const Model rigid = document.model();
  clickAt((crankPin + rockerPin) / 2);
  auto& tree = find<QTreeWidget>("tree");
  QContextMenuEvent request(QContextMenuEvent::Mouse, {}, tree.mapToGlobal(QPoint()));
  QApplication::sendEvent(tree.viewport(), &request);
  auto& menu = find<QMenu>("treeMenu");
  click(menu, menu.actionGeometry(window.findChild<QAction*>("makeFlexible")).center());
  EXPECT_TRUE(isNear(pointOf("link 2", 0), crankPin, 1e-9));
  EXPECT_TRUE(isNear(pointOf("link 2", 1), rockerPin, 1e-9));
  EXPECT_FALSE(window.findChild<QAction*>("makeFlexible")->isEnabled());

  const Vec3 quarter_W = pointOf("link 2", 0.25);
  dragAlong({quarter_W, quarter_W + Vec3(0.02, 0, 0), quarter_W + Vec3(0.04, -0.01, 0)});
  EXPECT_GT(pointOf("link 2", 0).x(), 0.02);
  EXPECT_NEAR((pointOf("link 2", 0) - crankBearing).norm(), 0.1, 1e-8);
  EXPECT_NEAR((pointOf("link 2", 1) - rockerBearing).norm(), 0.4, 1e-8);
  real::key("ctrl+z", 2);
  EXPECT_EQ(scopeOfChange(rigid, document.model()), EditScope::None);
}

}  // namespace
}  // namespace pivotry::test
