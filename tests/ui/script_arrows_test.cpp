// The arrow of the force (10 cos 2πt, 0, 0), at 0.025 m for each newton. Its stored value is 4 N.

#include <bitset>
#include <map>
#include <numbers>

#include <fmt/core.h>
#include <unistd.h>

#include "render/scene/arrows.h"
#include "ui/script_driver.h"

namespace pivotry::test {
namespace {

const char* const forceScript = R"py(
import threading, warnings
warnings.simplefilter("ignore", exu.PivotryWarning)  # Of the long steps.
callers = []

def python(mbs, t, loadVector):
    callers.append(threading.get_native_id())
    return [10 * math.cos(2 * math.pi * t), 0, 0]

def traced(mbs, t, loadVector):
    return [10 * exu.symbolic.cos(2 * math.pi * t), 0, 0]

expression = ["10*cos(2*pi*t)", "0", "0"]
symbolic = CreateSymbolicUserFunction(mbs, traced, "loadVectorUserFunction",
                                      itemTypeName="LoadForceVector")
mbs.CreateForce(name="push", bodyNumber=ball, loadVector=[4, 0, 0], loadVectorUserFunction={})
mbs.Assemble()
SC.visualizationSettings.loads.fixedLoadSize = False
SC.visualizationSettings.loads.loadSizeFactor = 0.025
settings.timeIntegration.endTime = 0.5
settings.timeIntegration.numberOfSteps = 2
)py";

class ScriptedArrows : public ScriptedWindow, public testing::WithParamInterface<std::string> {
 protected:
  static std::string script() { return fmt::format(fmt::runtime(forceScript), GetParam()); }

  // Tip minus tail in x, from what the renderer is given.
  double extent() {
    const ExportJob shown = viewport.capture();
    const LoadArrow arrow = loadArrows(*shown.snapshot, shown.view.settings).at(0);
    return (arrow.tip_W - arrow.tail_W).x();
  }

