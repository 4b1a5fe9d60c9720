#include <QApplication>
#include <QClipboard>
#include <QComboBox>
#include <QImage>
#include <QLabel>
#include <QLineEdit>
#include <QMenu>
#include <QProgressDialog>
#include <QPushButton>
#include <QSpinBox>
#include <QSvgRenderer>
#include <QTest>
#include <QToolButton>

#include "engine/record/recording.h"
#include "render/scene/arrows.h"
#include "support/models.h"
#include "ui/plain_text.h"
#include "ui/plots/plot_view.h"
#include "ui/plots/plots.h"
#include "ui/results_driver.h"
#include "ui/timeline/scrubber.h"

namespace pivotry::test {
namespace {

// A unit mass that a force of 0.5 N pushes along x from rest, for a second.
class Replay : public Results {
 protected:
  Replay() {
    bench.add("ShapeSphere", "shape", {{"body", ball}, {"radius", 0.08}});
    for (const char* assignment :
         {"timeIntegration.simulateInRealtime=false", "timeIntegration.stepSize=auto",
          "camera.azimuth=0", "camera.elevation=0", "camera.distance=2.5"}) {
      bench.assign(assignment);
    }
  }

  void scrubTo(double time) {
    auto& scrubber = dynamic_cast<Scrubber&>(find<QWidget>("scrubber"));
    real::click(scrubber.mapToGlobal(QPoint(qRound(scrubber.xOf(time)), scrubber.height() / 2)));
    waitForFrameAt(time);
  }

  PlotView& plotView() { return dynamic_cast<PlotView&>(*window.findChild<QWidget*>("plotView")); }

  QPoint inPlot(double x, double y) {
    return plotView().mapToGlobal(plotView().figure().panes.at(0).pixelOf(x, y).toPoint());
  }

  void plot(const QString& item, QStringList path) {
    rightClickInTree(item);
    path.prepend("Plot");
    choose(path);
    QTest::qWait(100);  // The panel grows.
    waitUntil([&] {
      const std::vector<PaneFigure>& panes = plotView().figure().panes;
      return !panes.empty() && !panes.back().lines.empty() &&
             panes.back().frame.bottom() > plotView().height() - 40;
    });
  }

