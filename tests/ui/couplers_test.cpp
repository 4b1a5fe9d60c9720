#include <QComboBox>
#include <QLabel>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QSlider>
#include <QTest>
#include <QToolButton>
#include <QTreeWidget>

#include "engine/io/files.h"
#include "engine/io/model_file.h"
#include "engine/model/subroutine.h"
#include "engine/model/value_text.h"
#include "support/joints.h"
#include "ui/plain_text.h"
#include "ui/script_driver.h"

namespace pivotry::test {
namespace {

// Two wheels and a sleeve. The first wheel stands at 0.2 rad.
void addWheels(JointBench& bench) {
  bench.wheel("first", {{"coordinate", 0.2}});
  const ItemId body = createRigidBody(bench, "second body", {{{"referencePosition", {0.3, 0, 0}}}});
  bench.hinge("second", bench.ground, body, {0.3, 0, 0});
  bench.wheel("sleeve", {}, 1, "JointCylindrical");
  bench.wheel("ball", {}, 1, "JointSpherical");
}

class CouplersInTheWindow : public ScriptedWindow {
 protected:
  CouplersInTheWindow() {
    JointBench bench;
    addWheels(bench);
    document.replace(bench.compiled(), "Wheels", {});
    settle();
  }

  void settle() {
    waitUntil([this] { return document.isCurrent(*document.snapshot()); });
    QTest::qWait(1);
  }

  void trigger(const QString& command) {
    window.findChild<QAction*>(command)->trigger();
    settle();
  }

  double angleOf(int joint) const {
    const Snapshot& snapshot = *document.snapshot();
    return snapshot.system->joints[joint].coordinates(snapshot.readout.kinematics)[0];
  }

  const Record& values() const { return document.model().items(Category::Coupler).at(0)->values; }

  std::string stored(const char* parameter) const {
    return formatValue(values().table()[values().rowOf(parameter)], values().at(parameter));
  }

  // Returns what the list offered.
  QStringList choose(const QString& parameter, const QString& choice) {
    auto& list = find<QComboBox>({}, &find<QWidget>(parameter));
    list.showPopup();
    list.hidePopup();
    QStringList offered;
    for (int index = 0; index < list.count(); ++index) {
      offered.append(list.itemText(index));
    }
    Q_EMIT list.textActivated(choice);
    settle();
    return offered;
  }

  bool isShown(const QString& name) {
    const QList<QWidget*> fields = find<QWidget>("inspector").findChildren<QWidget*>(name);
    return std::ranges::any_of(fields, &QWidget::isVisible);
  }

  std::string inspectorText() {
    QString text;
    for (const QLabel* label : find<QWidget>("inspector").findChildren<QLabel*>()) {
      text += label->isVisible() ? label->text() + "\n" : QString();
    }
    return text.toStdString();
  }

  // A file whose law is q2 = 3 q1. Loading it leaves a witness.
  void writeRoutines(const std::string& name) {
    writeFile(folder / name, "open('" + (folder / "witness").string() +
                                 "', 'w').close()\n"
                                 "def COUSUB(id, time, par, npar, disp, ndisp, iflag):\n"
                                 "    return disp[1] - 3 * disp[0]\n");
  }

  bool hasRun() const { return std::filesystem::exists(folder / "witness"); }

  // The first wheel is held, so a law that is in force takes the second to 0.6 rad.
  void saveModelWithRoutines(bool hasPythonToo = false) {
    writeRoutines("law.py");
    JointBench bench;
    addWheels(bench);
    bench.change("first", {{"mode", "passive"}});
    bench.add(
        "Coupler", "tie",
        {{"form", "subroutine"}, {"joint1", "first"}, {"joint2", "second"}, {"subroutine", "law"}});
    if (hasPythonToo) {
      createForce(bench, "wind", {bench.idOf("ball body")},
                  {{"loadVectorUserFunction", unloadedCode("gust")}});
      bench.setCode("def gust(mbs, t, load): return load\n");
    }
    saveModel(bench.result(), folder / "model.pivotry");
  }

  // Returns all the text that the question had.
  std::string openAndAnswer(bool trusts) {
    QString shown;
    onNextDialog([&](QWidget& dialog) {
      for (const QPlainTextEdit* view : dialog.findChildren<QPlainTextEdit*>()) {
        shown += view->toPlainText();
      }
      if (trusts) {
        click(*dialog.findChild<QPushButton*>("trust"));
      } else {
        QTest::keyClick(&dialog, Qt::Key_Return);
      }
    });
    window.files().open(toQt(folder / "model.pivotry"));
    waitUntil([&] { return !shown.isEmpty(); });
    settle();
    return shown.toStdString();
  }

