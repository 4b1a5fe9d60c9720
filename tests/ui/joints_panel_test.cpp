#include <QComboBox>
#include <QLabel>
#include <QLineEdit>
#include <QListWidget>
#include <QSlider>
#include <QTest>
#include <QTreeWidget>
#include <numbers>

#include "engine/model/value_text.h"
#include "support/joints.h"
#include "ui/window_driver.h"

namespace pivotry::test {
namespace {

using std::numbers::pi;

class JointsInTheWindow : public Window {
 protected:
  JointsInTheWindow() {
    JointBench bench;
    bench.arm({{"control", "position"},
               {"target", "10 deg"},
               {"maxEffort", 20},
               {"limits", {"-30 deg", "60 deg"}}});
    bench.wheel("ball", {}, 1, "JointSpherical");
    document.replace(bench.compiled(), "Arm", {});
    waitUntil([this] { return find<QSlider>("joint 0").maximum() == 600; });
  }

  double angle() const {
    const Snapshot& snapshot = *document.snapshot();
    return snapshot.system->joints[0].coordinates(snapshot.readout.kinematics)[0];
  }

  std::string stored(const char* parameter) const {
    const Record& values = document.model().at("joint").values;
    return formatValue(values.table()[values.rowOf(parameter)], values.at(parameter));
  }

  // From wherever the handle is to beyond one end, in several moves.
  static void dragToEnd(QSlider& slider, int side) {
    const int from = 7 + (slider.width() - 14) * (slider.value() - slider.minimum()) /
                             (slider.maximum() - slider.minimum());
    QPoint place(from, slider.height() / 2);
    QTest::mousePress(&slider, Qt::LeftButton, {}, place);
    for (int move = 0; move < 5; ++move) {
      place.rx() += side * slider.width() / 5;
      QTest::mouseMove(&slider, place);
      QTest::qWait(30);
    }
    QTest::mouseRelease(&slider, Qt::LeftButton, {}, place);
  }

  void choose(const QString& parameter, const QString& choice) {
    auto& list = find<QComboBox>({}, &find<QWidget>(parameter));
    list.setCurrentText(choice);
    Q_EMIT list.textActivated(choice);
  }