  Timeline& timeline = document.timeline();
  Workbench bench;
  ItemId ball = bench.point("ball", 1, Vec3::Zero());
  ItemId force = createForce(bench, "force", {ball}, {{"loadVector", {0.5, 0, 0}}});
};

TEST_F(Replay, L2ScrubbingShowsTheArrowsOfTheirInstants) {
  bench.set(force, "loadVectorUserFunction", "10*cos(2*pi*t), 0, 0");
  bench.assign("loads.fixedLoadSize=false");
  bench.assign("loads.loadSizeFactor=0.025");
  open(bench.result());
  runToEnd();
  for (const auto& [time, length] : {std::pair(0.5, -0.25), {0.0, 0.25}, {0.25, 0.0}}) {
    scrubTo(time);
    const ExportJob shown = viewport.capture();
    const LoadArrow arrow = loadArrows(*shown.snapshot, shown.view.settings).at(0);
    EXPECT_TRUE(isNear(arrow.tip_W - arrow.tail_W, {length, 0, 0}, 1e-12));
  }
  real::key("alt+Right", 2);
  waitForFrameAt(0.27);
  real::key("Left");
  waitForFrameAt(0.26);
  clickOn(find<QToolButton>("liveButton"));
  waitForFrameAt(1);
}

TEST_F(Replay, ItLoopsThroughARangeWhileTheSolverGoesOn) {
  bench.assign("timeIntegration.simulateInRealtime=true");
  bench.assign("timeIntegration.runUntilStopped=true");
  open(bench.result());
  real::key("space");
  waitUntil([&] { return timeline.recording()->span().to > 0.3; });
  timeline.setRange(TimeRange{0.1, 0.2});
  real::click(real::centreOf(find<QToolButton>("loopButton")));
  real::key("shift+space");
  const double solved = timeline.live()->time;
  double last = 0;
  int laps = 0;
  waitUntil([&] {
    EXPECT_NEAR(timeline.time(), 0.15, 0.05 + 1e-12);
    laps += std::exchange(last, timeline.time()) > timeline.time() ? 1 : 0;
    return laps >= 3 && timeline.live()->time > solved + 0.2;
  });
  EXPECT_TRUE(document.isRunning());
  real::key("alt+End");
  waitUntil([&] { return viewport.frame()->time > solved; });
}

TEST_F(Replay, AnEditOfLooksStaysInItAndOneOfTheMotionGoesOnFromThereBesideAGhost) {
  open(bench.result());
  runToEnd();
  plot("ball", {"Position", "x"});
  scrubTo(0.5);
  document.edit("colour", [&](ModelEdit& edit) { edit.set(ball, "color", {1, 0, 0, 1}); });
  EXPECT_TRUE(settle().isReplay);

  clickInTree("force");
  typeInto("loadVector", "-2");
  waitUntil([&] { return !timeline.isReplaying(); });
  EXPECT_EQ(document.snapshot()->time, 0.5);
  runToEnd();
  EXPECT_NEAR(document.snapshot()->X_WN[1].position.x(), 0.0625 + 0.125 - 0.25, 1e-9);
  waitUntil([&] { return plotView().figure().panes.at(0).lines.size() == 2; });
  const PaneFigure pane = plotView().figure().panes[0];
  EXPECT_TRUE(pane.lines[0].isGhost);
  EXPECT_NEAR(pane.valuesAt(pane.lines[0].paths.at(0).back()).y(), 0.25, 1e-9);
  picture("ghost");

  // The ghost's ball is where the first run ended.
  const auto colorAtGhost = [&] {
    const QPoint pixel = viewport.mapFromGlobal(onScreen({0.25, 0.04, 0}));
    const Image& image = viewport.frame()->image;
    return image.rgba.at(4 * (static_cast<std::size_t>(pixel.y()) * image.width + pixel.x()) + 1);
  };
  waitForFrameAt(1);
  const int withGhost = colorAtGhost();
  clickOn(find<QToolButton>("forgetGhostButton"));
  waitUntil([&] { return colorAtGhost() > withGhost + 10; });
}

TEST_F(Replay, DraggingABodyInItSetsTheStartAsItDoesWhenPaused) {
  open(bench.result());
  runToEnd();
  scrubTo(0.6);
  dragAlong({{0.09, 0, 0}, {0.09, 0.1, 0}, {0.09, 0.3, 0}});
  EXPECT_EQ(settle().time, 0);
  EXPECT_NEAR(settle().X_WN[1].position.y(), 0.3, 0.01);
}

TEST_F(Replay, ABodyIsPulledWithTheMouseDuringARunAndThatIsNoEdit) {
  bench.set(force, "loadVector", {0, 0, 0});
  bench.assign("timeIntegration.simulateInRealtime=true");
  bench.assign("timeIntegration.runUntilStopped=true");
  open(bench.result());
  real::key("space");
  waitForMotion();
  const Vec3 target(0.4, 0.2, 0);
  real::moveTo(onScreen({0, 0, 0}));
  real::buttonDown();
  real::moveTo(onScreen(target / 2));
  real::moveTo(onScreen(target));
  waitUntil([&] {
    const NodeMotion& node = document.snapshot()->readout.kinematics.nodes[1];
    return (node.p_WC - target).norm() < 0.005 && node.v_WC.norm() < 0.01;
  });
  picture("pull");
  real::buttonUp();
  EXPECT_NEAR(settle().readout.totals.energyError, 0, 1e-4);
  EXPECT_FALSE(document.history().canUndo());
}

TEST_F(Replay, APlotsCursorRangeAndZoomFollowTheMouse) {
  open(bench.result());
  runToEnd();
  plot("ball", {"Velocity", "x"});
  real::click(inPlot(0.4, 0.1));
  waitForFrameAt(0.4);

  real::keyDown("shift");
  real::drag(inPlot(0.2, 0.1), inPlot(0.8, 0.1));
  real::keyUp("shift");
  const QString speed = "ball: velocity x [m/s]";
  waitUntil([&] { return cellOf("curves", speed, "Maximum").text == "0.4000"; });
  EXPECT_EQ(cellOf("curves", speed, "Minimum").text, "0.1000");
  EXPECT_EQ(cellOf("curves", speed, "Mean").text, "0.2500");
  EXPECT_EQ(cellOf("curves", speed, "Now").text, "0.2000");

  real::click(inPlot(0.5, 0.1), 4);
  waitUntil([&] { return plotView().figure().times.length() < 1; });
  EXPECT_NEAR(plotView().figure().times.length(), 1 / 1.3, 1e-9);
  clickOn(find<QToolButton>("fitPlots"));
  waitUntil([&] { return plotView().figure().times.length() == 1; });
}

TEST_F(Replay, OneCurveIsPlottedAgainstAnotherAndExported) {
  open(bench.result());
  runToEnd();
  plot("ball", {"Velocity", "x"});
  plot("ball", {"Position", "x"});
  waitUntil([&] { return plotView().figure().panes.size() == 2; });
  picture("panes");
  clickCell("curves", "ball: position x", "Now", 3);
  waitUntil([] { return QApplication::activePopupWidget() != nullptr; });
  choose({"Use as the x Axis Of", "ball: velocity x"});
  waitUntil([&] { return plotView().figure().panes.size() == 1; });
  const PaneFigure pane = plotView().figure().panes[0];
  for (const QPointF& pixel : pane.lines.at(0).paths.at(0)) {
    const QPointF point = pane.valuesAt(pixel);
    EXPECT_NEAR(point.y() * point.y(), point.x(), 1e-9);
  }
  real::click(inPlot(0.09, 0.3));
  waitForFrameAt(0.6);

  const QList<QAction*> formats = find<QToolButton>("exportPlots").menu()->actions();
  willSaveAs("plot.png");
  formats.at(1)->trigger();
  waitForMessage("plot.png");
  EXPECT_EQ(QImage(toQt(folder / "plot.png")).size(), QSize(1920, 1080));
  willSaveAs("plot.svg");
  formats.at(2)->trigger();
  waitForMessage("plot.svg");
  EXPECT_TRUE(QSvgRenderer(toQt(folder / "plot.svg")).isValid());
  EXPECT_TRUE(mentions(textOf(folder / "plot.svg"), {"ball: position x [m]", "<polyline"}));
}

TEST_F(Replay, ItSaysWhenItThinsOutAndATimeThatIsNoneStaysInItsField) {
  bench.assign("solutionSettings.recordingLimit=1");
  bench.assign("solutionSettings.sensorsWritePeriod=0.001");
  open(bench.result());
  runToEnd();
  waitForMessage("one output time in 2");
  EXPECT_TRUE(find<QLabel>("thinning").text().startsWith("1 in "));
  typeInto(find<QLineEdit>("time"), "soon");
  EXPECT_EQ(find<QLineEdit>("time").text(), "soon");
  typeInto(find<QLineEdit>("time"), "1.5");
  waitForFrameAt(1.5);
  EXPECT_NEAR(viewport.capture().snapshot->X_WN[1].position.x(), 0.5625, 1e-9);
}

TEST_F(Replay, ARefusedTimeGivesWayOnceItIsLeftAndTheTimeMovesOn) {
  open(bench.result());
  runToEnd();
  typeInto(find<QLineEdit>("time"), "soon");
  scrubTo(0.5);
  EXPECT_NEAR(find<QLineEdit>("time").text().toDouble(), 0.5, 0.02);
}

TEST_F(Replay, APictureOfARunThatWasEditedReopensInItsPose) {
  open(bench.result());
  runToEnd();
  scrubTo(0.5);
  document.edit("turn", [&](ModelEdit& edit) { edit.set(force, "loadVector", {0, 2, 0}); });
  waitUntil([&] { return !timeline.isReplaying(); });
  runToEnd();
  ExportJob job = viewport.capture();
  job.path = folder / "edited.png";
  job.carriedModel = document.model();
  viewport.exportPicture(job);
  waitForMessage("edited.png");

  window.files().open(toQt(job.path));
  waitUntil([&] {
    return document.title() == "edited.png" && settle().time == 1 && !document.isRunning();
  });
  EXPECT_TRUE(isNear(document.snapshot()->X_WN[1].position, {0.1875, 0.25, 0}, 1e-9));
  waitForMessage("changed on the way");
}

TEST_F(Replay, APictureIsCopiedAndAVideoIsCancelledWithoutAFile) {
  open(bench.result());
  runToEnd();
  real::key("ctrl+shift+c");
  waitForMessage("Copied a picture");
  EXPECT_EQ(QApplication::clipboard()->image().size(), viewport.size());

  timeline.setSpeed(0.001);
  onNextDialog([&](QWidget& dialog) {
    EXPECT_TRUE(dialog.findChild<QLabel*>("remark")->text().startsWith("30000 frames"));
    auto& end = *dialog.findChild<QLineEdit*>("to");
    end.selectAll();
    QTest::keyClicks(&end, "1/2");
    Q_EMIT end.editingFinished();
    EXPECT_EQ(end.text(), "0.500");
    EXPECT_TRUE(dialog.findChild<QLabel*>("remark")->text().startsWith("15000 frames"));
    picture("video", &dialog);
    willSaveAs("long.mp4");
    dialog.findChild<QPushButton*>("exportButton")->click();
  });
  real::key("ctrl+shift+p");
  waitUntil(
      [&] { return qobject_cast<QProgressDialog*>(QApplication::activeModalWidget()) != nullptr; });
  real::click(real::centreOf(*QApplication::activeModalWidget()->findChild<QPushButton*>()));
  waitForMessage("cancelled");
  EXPECT_TRUE(std::filesystem::is_empty(folder / ""));
}

}  // namespace
}  // namespace pivotry::test
