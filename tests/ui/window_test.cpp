#include <QAction>
#include <QCheckBox>
#include <QDockWidget>
#include <QLabel>
#include <QLineEdit>
#include <QListWidget>
#include <QMessageBox>
#include <QPushButton>
#include <QSignalSpy>
#include <QTest>
#include <QToolButton>

#include "engine/io/files.h"
#include "engine/io/model_file.h"
#include "engine/system/compile.h"
#include "support/checks.h"
#include "ui/plain_text.h"
#include "ui/window_driver.h"

namespace pivotry::test {
namespace {

constexpr int windIndex = 2;

int countPureGreen(const QImage& image) {
  int count = 0;
  for (int y = 0; y < image.height(); ++y) {
    for (int x = 0; x < image.width(); ++x) {
      count += image.pixel(x, y) == qRgb(0, 255, 0) ? 1 : 0;
    }
  }
  return count;
}

std::function<void(QWidget&)> choose(QMessageBox::StandardButton button) {
  return [button](QWidget& dialog) {
    QTest::mouseClick(dynamic_cast<QMessageBox&>(dialog).button(button), Qt::LeftButton);
  };
}

TEST_F(Window, RunEditALoadChangeASettingExportAndCloseWhileRunning) {
  press(Qt::Key_Space);
  waitForMotion();

  selectInTree("wind");
  const double timeOfEdit = document.snapshot()->time;
  enter("loadVector", 0, "-3 kN/1000");
  waitUntil([&] { return document.snapshot()->readout.loads[windIndex].applied_W.x() == -3; });
  EXPECT_GE(document.snapshot()->time, timeOfEdit);
  EXPECT_TRUE(document.isRunning());
  press(Qt::Key_Z, Qt::ControlModifier);
  waitUntil([&] { return document.snapshot()->readout.loads[windIndex].applied_W.x() == 1.2; });
  press(Qt::Key_Y, Qt::ControlModifier);
  waitUntil([&] { return document.snapshot()->readout.loads[windIndex].applied_W.x() == -3; });

  openTab("Visualization");
  EXPECT_EQ(countPureGreen(viewport.grab().toImage()), 0);
  enter("loads.defaultColor", 0, "0, 1, 0, 1");
  waitUntil([&] { return countPureGreen(viewport.grab().toImage()) > 100; });

  const ScratchFolder folder;
  answerFileDialog(toQt(folder / "picture"));
  press(Qt::Key_E, Qt::ControlModifier);
  waitUntil([&] { return std::filesystem::exists(folder / "picture.png"); });
  const QImage picture(toQt(folder / "picture.png"));
  EXPECT_EQ(picture.size(), viewport.size());
  EXPECT_GT(countPureGreen(picture), 100);

  onNextDialog(choose(QMessageBox::Cancel));
  press(Qt::Key_Q, Qt::ControlModifier);
  EXPECT_TRUE(window.isVisible());
  waitForMotion();
  onNextDialog(choose(QMessageBox::Discard));
  press(Qt::Key_Q, Qt::ControlModifier);
  EXPECT_FALSE(window.isVisible());
  EXPECT_TRUE(document.isRunning());
}

TEST_F(Window, ShortcutsStepPauseAndReset) {
  press(Qt::Key_F10);
  press(Qt::Key_F10);
  waitUntil([&] { return viewport.frame()->time == 0.02; });
  click(find<QToolButton>("runButton"));
  waitForMotion();
  press(Qt::Key_Space);
  waitUntil([&] { return !document.isRunning(); });
  EXPECT_GT(document.snapshot()->time, 0.05);
  press(Qt::Key_R, Qt::ControlModifier);
  waitUntil([&] { return viewport.frame()->time == 0; });
  EXPECT_FALSE(document.isModified());
}

TEST_F(Window, ABadEntryIsExplainedAndLosesNothing) {
  selectInTree("wheel");
  const Model before = document.model();
  enter("density", 0, "5 mm");
  EXPECT_EQ(document.model().revision(), before.revision());
  std::string shown;
  for (const QLabel* label : find<QWidget>("inspector").findChildren<QLabel*>()) {
    shown += label->isVisible() ? label->text().toStdString() : "";
  }
  EXPECT_TRUE(mentions(shown, {"'wheel'", "a length", "kg/m^3"}));

  auto& field = find<QLineEdit>({}, &find<QWidget>("density"));
  EXPECT_EQ(field.text(), "5 mm");
  click(field);
  press(Qt::Key_Escape);
  EXPECT_EQ(field.text(), "2.7 g/cm^3");
}

TEST_F(Window, EveryItemHasAPageAndLoadsCanBeAddedAndDeleted) {
  for (const Item* item : document.model().items()) {
    document.select(item->id);
    EXPECT_EQ(find<QLineEdit>("name").text(), toQt(item->name));
  }
  selectInTree("slider");
  window.findChild<QAction*>("addForce")->trigger();
  click(find<QCheckBox>({}, &find<QWidget>("bodyFixed")), {8, 8});
  EXPECT_EQ(document.model().at("slider force").values.at("bodyFixed"), Value(true));
  press(Qt::Key_Delete);
  EXPECT_EQ(document.model().find("slider force"), nullptr);
}

TEST_F(Window, SettingsAreSearchedAndResetAndTheRenderThreadSwitchesWhileRunning) {
  press(Qt::Key_Space);
  openTab("Visualization");
  auto& panel = find<QWidget>("Visualization");
  QTest::keyClicks(&find<QLineEdit>("search", &panel), "thread");
  EXPECT_FALSE(panel.findChild<QWidget*>("loads.show")->isVisible());

  click(find<QCheckBox>({}, &find<QWidget>("general.useMultiThreadedRendering")), {8, 8});
  EXPECT_FALSE(viewport.hasRenderThread());
  waitForMotion();
  const ScratchFolder folder;
  answerFileDialog(toQt(folder / "picture.png"));
  press(Qt::Key_E, Qt::ControlModifier);
  waitUntil([&] { return std::filesystem::exists(folder / "picture.png"); });

  click(find<QToolButton>("reset general.useMultiThreadedRendering"));
  EXPECT_TRUE(viewport.hasRenderThread());
  waitForMotion();

  document.edit("hide", [](ModelEdit& edit) { edit.assign("grid.show=false"); });
  click(find<QPushButton>({}, &panel));
  EXPECT_TRUE(document.system().settings.view.showGrid);
}

TEST_F(Window, ARefusedSettingIsNotCarriedOverToTheNextModel) {
  openTab("Visualization");
  auto& field = find<QLineEdit>({}, &find<QWidget>("loads.defaultSize"));
  const QString before = field.text();
  enter("loads.defaultSize", 0, "-2");
  const auto showsError = [this] {
    return std::ranges::any_of(window.findChildren<QLabel*>(), [](const QLabel* label) {
      return label->isVisible() && label->property("role") == "error";
    });
  };
  ASSERT_TRUE(showsError());

  document.replace(compile(document.model()), "other", {});
  waitUntil([&] { return !showsError(); });
  EXPECT_EQ(field.text(), before);
}

TEST_F(Window, TheOverlayTogglesArrowsAndTheMouseMovesTheCamera) {
  const PixelRectangle overlay = viewport.frame()->overlay;
  const CameraSettings before = viewport.camera().settings();
  click(viewport, QPointF(overlay.left + 30, overlay.bottom - 20).toPoint());
  waitUntil([&] { return !document.system().settings.view.loads.show; });

  const auto drag = [&](Qt::MouseButton button) {
    // On a post of the frame. A drag on a body that can move would pose it.
    const QPoint fixedPart(viewport.width() - 100, viewport.height() - 100);
    QTest::mousePress(&viewport, button, {}, fixedPart);
    QTest::mouseMove(&viewport, fixedPart + QPoint(50, 30));
    QTest::mouseRelease(&viewport, button, {}, fixedPart + QPoint(50, 30));
  };
  drag(Qt::LeftButton);
  EXPECT_LT(viewport.camera().settings().azimuth, before.azimuth);
  EXPECT_GT(viewport.camera().settings().elevation, before.elevation);
  EXPECT_EQ(viewport.camera().settings().target, before.target);
  drag(Qt::RightButton);
  EXPECT_LT(viewport.camera().settings().target[0], before.target[0]);
  press(Qt::Key_1);
  press(Qt::Key_5);
  EXPECT_EQ(viewport.camera().settings().azimuth, 0);
  EXPECT_TRUE(viewport.camera().isOrthographic());
}

TEST_F(Window, SavesAndReopensAndABadFileLeavesTheModelOpen) {
  const ScratchFolder folder;
  openTab("Parameters");
  enter("parameter crank", 1, "7 cm");
  press(Qt::Key_7);
  answerFileDialog(toQt(folder / "mine"));
  press(Qt::Key_S, Qt::ControlModifier);
  EXPECT_FALSE(document.isModified());

  window.findChild<QAction*>("example four-bar")->trigger();
  waitUntil([&] { return document.isRunning(); });
  EXPECT_EQ(find<QToolButton>("mobility").text(), "1 degree of freedom, 3 redundant constraints");

  writeFile(folder / "bad.pivotry", R"({"format": 1, "itemz": []})");
  std::string complaint;
  onNextDialog([&](QWidget& dialog) {
    dialog.findChild<QLineEdit*>("fileNameEdit")->setText(toQt(folder / "bad.pivotry"));
    QTest::keyClick(&dialog, Qt::Key_Return);
    onNextDialog([&](QWidget& box) {
      complaint = dynamic_cast<QMessageBox&>(box).text().toStdString();
      choose(QMessageBox::Ok)(box);
    });
  });
  press(Qt::Key_O, Qt::ControlModifier);
  waitUntil([&] { return !complaint.empty(); });
  EXPECT_TRUE(mentions(complaint, {"bad.pivotry", "Did you mean 'items'?"}));
  EXPECT_EQ(document.title(), "Four bar");

  answerFileDialog(toQt(folder / "mine.pivotry"));
  press(Qt::Key_O, Qt::ControlModifier);
  waitUntil([&] { return document.title() == "mine.pivotry"; });
  EXPECT_EQ(document.model().parameters().at(1).value, Scalar("7 cm"));
  EXPECT_DOUBLE_EQ(viewport.camera().settings().elevation, std::numbers::pi / 2);
}

TEST_F(Window, AFloatingPanelGetsItsTitleBarAndComesToRest) {
  auto& inspector = find<QDockWidget>("Inspector");
  waitUntil([&] { return inspector.titleBarWidget() != nullptr; });
  const QSignalSpy changes(&window, &MainWindow::docksChanged);
  inspector.setFloating(true);
  // Each change is answered by a queued call, so the changes have ended once a pass adds none.
  qsizetype seen = -1;
  for (int pass = 0; pass < 6 && seen != changes.count(); ++pass) {
    seen = changes.count();
    QCoreApplication::sendPostedEvents();
  }
  ASSERT_EQ(changes.count(), seen);
  EXPECT_EQ(inspector.titleBarWidget(), nullptr);
}

}  // namespace
}  // namespace pivotry::test
