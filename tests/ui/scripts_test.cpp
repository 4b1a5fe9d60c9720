#include <QAction>
#include <QDialog>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QTest>
#include <QToolButton>

#include "engine/io/files.h"
#include "engine/model/code.h"
#include "support/models.h"
#include "ui/plain_text.h"
#include "ui/script_driver.h"

namespace pivotry::test {
namespace {

const char* const endlessSolve = R"(mbs.Assemble()
settings.timeIntegration.endTime = 1e6
settings.timeIntegration.numberOfSteps = 10**9
mbs.SolveDynamic(settings)
)";

std::string withForce(const std::string& body) {
  return "def push(mbs, t, loadVector):\n" + body +
         "\nmbs.CreateForce(name='wind', bodyNumber=ball, loadVectorUserFunction=push)\n"
         "mbs.Assemble()\n";
}

double forceInX(const Document& document) {
  const SnapshotPointer& snapshot = document.snapshot();
  return document.isCurrent(*snapshot) ? snapshot->readout.loads.at(0).applied_W.x() : NAN;
}

TEST_F(ScriptedWindow, AFunctionReadsANamedParameterAsTheWindowHasIt) {
  runScript("mbs.SetParameter('gust', 2)\n" +
            withForce("    return [mbs.GetParameter('gust'), 0, 0]"));
  waitUntil([&] { return forceInX(document) == 2; });
  document.edit("gust", [](ModelEdit& edit) { edit.setParameter("gust", 5); });
  waitUntil([&] { return !std::isnan(forceInX(document)); });
  EXPECT_EQ(forceInX(document), 5);
}

TEST_F(ScriptedWindow, AScriptLeavesAModelThatCanBeEditedAndRunWithItsFunction) {
  runScript(withForce("    return [2 * loadVector[0] + 1, 0, 0]") + R"(
settings.timeIntegration.numberOfSteps = 1000
mbs.SolveDynamic(settings)
print('built', 6 * 7))");
  EXPECT_EQ(document.title(), "spring.py");
  EXPECT_FALSE(document.isModified());
  EXPECT_TRUE(mentions(consoleText(), {"built 42"}));
  waitUntil([&] { return forceInX(document) == 1; });

  selectInTree("wind");
  enter("loadVector", 0, "3");
  waitUntil([&] { return forceInX(document) == 7; });
  press(Qt::Key_Space);
  waitUntil([&] { return document.snapshot()->status == RunStatus::Finished; });
  const int ball = 1;
  EXPECT_NEAR(document.snapshot()->X_WN.at(ball).position.x(), 0.07 * (1 - std::cos(10)), 1e-3);

  EXPECT_EQ(find<QPushButton>("showCode").text(), "Python: push");
  click(find<QPushButton>("showCode"));
  EXPECT_TRUE(mentions(find<QPlainTextEdit>("code").toPlainText().toStdString(), {"def push("}));
  find<QDialog>().close();
  click(find<QToolButton>("removeCode"));
  waitUntil([&] { return forceInX(document) == 3; });
}

TEST_F(ScriptedWindow, AWaitingScriptsBodiesHaveTheirGraphics) {
  startScript(R"(mbs.Assemble()
mbs.SetObjectParameter(ball, "VgraphicsData", [exu.graphics.Brick(color=[0, 1, 0, 1])])
SC.renderer.Start()
SC.renderer.DoIdleTasks())");
  waitFor(Activity::Waiting);
  waitUntil([&] {
    const QColor centre = viewport.grab().toImage().pixelColor(viewport.rect().center());
    return centre.green() > 100 && centre.red() < 80 && centre.blue() < 80;
  });
}

TEST_F(ScriptedWindow, AScriptThatFailsLeavesWhatItHasBuiltAndItsTraceback) {
  runScript("mbs.Assemble()\nundefined_name");
  EXPECT_NE(document.model().find("ball"), nullptr);
  EXPECT_TRUE(mentions(messagesText(), {"NameError", "spring.py\", line 13", "undefined_name"}));
}

TEST_F(ScriptedWindow, AnExceptionInAFunctionStopsTheRunAndNamesTheItemAndTheLine) {
  runScript(withForce("    return [1 / (t < 0.105), 0, 0]") +
            "mbs.SetSetting('timeIntegration.stepSize', 0.01)");
  press(Qt::Key_Space);
  waitUntil([&] { return document.snapshot()->status == RunStatus::Failed; });
  EXPECT_GT(document.snapshot()->time, 0.0999);  // Between the last whole step and the fault.
  EXPECT_LT(document.snapshot()->time, 0.105);
  EXPECT_TRUE(mentions(messagesText(),
                       {"'wind'", "ZeroDivisionError", "spring.py\", line 13", "1 / (t < 0.105)"}));
  press(Qt::Key_R, Qt::ControlModifier);
  waitUntil([&] { return forceInX(document) == 1 && document.snapshot()->time == 0; });
}

TEST_F(ScriptedWindow, TheWindowLivesWhileAFunctionLoopsAndCanStopIt) {
  runScript(withForce("    while t > 0.105: pass\n    return [1, 0, 0]"));
  press(Qt::Key_Space);
  waitForBanner("A Python function has not returned");

  const auto frame = viewport.frame();
  press(Qt::Key_7);
  waitUntil([&] { return viewport.frame() != frame; });
  selectInTree("wind");
  EXPECT_EQ(command("6 * 7"), "42");

  click(find<QPushButton>("stopScript"));
  waitUntil([&] { return document.snapshot()->status == RunStatus::Failed; });
  EXPECT_TRUE(mentions(messagesText(), {"'wind'", "KeyboardInterrupt", "while t > 0.105"}));
  waitUntil([&] { return !window.findChild<QWidget*>("scriptBanner")->isVisible(); });
}

TEST_F(ScriptedWindow, AScriptWaitsIsPausedAndMovedOnAndHasItsModelMeanwhile) {
  startScript(std::string("SC.renderer.Start()\nSC.renderer.DoIdleTasks()\n") + endlessSolve +
              "print('after the solve')\nwhile True: pass");
  waitForBanner("The script is waiting");
  EXPECT_FALSE(document.edit("", [](ModelEdit& edit) { edit.remove(ItemId{1}); }));
  EXPECT_TRUE(document.edit("", [](ModelEdit& edit) { edit.assign("grid.show=false"); }));
  click(find<QPushButton>("proceed"));
  waitForBanner("The script is solving");
  waitForMotion();
  press(Qt::Key_F5);
  waitForBanner("The script is paused");
  click(find<QPushButton>("proceed"));
  waitForBanner("The script is running");
  waitUntil([&] { return consoleText().ends_with("after the solve"); });
  click(find<QPushButton>("stopScript"));
  waitForPython();
  EXPECT_FALSE(document.isLent());
  EXPECT_NE(document.model().find("ball"), nullptr);
  EXPECT_FALSE(document.system().settings.view.showGrid);
}

TEST_F(ScriptedWindow, SavedCodeRunsOnlyAfterAYes) {
  const std::string witness = folder / "called";
  runScript(withForce("    open('" + witness + "', 'w').close()\n    return [5, 0, 0]"));
  waitUntil([&] { return forceInX(document) == 5; });
  answerFileDialog(toQt(folder / "saved.pivotry"));
  press(Qt::Key_S, Qt::ControlModifier);
  window.findChild<QAction*>("example four-bar")->trigger();
  waitUntil([&] { return document.isRunning(); });
  std::filesystem::remove(witness);

  std::string shownCode;
  onNextDialog([&](QWidget& dialog) {
    shownCode = dialog.findChild<QPlainTextEdit*>("code")->toPlainText().toStdString();
    QTest::keyClick(&dialog, Qt::Key_Return);
  });
  window.files().open(toQt(folder / "saved.pivotry"));
  waitUntil([&] { return !shownCode.empty() && document.snapshot()->status == RunStatus::Failed; });
  EXPECT_TRUE(mentions(shownCode, {"def push(", "return [5, 0, 0]"}));
  EXPECT_EQ(command("mbs.systemData.NumberOfLoads()"), "1");
  EXPECT_TRUE(hasUnloadedCode(document.model()));
  EXPECT_FALSE(std::filesystem::exists(witness));

  onNextDialog([](QWidget& dialog) { click(*dialog.findChild<QPushButton*>("trust")); });
  press(Qt::Key_F5);
  waitUntil([&] { return !hasUnloadedCode(document.model()) && forceInX(document) == 5; });
  EXPECT_TRUE(std::filesystem::exists(witness));
  EXPECT_FALSE(document.isModified());
}

TEST_F(ScriptedWindow, AYesDoesNotPassToAModelThatIsOpenedWhilePythonIsBusy) {
  const auto open = [this](const std::string& code) {
    Workbench bench;
    createForce(bench, "wind", {bench.massOnSpring()},
                {{"loadVectorUserFunction", unloadedCode("f")}});
    bench.setCode(code + "\ndef f(mbs, t, load): return load\n");
    document.replace(bench.compiled(), "Model", {});
  };
  const std::string gate = folder / "gate";
  type(toQt("import os; exec('while not os.path.exists(\"" + gate + "\"): pass')"));
  open("");
  window.scripts().loadCode();
  open("print('untrusted code has run')");
  writeFile(gate, "");
  waitForPython();
  EXPECT_TRUE(hasUnloadedCode(document.model()));
  EXPECT_EQ(consoleText().find("has run"), std::string::npos);
}

}  // namespace
}  // namespace pivotry::test