  void waitForTheLaw() {
    waitUntil([this] { return std::abs(angleOf(1) - 0.6) < 1e-8; });
  }
};

TEST_F(CouplersInTheWindow, APresetIsOneStepAndItsJointsFollowASlider) {
  selectInTree("first");
  trigger("addGear");
  EXPECT_EQ(document.model().at(document.selection()).name, "gear");
  EXPECT_EQ(find<QTreeWidget>().currentItem()->parent()->text(0), "Couplers");
  EXPECT_NEAR(angleOf(1), 0, 1e-12);

  QTest::keyClick(&find<QSlider>("first 0"), Qt::Key_PageUp);
  waitUntil([&] { return angleOf(0) > 0.3; });
  EXPECT_NEAR(angleOf(1), -(angleOf(0) - 0.2) / 2, 1e-8);

  trigger("undo");
  trigger("undo");
  EXPECT_TRUE(document.model().items(Category::Coupler).empty());
  EXPECT_FALSE(document.isModified());
}

TEST_F(CouplersInTheWindow, SpacePausesARunThatBeganWithTheFocusOnASlider) {
  trigger("addGear");
  find<QSlider>("second 0").setFocus();
  press(Qt::Key_Space);
  waitUntil([&] { return !find<QSlider>("second 0").isEnabled(); });
  press(Qt::Key_Space);
  EXPECT_EQ(find<QLineEdit>("name").text(), "gear");
  waitUntil([&] { return !document.isRunning(); });
}

TEST_F(CouplersInTheWindow, EveryEntryOfTheMenuGivesAModelThatAssembles) {
  for (const char* command :
       {"addGear", "addBelt", "addRack", "addDifferential", "addCam", "addLinear", "addRatio",
        "addExpression", "addSubroutine", "addSpline"}) {
    trigger(command);
    EXPECT_EQ(document.model().items(Category::Coupler).size(), 1) << command;
    EXPECT_NE(document.snapshot()->status, RunStatus::Failed) << command;
    EXPECT_EQ(isShown("curve"), command == QString("addCam") || command == QString("addSpline"));
    trigger("undo");
  }
  document.replace(Workbench().compiled(), "Empty", {});
  trigger("addDifferential");
  EXPECT_TRUE(mentions(messagesText(), {"needs three joints that turn"}));
}

TEST_F(CouplersInTheWindow, TheInspectorOffersWhatFitsAndShowsTheEfforts) {
  document.edit("load", [this](ModelEdit& edit) {
    createTorque(edit, "drive", {document.model().at("first body").id},
                 {{"loadVector", {0, 0, 2}}});
  });
  trigger("addGear");
  EXPECT_TRUE(isShown("scales"));
  EXPECT_FALSE(isShown("phi") || isShown("par") || isShown("freedom2"));

  // The second wheel's 0.01 kg m² weigh as much as the first's 1, so half the torque goes on.
  enter("scales", 0, "USER(10., -1D0)");
  waitUntil([&] { return mentions(inspectorText(), {"-1.000 N·m", "0.100 N·m"}); });
  enter("scales", 0, "1, 2, 3");
  EXPECT_TRUE(mentions(inspectorText(), {"2 joints and 3 scales"}));
  enter("scales", 0, "1, 2");

  EXPECT_EQ(choose("joint3", "sleeve"), QStringList({"(none)", "first", "second", "sleeve"}));
  EXPECT_EQ(stored("freedom3"), "R");
  EXPECT_TRUE(isShown("freedom3"));
  choose("joint3", "(none)");
  EXPECT_EQ(stored("scales"), "1, 2");

  choose("form", "subroutine");
  EXPECT_FALSE(isShown("scales"));
  enter("cousubName", 0, "gear law");
  EXPECT_EQ(stored("cousubName"), "gear law");
}

TEST_F(CouplersInTheWindow, AFileRunsOnlyAfterAYesWhichIsNoEdit) {
  saveModelWithRoutines();
  EXPECT_TRUE(mentions(openAndAnswer(false), {folder / "law.py", "disp[1] - 3 * disp[0]"}));
  selectInTree("tie");
  enter("subroutine", 0, "law");
  enter("par", 0, "4");
  trigger("undo");
  EXPECT_TRUE(mentions(inspectorText(), {"Not trusted"}));
  EXPECT_FALSE(hasRun());

  onNextDialog([](QWidget& dialog) { click(*dialog.findChild<QPushButton*>("trust")); });
  trigger("trustCode");
  waitForTheLaw();
  EXPECT_FALSE(document.isModified());
  EXPECT_FALSE(document.history().canUndo());
  trigger("redo");
  EXPECT_EQ(stored("par"), "4");
  EXPECT_FALSE(hasUnloadedCode(document.model()));
}

TEST_F(CouplersInTheWindow, OneYesCoversFilesAndPythonCode) {
  saveModelWithRoutines(true);
  EXPECT_TRUE(mentions(openAndAnswer(true), {"law.py", "def gust("}));
  waitUntil([&] { return !hasUnloadedCode(document.model()); });
  waitForTheLaw();
  EXPECT_FALSE(document.isModified());
}

TEST_F(CouplersInTheWindow, AYesDoesNotPassToAModelThatComesWhileTheQuestionIsOpen) {
  saveModelWithRoutines();
  const auto open = [this] {
    document.replace(compile(loadModel(folder / "model.pivotry")), "", {});
  };
  open();
  onNextDialog([&](QWidget& dialog) {
    open();
    click(*dialog.findChild<QPushButton*>("trust"));
  });
  trigger("trustCode");
  EXPECT_TRUE(hasUnloadedCode(document.model()));
  EXPECT_FALSE(hasRun());
}

TEST_F(CouplersInTheWindow, ANameThatIsTypedOrPickedIsTrustedAndSurvivesSavingElsewhere) {
  saveModelWithRoutines();
  openAndAnswer(false);
  selectInTree("tie");
  enter("subroutine", 0, "missing.so");
  EXPECT_FALSE(hasUnloadedCode(document.model()));
  EXPECT_TRUE(mentions(inspectorText(), {"Not found"}));

  std::filesystem::create_directory(folder / "laws");
  writeRoutines("laws/other.py");
  answerFileDialog(toQt(folder / "laws/other.py"));
  click(find<QToolButton>("browse"));
  waitForTheLaw();
  EXPECT_EQ(stored("subroutine"), "laws/other.py");

  std::filesystem::create_directory(folder / "copies");
  answerFileDialog(toQt(folder / "copies/copy.pivotry"));
  trigger("saveAs");
  EXPECT_TRUE(mentions(textOf(folder / "copies/copy.pivotry"), {"\"../laws/other.py\""}));
  trigger("reset");
  waitForTheLaw();
}

}  // namespace
}  // namespace pivotry::test
