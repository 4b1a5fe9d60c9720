// The steps of docs/tutorial.md.

#include <QComboBox>
#include <QLabel>
#include <QLineEdit>
#include <QListWidget>
#include <QToolButton>
#include <numbers>

#include "engine/io/model_file.h"
#include "engine/run/simulation.h"
#include "engine/system/compile.h"
#include "support/drawing.h"
#include "ui/building_driver.h"

namespace pivotry::test {
namespace {

using std::numbers::pi;

class Tutorial : public Building {
 protected:
  static Vec3 roundBearing(double radius, double angle) {
    return crankBearing + radius * Vec3(std::cos(angle), std::sin(angle), 0);
  }

  void expectClosed(const Snapshot& shown, double crank) {
    const Vec3 pin = placeOf(shown, "hinge 1");
    EXPECT_NEAR((pin - crankBearing).norm(), crank, 1e-7);
    EXPECT_TRUE(isNear(placeOf(shown, "hinge 2"), apexOver(pin, 0.5, rockerBearing, 0.4), 1e-7));
    EXPECT_TRUE(isNear(placeOf(shown, "hinge 4"), rockerBearing, 1e-7));
  }

  SnapshotPointer runToEnd() {
    clickOn(find<QToolButton>("runButton"));
    waitUntil([&] { return document.snapshot()->status == RunStatus::Finished; });
    return document.snapshot();
  }
};

TEST_F(Tutorial, ACrankRockerIsDrawnDraggedDrivenAndGivesTheSameResultWhenReopened) {
  const int clicksBefore = real::clickCount();
  takeTool("link");
  for (const Vec3& point : {crankBearing, crankPin, rockerPin}) {
    clickAt(point);
  }
  hoverAt(rockerBearing);
  picture("links");
  clickAt(rockerBearing);
  takeTool("pin");
  clickAt(crankBearing);
  clickAt(rockerBearing);
  takeTool("select");
  EXPECT_TRUE(find<QToolButton>("mobility").text().startsWith("1 degree of freedom"));
  picture("grounded");

  hoverAt(roundBearing(0.06, pi / 2));
  real::buttonDown();
  for (int stride = 1; stride <= 12; ++stride) {
    const double angle = pi / 2 + stride * pi / 6;
    hoverAt(roundBearing(0.15, angle));
    expectClosed(settle(), 0.1);
    EXPECT_TRUE(isNear(placeOf(settle(), "hinge 1"), roundBearing(0.1, angle), 3e-3));
    if (stride == 4) {
      picture("drag");
    }
  }
  real::buttonUp();
  const Vec3 startOfPin = placeOf(settle(), "hinge 1");

  takeTool("motor");
  clickAt(crankBearing);
  takeTool("LoadForceVector");
  clickAt(rockerPin);
  clickAt(rockerPin + Vec3(0.15, 0, 0));
  EXPECT_EQ(selectedNames(), "force 1");
  picture("driven");
  clickTab("Solver");
  typeInto("timeIntegration.endTime", "1.5");
  EXPECT_LE(real::clickCount() - clicksBefore, 25);

  // At 30 rpm the crank makes three quarters of a turn.
  const SnapshotPointer first = runToEnd();
  const Vec3 arm = startOfPin - crankBearing;
  EXPECT_TRUE(isNear(placeOf(*first, "hinge 1") - crankBearing, {arm.y(), -arm.x(), 0}, 1e-5));
  expectClosed(*first, 0.1);
  EXPECT_EQ(find<QListWidget>("messages").count(), 0);

  chooseFile("ctrl+s", folder / "linkage.pivotry");
  real::key("ctrl+n");
  waitUntil([&] { return document.path().isEmpty(); });
  chooseFile("ctrl+o", folder / "linkage.pivotry");
  settle();
  const SnapshotPointer second = runToEnd();
  ASSERT_NE(second->system, first->system);
  EXPECT_EQ(placeOf(*second, "hinge 2"), placeOf(*first, "hinge 2"));
  EXPECT_EQ(second->readout.totals.work, first->readout.totals.work);
}

TEST_F(Tutorial, TheCranksLengthBecomesAParameterAndTheLinkageStaysClosed) {
  drawCrankRocker();
  clickAt(roundBearing(0.06, pi / 2));
  typeInto("length", "crank = 100 mm");
  clickTab("Parameters");
  auto& value = *find<QWidget>("parameter crank").findChildren<QLineEdit*>().at(1);
  for (const int millimetres : {50, 150}) {
    typeInto(value, QString("%1 mm").arg(millimetres));
    expectClosed(settle(), 1e-3 * millimetres);
  }
  EXPECT_EQ(find<QListWidget>("messages").count(), 0);
  picture("parameter");

  typeInto(value, "2 m");
  expectClosed(settle(), 0.15);
  std::string shown;
  for (const QLabel* label : find<QWidget>("parameters").findChildren<QLabel*>()) {
    shown += label->isVisible() ? label->text().toStdString() : "";
  }
  EXPECT_TRUE(mentions(shown, {"could no longer be closed"}));
  picture("refused");

  // The file holds the tie between the length and the hinges, and not only the window.
  ModelEdit edit(readModel(writeModel(document.model())));
  edit.assign("crank=120 mm");
  expectClosed(Simulation(compile(edit.result())).snapshot(), 0.12);
}

}  // namespace
}  // namespace pivotry::test
