#include <QApplication>
#include <QClipboard>
#include <QComboBox>
#include <QDialog>
#include <QDir>
#include <QLabel>
#include <QLineEdit>
#include <QMenu>
#include <QProgressBar>
#include <QPushButton>
#include <QSpinBox>
#include <QTest>

#include "engine/io/files.h"
#include "engine/io/model_file.h"
#include "engine/study/study_run.h"
#include "support/checks.h"
#include "support/oscillator.h"
#include "ui/examples.h"
#include "ui/shell/preferences.h"
#include "ui/studies/case_list.h"
#include "ui/studies/study_plot.h"
#include "ui/window_driver.h"

namespace pivotry::test {
namespace {

class Studies : public Window {
 protected:
  void openWith(const Model& model) {
    ModelEdit edit(model);
    edit.setSetting("timeIntegration.simulateInRealtime", false);
    saveModel(edit.result(), path);
    document.replace(compile(edit.result()), "model", path.c_str());
    press(Qt::Key_F8);
    waitUntil([this] { return dialog().isVisible(); });
  }

  QDialog& dialog() { return *window.findChild<QDialog*>("studyDialog"); }
  QString textOfLabel(const char* name) { return dialog().findChild<QLabel*>(name)->text(); }
  void push(const char* name) { click(find<QPushButton>(name)); }

  void waitForLabel(const char* name, const QString& part) {
    waitUntil([&] { return textOfLabel(name).contains(part); });
  }

  static void type(QWidget& field, const QString& text) {
    QTest::keyClick(&field, Qt::Key_A, Qt::ControlModifier);
    QTest::keyClicks(&field, text);
  }

  // These two are for the last row.
  void varyEvenly(const char* from, const char* to, const char* count) {
    type(*dialog().findChildren<QLineEdit*>("from").back(), from);
    type(*dialog().findChildren<QLineEdit*>("to").back(), to);
    type(*dialog().findChildren<QSpinBox*>("count").back(), count);
  }
  void chooseParameter(const char* name) {
    dialog().findChildren<QComboBox*>("variedName").back()->setCurrentText(name);
  }

  void runCases(const QString& count, const QString& outcome) {
    waitUntil([&] { return textOfLabel("studyStatus") == count; });
    push("runStudy");
    waitForLabel("studyStatus", outcome);
  }

  void clickRow(int row) {
    auto& list = find<CaseList>();
    list.scrollTo(list.model()->index(row, 0));
    click(*list.viewport(), list.visualRect(list.model()->index(row, 0)).center());
  }

  double travelAtEndOfReplay() {
    waitUntil([this] {
      const Snapshot& now = *document.snapshot();
      return document.isCurrent(now) && now.status == RunStatus::Finished && !now.isStatic;
    });
    return document.system().sensors.at(0).output.read(document.snapshot()->readout).value.x();
  }

  std::string parameter(std::size_t index) {
    return document.model().parameters().at(index).value.text();
  }

