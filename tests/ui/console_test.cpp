#include <QAction>
#include <QPlainTextEdit>
#include <QTest>

#include "support/models.h"
#include "ui/examples.h"
#include "ui/script_driver.h"
#include "ui/scripting/console_input.h"

namespace pivotry::test {
namespace {

constexpr int windIndex = 2;

class Console : public ScriptedWindow {
 protected:
  double wind() { return document.snapshot()->readout.loads.at(windIndex).applied_W.x(); }
  QPlainTextEdit& input() { return find<QPlainTextEdit>("consoleInput"); }
};

TEST_F(Console, ACommandReachesTheRunAndIsOneStepToUndo) {
  press(Qt::Key_Space);
  EXPECT_EQ(command("mbs.SetLoadParameter(mbs.GetLoadNumber('wind'), 'loadVector', [-3, 0, 0]); "
                    "extra = mbs.CreateMassPoint(name='extra', mass=2)"),
            "");
  waitUntil([&] { return wind() == -3; });
  EXPECT_TRUE(document.isRunning());
  EXPECT_NE(document.model().find("extra"), nullptr);

  press(Qt::Key_Z, Qt::ControlModifier);
  EXPECT_FALSE(document.isModified());
  EXPECT_TRUE(input().hasFocus());
  EXPECT_EQ(command("float(mbs.GetLoadParameter(mbs.GetLoadNumber('wind'), 'loadVector')[0])"),
            "1.2");
  press(Qt::Key_Y, Qt::ControlModifier);
  EXPECT_EQ(command("mbs.GetObjectParameter(extra, 'mass')"), "2.0");
}

TEST_F(Console, ReadingChangesNothingAndSeesTheInstantOnShow) {
  runScript("mbs.CreateForce(bodyNumber=ball, loadVector=[10, 0, 0])\nmbs.Assemble()");
  press(Qt::Key_F6);
  waitUntil([&] { return document.snapshot()->status == RunStatus::Finished; });
  EXPECT_EQ(command("print(mbs.GetObjectOutputBody(ball, exu.OutputVariableType.Position)"
                    ".round(9)[0])"),
            "0.1");
  EXPECT_FALSE(document.history().canUndo());
}

TEST_F(Console, EveryExamplePassesThroughPythonUnchanged) {
  for (const QString& name : exampleNames()) {
    document.replace(compile(loadExample(name)), name, {});
    EXPECT_EQ(command("mbs.systemData.NumberOfObjects() > 0"), "True") << name.toStdString();
    EXPECT_FALSE(document.history().canUndo()) << name.toStdString();
  }
}

TEST_F(Console, ASettingThatWasUndoneCanBeSetAgain) {
  for (int pass = 0; pass < 2; ++pass) {
    command(
        "SC.visualizationSettings.loads.show = False; "
        "mbs.SetSetting('timeIntegration.endTime', 7)");
    EXPECT_FALSE(document.system().settings.view.loads.show);
    EXPECT_EQ(document.system().settings.solver.endTime, 7);
    press(Qt::Key_Z, Qt::ControlModifier);
    EXPECT_FALSE(document.isModified());
  }
}

TEST_F(Console, ASolveTakesOverTheViewFromTheWindowsRun) {
  runScript("mbs.CreateForce(bodyNumber=ball, loadVectorUserFunction=lambda mbs, t, f: [t, 0, 0])");
  document.solver().run();
  waitForMotion();
  command("settings.timeIntegration.endTime = 0.125; done = mbs.SolveDynamic(settings)");
  waitUntil([&] { return viewport.frame()->time == 0.125 && !document.isRunning(); });
  type("mbs.SolutionViewer()");
  waitForBanner("Replaying the solution");
  waitUntil([&] { return viewport.frame()->time < 0.1; });
}

TEST_F(Console, ACommandThatFailsOrIsInterruptedChangesNothing) {
  EXPECT_TRUE(mentions(command("mbs.CreateMassPoint(name='lost', mass=1); 1/0"),
                       {"Traceback", "ZeroDivisionError"}));
  EXPECT_TRUE(mentions(command("mbs.CreateMassPoint(name='ball', mass=-1)"), {"ball", "-1"}));
  EXPECT_TRUE(mentions(command("exit()"), {"Close the window"}));

  type("import time; mbs.CreateMassPoint(mass=1); print('as' + 'leep'); time.sleep(1e6)");
  waitUntil([&] {
    if (consoleText().find("asleep") != std::string::npos) {
      press(Qt::Key_C, Qt::ControlModifier);
    }
    return !window.scripts().isBusy();
  });
  EXPECT_TRUE(mentions(consoleText(), {"KeyboardInterrupt"}));
  EXPECT_FALSE(document.history().canUndo());
  EXPECT_TRUE(mentions(command("mbs.GetObjectNumber('lost')"), {"no object is named 'lost'"}));
}

TEST_F(Console, AFunctionIsTypedOverSeveralLinesAndDrivesALoad) {
  type("def gust(mbs, t, loadVector):");
  type("return [9, 0, 0]");
  press(Qt::Key_Return);
  command("mbs.SetLoadParameter(mbs.GetLoadNumber('wind'), 'loadVectorUserFunction', gust)");
  waitUntil([&] { return wind() == 9; });
  EXPECT_TRUE(mentions(document.model().code(), {"def gust("}));
}

TEST_F(Console, CommandsDoNotDisturbFunctionsThatUseTheSameSystem) {
  runScript(R"(load = mbs.CreateForce(bodyNumber=ball)
def control(mbs, t):
    x = mbs.GetObjectOutputBody(ball, exu.OutputVariableType.Position)[0]
    mbs.SetLoadParameter(load, "loadVector", [10 - x, 0, 0])
    return True
mbs.SetPreStepUserFunction(control)
mbs.Assemble())");
  document.edit("endless", [](ModelEdit& edit) {
    edit.assign("timeIntegration.runUntilStopped=true");
    edit.assign("timeIntegration.simulateInRealtime=false");
  });
  document.solver().run();
  for (int count = 1; count <= 10; ++count) {
    waitForMotion();
    command(QString("more = mbs.CreateMassPoint(name='extra %1', mass=1)").arg(count));
  }
  waitForMotion();
  EXPECT_NE(document.model().find("extra 10"), nullptr) << consoleText();
  EXPECT_TRUE(document.isRunning()) << messagesText();
}

TEST_F(Console, APullAndAFunctionThatSetsAParameterAtEveryStepHoldSideBySide) {
  runScript(R"(brake = mbs.CreateCartesianSpringDamper(bodyNumbers=[ground, ball], damping=[30] * 3)
def stiffen(mbs, t):
    mbs.SetObjectParameter(brake, "stiffness", [100 * min(t, 2), 0, 0])
    return True
mbs.SetPreStepUserFunction(stiffen)
mbs.Assemble())");
  document.edit("longer", [](ModelEdit& edit) {
    edit.assign("timeIntegration.endTime=10");
    edit.assign("timeIntegration.stepSize=0.01");
  });
  const auto positionAt = [&](double time) {
    document.solver().runTo(time);
    waitUntil([&] { return document.snapshot()->time == time; });
    return document.snapshot()->X_WN[1].position.x();
  };
  positionAt(1);

  // The pull's 100 N/m work against the spring's 100 and the brake's 200.
  document.solver().pull(Pull{document.model().at("ball").id, Vec3::Zero(), {1, 0, 0}, 10});
  EXPECT_NEAR(positionAt(5), 0.25, 1e-8);
  document.solver().pull(std::nullopt);
  EXPECT_NEAR(positionAt(8), 0, 1e-8);

  const std::uint64_t revision = document.model().revision();
  selectInTree("ball");
  viewport.setFocus();
  press(Qt::Key_G);
  waitUntil([&] { return mentions(messagesText(), {"Reset it to edit with the mouse"}); });
  EXPECT_EQ(document.model().revision(), revision);
}

TEST_F(Console, AnotherSystemNamedMbsReplacesTheModelUntilThatIsUndone) {
  command("mbs = exu.SystemContainer().AddSystem(); only = mbs.CreateMassPoint(mass=1)");
  EXPECT_EQ(document.model().find("wind"), nullptr);
  press(Qt::Key_F5);
  waitForMotion();
  press(Qt::Key_Z, Qt::ControlModifier);
  waitUntil([&] { return document.isCurrent(*document.snapshot()); });
  EXPECT_EQ(document.snapshot()->time, 0);
  EXPECT_EQ(command("int(mbs.GetLoadNumber('wind'))"), "2");
}

TEST_F(Console, TabCompletesANameAndUpRecallsACommand) {
  command("answer_to_all = 42");
  QTest::keyClicks(&input(), "answer_t");
  press(Qt::Key_Tab);
  waitUntil([&] { return input().toPlainText() == "answer_to_all"; });
  press(Qt::Key_Up);
  EXPECT_EQ(input().toPlainText(), "answer_to_all = 42");
  press(Qt::Key_Down);
  EXPECT_EQ(input().toPlainText(), "answer_to_all");
}

TEST(ConsoleInput, AsksForMoreLinesOnlyWhileAStatementIsOpen) {
  for (const char* open :
       {"if x:", "f(1,", "'''text", "a = \\", "@cache", "for x in y:\n    f(x)"}) {
    EXPECT_TRUE(needsMoreLines(open)) << open;
  }
  for (const char* closed :
       {"f('(')", "x  # note:", "'''a\nb'''", "if x:\n    f()\n    ", "x[1:]"}) {
    EXPECT_FALSE(needsMoreLines(closed)) << closed;
  }
}

}  // namespace
}  // namespace pivotry::test