  bool isShown(const QString& parameter) {
    const QList<QWidget*> fields = find<QWidget>("inspector").findChildren<QWidget*>(parameter);
    return std::ranges::any_of(fields, &QWidget::isVisible);
  }
};

TEST_F(JointsInTheWindow, ANewSliderIsGreyUntilTheFirstSnapshotGivesItsScale) {
  JointBench bench;
  bench.wheel("wheel", {{"coordinate", "20 deg"}});
  document.replace(bench.compiled(), "Wheel", {});
  const auto& slider = find<QSlider>("wheel 0");
  EXPECT_FALSE(slider.isEnabled());

  waitUntil([this] { return document.isCurrent(*document.snapshot()); });
  EXPECT_TRUE(slider.isEnabled());
  EXPECT_EQ(slider.value(), 200);
}

TEST_F(JointsInTheWindow, ASliderPosesWhenStoppedAndMovesTheTargetWhenRunning) {
  dragToEnd(find<QSlider>("joint 0"), 1);
  waitUntil([&] { return std::abs(angle() - pi / 3) < 1e-9; });
  EXPECT_EQ(stored("coordinate"), "60 deg");
  EXPECT_EQ(document.snapshot()->time, 0);
  press(Qt::Key_Z, Qt::ControlModifier);
  EXPECT_FALSE(document.history().canUndo());

  press(Qt::Key_Space);
  waitUntil([&] { return !find<QSlider>("ball 0").isEnabled(); });
  dragToEnd(find<QSlider>("joint 0"), -1);
  waitUntil([&] { return std::abs(angle() + pi / 6) < 1e-6; });
  EXPECT_EQ(stored("target"), "-30 deg");
  EXPECT_EQ(stored("coordinate"), "");
}

TEST_F(JointsInTheWindow, ASliderReplacesATargetThatHasNoValue) {
  ASSERT_TRUE(document.edit("divide by zero", [this](ModelEdit& edit) {
    edit.set(document.model().at("joint").id, "control", "motion");
    edit.set(document.model().at("joint").id, "target", "1/0");
  }));
  waitUntil([this] { return document.snapshot()->status == RunStatus::Failed; });
  QTest::qWait(200);  // The sliders follow at their own pace.

  dragToEnd(find<QSlider>("joint 0"), 1);
  waitUntil([this] { return document.snapshot()->status != RunStatus::Failed; });
  EXPECT_NEAR(angle(), pi / 3, 1e-9);
}

TEST_F(JointsInTheWindow, SlidersFollowAPullAndInstantsFromBeforeAnEdit) {
  JointBench bench;
  bench.wheel("wheel", {{"coordinate", "20 deg"}}, 0.1);
  bench.assign("timeIntegration.endTime=20");
  document.replace(bench.compiled(), "Wheel", {});
  const auto& slider = find<QSlider>("wheel 0");
  waitUntil([&] { return slider.value() == 200; });  // In tenths of a degree.
  document.solver().runTo(1);
  waitUntil([&] { return document.snapshot()->time == 1; });

  document.solver().pull(Pull{bench.result().at("wheel body").id, {1, 0, 0}, {0, 1, 0}, 10});
  document.solver().runTo(10);
  waitUntil([&] { return document.snapshot()->time == 10 && slider.value() == 900; });

  document.edit("add a wheel", [&](ModelEdit& edit) {
    const ItemId body =
        createRigidBody(edit, "late body", {{}, {{"mass", 1}, {"inertia", {1, 1, 1}}}});
    createJoint(edit, "JointRevolute", "late", {bench.ground, body}, {});
  });
  waitUntil([&] { return document.isCurrent(*document.snapshot()); });
  document.timeline().seek(0.5);
  waitUntil([&] { return slider.value() == 200; });
  EXPECT_FALSE(find<QSlider>("late 0").isEnabled());
  document.timeline().goLive();
  waitUntil([&] { return slider.value() == 900; });
  EXPECT_TRUE(find<QSlider>("late 0").isEnabled());
}

// A parallelogram, whose rocker stops its crank at 20°.
TEST_F(JointsInTheWindow, AHandleThatItsJointCannotFollowComesBack) {
  JointBench bench;
  bench.fourBar({0, 1, 0}, {2, 1, 0}, {2, 0, 0});
  bench.change("D", {{"limits", {"-20 deg", "20 deg"}}});
  document.replace(bench.compiled(), "Parallelogram", {});
  waitUntil([this] { return window.findChild<QSlider*>("D 0")->maximum() == 2000; });
  auto& crank = find<QSlider>("A 0");
  for (int drag = 0; drag < 2; ++drag) {
    dragToEnd(crank, 1);
    waitUntil([&] { return crank.value() == 200; });  // In tenths of a degree.
  }
  EXPECT_EQ(find<QListWidget>("messages").count(), 0);
}

TEST_F(JointsInTheWindow, AWarningReplacesItsLikeFromBeforeAnEdit) {
  const auto& messages = find<QListWidget>("messages");
  selectInTree("joint");
  for (const QString coordinate : {"2.5", "3.5"}) {
    enter("coordinate", 0, coordinate + " rad");
    waitUntil([&] { return !messages.findItems(coordinate, Qt::MatchContains).empty(); });
  }
  EXPECT_EQ(messages.count(), 1);

  for (const char* text : {"it fights 'a1' at t = 1 s.", "it fights 'a1' at t = 2 s."}) {
    document.report({Severity::Warning, "joint", text});
  }
  enter("coordinate", 0, "0");
  document.report({Severity::Warning, "joint", "it fights 'a2' at t = 1 s."});
  EXPECT_EQ(messages.count(), 4);
}

TEST_F(JointsInTheWindow, TheInspectorShowsWhatAppliesAndTheTreeWhatIsWrong) {
  selectInTree("joint");
  EXPECT_TRUE(isShown("pid") && isShown("maxEffort") && isShown("limits"));
  EXPECT_FALSE(isShown("lock") || isShown("stiffness") || isShown("master"));

  choose("control", "velocity");  // An angle is no speed.
  EXPECT_EQ(stored("target"), "");
  EXPECT_TRUE(isShown("lock") && !isShown("pid"));
  enter("maxEffort", 0, "");
  EXPECT_EQ(stored("maxEffort"), "");

  choose("mode", "dependent");
  EXPECT_TRUE(isShown("master"));
  EXPECT_FALSE(isShown("control") || isShown("target") || isShown("limits") || isShown("friction"));
  const QTreeWidgetItem* row = find<QTreeWidget>().findItems("joint", Qt::MatchRecursive).at(0);
  waitUntil([&] { return row->toolTip(0).contains("no master"); });
  choose("mode", "passive");
  waitUntil([&] { return row->toolTip(0) == "Revolute joint"; });

  selectInTree("ball");
  EXPECT_TRUE(isShown("mode") && isShown("coordinate") && !isShown("control"));
}

TEST_F(JointsInTheWindow, LimitsAreTypedAndClearedAsAPair) {
  const auto isRefused = [this] {
    return std::ranges::any_of(window.findChildren<QLabel*>(), [](const QLabel* label) {
      return label->isVisible() && label->text().contains("must be 2 numbers");
    });
  };
  selectInTree("joint");
  enter("limits", 0, "");
  EXPECT_TRUE(find<QWidget>("limits").findChildren<QLineEdit*>().at(1)->hasFocus());
  EXPECT_FALSE(isRefused());
  press(Qt::Key_Backspace);
  press(Qt::Key_Return);
  EXPECT_EQ(stored("limits"), "");

  enter("limits", 0, "-1");
  EXPECT_FALSE(isRefused());
  press(Qt::Key_Return);  // The maximum is left empty.
  EXPECT_TRUE(isRefused());
  enter("limits", 1, "2");
  EXPECT_EQ(stored("limits"), "-1 deg, 2 deg");
  EXPECT_FALSE(isRefused());
}

}  // namespace
}  // namespace pivotry::test