  ScratchFolder folder;
  std::filesystem::path path = folder / "model.pivotry";
};

TEST_F(Studies, CopyingWithNoCaseChosenCopiesNothing) {
  QApplication::clipboard()->setText("before");
  CaseList list;
  QTest::keyClick(&list, Qt::Key_C, Qt::ControlModifier);
  EXPECT_EQ(QApplication::clipboard()->text(), "before");
}

TEST_F(Studies, AGridGivesTheEnginesTableAndShowsWhyCasesFailed) {
  openWith(oscillator());
  varyEvenly("-1", "3", "3");
  push("addVariation");
  varyEvenly("50", "0.2 kN/m", "2");
  runCases("6 cases", "Finished 6 cases, 2 failed");
  waitUntil([this] { return find<StudyPlot>().dots().size() == 4; });
  clickRow(0);
  EXPECT_TRUE(mentions(textOfLabel("caseRemark").toStdString(), {"'mass'", "at least 0"}));
  EXPECT_FALSE(document.isModified());

  answerFileDialog((folder / "window.csv").c_str());
  find<QPushButton>("exportStudy").menu()->actions().front()->trigger();
  waitUntil([this] { return std::filesystem::exists(folder / "window.csv"); });
  const Model model = oscillator();
  const auto ledger = std::make_shared<Ledger>(
      std::make_shared<Study>(model, combine({vary(model, "m=-1,1,3"), vary(model, "k=50,200")})));
  ASSERT_TRUE(StudyRun(ledger, {}).waitForEnd(std::chrono::seconds(100)));
  StudyTable(*ledger).saveCsv(folder / "engine.csv");
  EXPECT_EQ(textOf(folder / "window.csv"), textOf(folder / "engine.csv"));
}

TEST_F(Studies, CtrlCCopiesAllCasesThoughNoneIsChosen) {
  openWith(oscillator());
  varyEvenly("1", "3", "3");
  runCases("3 cases", "Finished 3 cases");
  dialog().activateWindow();
  find<CaseList>().setFocus();
  waitUntil([this] { return find<CaseList>().hasFocus(); });
  find<CaseList>().setCurrentIndex({});
  QTest::keyClick(dialog().windowHandle(), Qt::Key_C, Qt::ControlModifier);
  const QStringList lines = QApplication::clipboard()->text().split('\n', Qt::SkipEmptyParts);
  ASSERT_EQ(lines.size(), 4);
  EXPECT_TRUE(lines[0].startsWith("Case\tm"));
  EXPECT_EQ(lines[3].section('\t', 1, 1), "3");
}

// The steps of docs/studies.md.
TEST_F(Studies, TheManualsCamLosesItsFollowerAtSpeed) {
  openWith(loadExample("cam"));
  chooseParameter("speed");
  varyEvenly("50", "400", "8");
  push("addVariation");
  chooseParameter("followerMass");
  varyEvenly("0.25", "1", "4");
  type(find<QLineEdit>("studyEnd"), "2");
  runCases("32 cases", "Finished 32 cases");
  for (const auto& [name, text] :
       {std::pair("plottedOutput", "contact force [N]"), {"plottedMeasure", "min"}}) {
    auto& choice = find<QComboBox>(name);
    waitUntil([&, text = text] { return choice.findText(text) >= 0; });
    choice.setCurrentText(text);
    Q_EMIT choice.activated(choice.currentIndex());
  }
  waitUntil([this] { return find<StudyPlot>().dots().size() == 32; });

  // Slowly, the least force is the spring's preload.
  const QAbstractItemModel& table = *find<CaseList>().model();
  const auto leastForce = [&table](int row) { return table.index(row, 4).data().toDouble(); };
  EXPECT_NEAR(leastForce(0), 10, 0.01);
  EXPECT_LT(leastForce(31), 0);

  clickRow(21);
  waitForLabel("replayRemark", "speed = 300 rpm, followerMass = 0.5 kg");
  picture("study", &dialog());
}

TEST_F(Studies, AClickReplaysACaseAndTheUsersModelComesBack) {
  openWith(oscillator());
  varyEvenly("2", "4", "3");
  type(find<QLineEdit>("studyEnd"), "0.5");
  runCases("3 cases", "Finished");
  clickRow(2);
  EXPECT_NEAR(travelAtEndOfReplay(), travelOfOscillator(4, 100, 0.5), 1e-9);

  auto& plot = find<StudyPlot>();
  waitUntil([&] { return plot.dots().size() == 3; });
  click(plot, plot.dots().at(1).toPoint());
  EXPECT_EQ(textOfLabel("replayRemark"), "The view shows case 2 (m = 3 kg).");
  EXPECT_NEAR(travelAtEndOfReplay(), travelOfOscillator(3, 100, 0.5), 1e-9);
  push("endReplay");
  EXPECT_FALSE(document.isModified() || document.history().canUndo());

  clickRow(0);
  push("adoptCase");
  EXPECT_EQ(parameter(0), "2 kg");
  EXPECT_EQ(document.system().settings.solver.endTime, 1);
}

TEST_F(Studies, AReplayIsNeverSavedButWhatTheUserEditsMeanwhileIs) {
  openWith(oscillator());
  varyEvenly("2", "4", "3");
  runCases("3 cases", "Finished");
  clickRow(2);
  document.edit("name", [](ModelEdit& edit) { edit.setSetting("forces.springs", true); });
  EXPECT_EQ(parameter(0), "4 kg");
  const QDir autosaves(stateFolder() + "/autosave");
  QString kept;
  waitUntil([&] {
    kept = autosaves.filePath(autosaves.entryList(QDir::Dirs | QDir::NoDotAndDotDot).value(0)) +
           "/model.pivotry";
    return QFile::exists(kept);
  });
  EXPECT_EQ(loadModel(kept.toStdString()).parameters().at(0).value.text(), "1 kg");

  press(Qt::Key_S, Qt::ControlModifier);
  const SystemPointer saved = compile(loadModel(path));
  EXPECT_EQ(saved->model.parameters().at(0).value.text(), "1 kg");
  EXPECT_TRUE(saved->settings.view.forces.showSprings);
}

TEST_F(Studies, AReplayIsOfTheStudiedModelAndStartsAsTheCaseDid) {
  openWith(oscillator());
  chooseParameter("k");
  find<QComboBox>("studyAnalysis").setCurrentText("Run from equilibrium");
  runCases("5 cases", "Finished");
  document.edit("push", [](ModelEdit& edit) { edit.setParameter("push", 7); });
  waitForLabel("studyStatus", "earlier study");
  clickRow(0);
  EXPECT_NEAR(travelAtEndOfReplay(), 2.0 / 50, 1e-8);
  dialog().close();
  EXPECT_EQ(parameter(2), "7");
}

TEST_F(Studies, ACancelledStudyResumesAfterTheModelIsOpenedAgain) {
  writeFile(folder / "cases.csv", "case;timeIntegration.endTime\nshort;0,1\nendless;1e6\n");
  openWith(oscillator());
  answerFileDialog((folder / "cases.csv").c_str());
  push("chooseCaseFile");
  waitUntil([this] { return textOfLabel("studyStatus") == "2 cases"; });
  push("runStudy");
  const QProgressBar& progress = *dialog().findChild<QProgressBar*>("studyProgress");
  waitUntil([&] { return progress.text().startsWith("1 of 2 cases"); });
  push("cancelStudy");
  waitUntil([&] { return !progress.isVisible(); });
  EXPECT_EQ(textOfLabel("studyStatus"), "Cancelled after 1 of 2 cases");

  delete &dialog();
  openWith(oscillator());
  waitForLabel("studyStatus", "2 cases, begun earlier");
  EXPECT_EQ(find<QPushButton>("runStudy").text(), "Resume");
}

TEST_F(Studies, SaysWhatIsMissingOrWrong) {
  openWith(Model());
  waitForLabel("studyHint", "no named parameters");
  EXPECT_TRUE(textOfLabel("measuredOutputs").contains("no sensors"));
  EXPECT_FALSE(find<QPushButton>("runStudy").isEnabled());

  document.edit("add", [](ModelEdit& edit) { edit.setParameter("spare", "1 m"); });
  waitForLabel("planRemark", "nothing in the model uses it");
  varyEvenly("1 kg", "2", "3");
  waitForLabel("planRemark", "is a mass");
  EXPECT_FALSE(find<QPushButton>("runStudy").isEnabled());
}

}  // namespace
}  // namespace pivotry::test