  void stepTo(double time) {
    press(Qt::Key_F10);
    waitUntil([&] { return viewport.frame()->time == time; });
  }
};

TEST_P(ScriptedArrows, FollowTheFunctionInTheWindowsOwnRun) {
  runScript(script() + "mbs.SolveDynamic(settings)");
  // The script has shown a time of 0 too. The second answer comes once the window's own is out.
  document.solver().requestTable().wait();
  document.solver().requestTable().wait();
  waitUntil([&] { return viewport.frame()->time == 0 && document.snapshot()->time == 0; });
  EXPECT_NEAR(extent(), 0.25, 1e-12);
  stepTo(0.25);
  EXPECT_EQ(extent(), 0);
  stepTo(0.5);
  EXPECT_NEAR(extent(), -0.25, 1e-12);
}

TEST_P(ScriptedArrows, FollowTheFunctionWhileTheScriptSolves) {
  startScript(script() + R"(
settings.timeIntegration.endTime = 1e9
settings.timeIntegration.numberOfSteps = 10**9 * 8
mbs.SolveDynamic(settings))");
  waitFor(Activity::Solving);
  std::map<double, double> extents;
  waitUntil([&] {
    const ExportJob shown = viewport.capture();
    for (const LoadArrow& arrow : loadArrows(*shown.snapshot, shown.view.settings)) {
      if (shown.snapshot->system->model.find("push") != nullptr) {
        extents[shown.snapshot->time] = (arrow.tip_W - arrow.tail_W).x();
      }
    }
    return extents.size() >= 12;
  });
  for (const auto& [time, shown] : extents) {
    EXPECT_NEAR(shown, 0.25 * std::cos(2 * std::numbers::pi * time), 1e-7) << time;
  }
}

TEST_P(ScriptedArrows, FollowTheFunctionInReplay) {
  startScript(script() + "mbs.SolveDynamic(settings)\nmbs.SolutionViewer(timeout=0.1)");
  waitFor(Activity::Replaying);
  for (const auto& [time, expected] : {std::pair(0.0, 0.25), {0.25, 0.0}, {0.5, -0.25}}) {
    ExportJob shown;
    waitUntil([&, time = time] {
      shown = viewport.capture();
      return shown.snapshot->time == time && shown.snapshot->system->model.find("push") != nullptr;
    });
    const LoadArrow arrow = loadArrows(*shown.snapshot, shown.view.settings).at(0);
    EXPECT_NEAR((arrow.tip_W - arrow.tail_W).x(), expected, 1e-12) << time;
  }
}

TEST_P(ScriptedArrows, ShowTheFunctionOrTheStoredValueAsTheThreeFlagsSay) {
  runScript(script());
  waitUntil([&] { return document.isCurrent(*document.snapshot()); });
  for (unsigned flags = 0; flags < 8; ++flags) {
    const std::bitset<3> isOn(flags);
    document.edit("draw", [&](ModelEdit& edit) {
      edit.setSetting("loads.drawWithUserFunction", isOn[0]);
      edit.setSetting("loads.drawAppliedValue", isOn[1]);
      edit.setSetting("general.useMultiThreadedRendering", isOn[2]);
    });
    EXPECT_EQ(viewport.hasRenderThread(), isOn[2]);
    const bool showsFunction = isOn[0] && (isOn[1] || !isOn[2] || GetParam() != "python");
    EXPECT_NEAR(extent(), showsFunction ? 0.25 : 0.1, 1e-12) << isOn;
  }
}

INSTANTIATE_TEST_SUITE_P(OfAForce, ScriptedArrows,
                         testing::Values("python", "symbolic", "expression"),
                         [](const auto& info) { return info.param; });

TEST_F(ScriptedWindow, WhatAStepFunctionSetsIsDrawnInReplayAndLiveButIsNoEdit) {
  startScript(fmt::format(fmt::runtime(forceScript), 0) + R"(
def before(mbs, t):
    mbs.SetLoadParameter(0, "loadVector", [40 * t, 0, 0])
    return True
mbs.SetPreStepUserFunction(before)
mbs.SolveDynamic(settings)
mbs.SolutionViewer(timeout=0.1)
mbs.SetLoadParameter(0, "loadVector", [4, 0, 0]))");
  const auto extentAt = [this](double time) {
    ExportJob shown;
    waitUntil([&] { return (shown = viewport.capture()).snapshot->time == time; });
    const LoadArrow arrow = loadArrows(*shown.snapshot, shown.view.settings).at(0);
    return (arrow.tip_W - arrow.tail_W).x();
  };
  waitFor(Activity::Replaying);
  EXPECT_NEAR(extentAt(0.25), 0.25, 1e-12);
  EXPECT_NEAR(extentAt(0.5), 0.5, 1e-12);

  window.scripts().request(ScriptRequest::Proceed);
  waitForPython();
  press(Qt::Key_F10);
  waitUntil([&] { return document.isCurrent(*document.snapshot()); });
  EXPECT_NEAR(extentAt(0.25), 0.25, 1e-12);
  press(Qt::Key_R, Qt::ControlModifier);
  EXPECT_NEAR(extentAt(0), 0.1, 1e-12);
  EXPECT_FALSE(document.isModified());
}

TEST_F(ScriptedWindow, ASolutionViewerCanBePausedAndScrubbed) {
  startScript(fmt::format(fmt::runtime(forceScript), "python") +
              "mbs.SolveDynamic(settings)\nmbs.SolutionViewer()");
  Timeline& timeline = document.timeline();
  waitUntil([&] { return timeline.isPlaying(); });
  press(Qt::Key_Space);
  EXPECT_FALSE(timeline.isPlaying());
  timeline.seek(0.5);
  waitUntil([&] { return viewport.frame()->time == 0.5; });
  const ExportJob shown = viewport.capture();
  const LoadArrow arrow = loadArrows(*shown.snapshot, shown.view.settings).at(0);
  EXPECT_NEAR((arrow.tip_W - arrow.tail_W).x(), -0.25, 1e-12);
  EXPECT_FALSE(timeline.canGoOnFromHere());
}

TEST_F(ScriptedWindow, AFinerRunCallsThePythonFunctionsOnTheSolversThread) {
  runScript(fmt::format(fmt::runtime(forceScript), "python") +
            "mbs.SolveDynamic(settings)\ncallers.clear()");
  document.solver().run();
  waitUntil([&] { return document.snapshot()->status == RunStatus::Finished; });
  document.solver().compareFiner();
  const auto comparison = [&] { return document.timeline().recording()->comparison; };
  waitUntil([&] { return comparison() && comparison()->isDone; });
  EXPECT_FALSE(comparison()->failure);
  EXPECT_GT(comparison()->position.value, 0);
  EXPECT_EQ(command("len(set(callers) - {threading.get_native_id()})"), "1");
}

TEST_F(ScriptedWindow, OnlyTheSolversThreadCallsAPythonFunctionHoweverFramesAreDrawn) {
  runScript(fmt::format(fmt::runtime(forceScript), "python") + "callers.clear()");
  for (const bool hasRenderThread : {true, false}) {
    document.edit("draw", [&](ModelEdit& edit) {
      edit.setSetting("timeIntegration.runUntilStopped", true);
      edit.setSetting("loads.drawAppliedValue", false);
      edit.setSetting("general.useMultiThreadedRendering", hasRenderThread);
    });
    document.solver().run();
    waitForMotion();
    document.solver().pause();
    waitUntil([&] { return !document.isRunning(); });
  }
  EXPECT_EQ(
      command(
          QString("len(set(callers) - {threading.get_native_id()}), %1 in callers").arg(gettid())),
      "(1, False)");
}

}  // namespace
}  // namespace pivotry::test
