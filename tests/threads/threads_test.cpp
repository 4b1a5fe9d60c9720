// These also run under ThreadSanitizer.

#include <atomic>
#include <future>
#include <thread>

#include "engine/run/pacer.h"
#include "engine/run/solver_thread.h"
#include "render/live/render_thread.h"
#include "render/scene/arrows.h"
#include "support/checks.h"
#include "support/models.h"
#include "support/problems.h"
#include "threads/waiting.h"

namespace pivotry::test {
namespace {

using namespace std::chrono_literals;

std::shared_ptr<View> smallView(const System& system) {
  return std::make_shared<View>(View{system.settings.view, Camera(), 320, 200});
}

TEST(Channels, AQueueLosesNothingAndKeepsEachSendersOrder) {
  constexpr int count = 20000;
  Queue<std::pair<int, int>> queue;
  const auto send = [&](int sender) {
    for (int number = 0; number < count; ++number) {
      queue.push({sender, number});
    }
  };
  const std::jthread first(send, 0);
  const std::jthread second(send, 1);
  std::array<int, 2> expected{};
  while (expected[0] + expected[1] < 2 * count) {
    for (const auto& [sender, number] : queue.waitAndTakeAll()) {
      ASSERT_EQ(number, expected.at(sender)++);
    }
  }
}

TEST(Channels, LatestNeverGoesBackWhileListenersComeAndGo) {
  constexpr int count = 20000;
  Latest<int> latest;
  latest.publish(std::make_shared<int>(0));
  const std::jthread publisher([&] {
    for (int number = 1; number <= count; ++number) {
      latest.publish(std::make_shared<int>(number));
    }
  });
  for (int seen = 0; seen < count;) {
    int calls = 0;  // Not atomic: ending the subscription must make it safe to destroy.
    const Subscription subscription = latest.subscribe([&] { ++calls; });
    ASSERT_GE(*latest.get(), seen);
    seen = *latest.get();
  }
}

TEST(Pacer, FollowsTheClockAtTheChosenSpeedAndRunsUpLittleDebt) {
  const Pacer::Clock::time_point start;
  Pacer pacer;
  pacer.restart(5, start);
  EXPECT_NEAR(pacer.due(5, 1, start + 20ms), 5.02, 1e-12);
  EXPECT_NEAR(pacer.due(5.02, 0.25, start + 60ms), 5.03, 1e-12);
  EXPECT_NEAR(pacer.due(5.03, 1, start + 10s), 5.13, 1e-12);
  EXPECT_NEAR(pacer.measureFactor(7.5, start + 10s), 0.25, 1e-12);
}

TEST(SolverThread, StepsRunsPausesAndResets) {
  const SystemPointer system = flatOut(chainModel(3));
  SolverThread solver;
  solver.load(system);
  solver.step();
  solver.step();
  waitFor(solver, RunStatus::Paused, 0.002);
  solver.run();
  solver.pause();
  solver.toggle();
  const SnapshotPointer end = waitFor(solver, RunStatus::Finished, 1);
  solver.reset();
  waitFor(solver, RunStatus::Paused, 0);

  Simulation alone(system);
  runToEnd(alone);
  EXPECT_EQ(end->readout.sensors, alone.readout().sensors);
}

TEST(SolverThread, AStepByHandThatWouldPassEndlessOutputTimesGoesToTheNext) {
  Workbench bench(1e9, 1e9);
  bench.point("ball", 1, Vec3::Zero());
  bench.setSetting("solutionSettings.sensorsWritePeriod", 0.01);
  SolverThread solver;
  solver.load(bench.compiled());
  solver.step();
  solver.step();
  EXPECT_NO_THROW(waitFor(solver, RunStatus::Paused, 0.02));
}

TEST(SolverThread, FinishesWhenAStepFunctionSaysSo) {
  ModelEdit edit(chainModel(1));
  edit.setSetting("timeIntegration.runUntilStopped", true);
  edit.setSetting("stepFunctions.after", "t < 0.0095");
  SolverThread solver;
  solver.load(flatOut(edit.result()));
  solver.run();
  const SnapshotPointer end = waitFor(solver, RunStatus::Finished, 0.01);
  solver.step();
  const auto isNewer = [&](const Snapshot& snapshot) { return &snapshot != end.get(); };
  EXPECT_EQ(waitFor(solver.snapshots(), isNewer)->time, end->time);
}

TEST(SolverThread, ShowsAnotherRunUntilItsNextCommand) {
  Simulation other(flatOut(chainModel(2)));
  advanceTo(other, 0.005);
  const SnapshotPointer foreign = std::make_shared<Snapshot>(other.snapshot());
  const SystemPointer own = flatOut(chainModel(1));
  SolverThread solver;
  solver.load(own);
  solver.show(foreign);
  EXPECT_EQ(waitFor(solver, RunStatus::Paused, 0.005)->system, foreign->system);
  solver.step();
  EXPECT_EQ(waitFor(solver, RunStatus::Paused, 0.001)->system, own);

  solver.unload();
  solver.run();
  solver.show(foreign);
  EXPECT_EQ(waitFor(solver, RunStatus::Paused, 0.005)->system, foreign->system);
  EXPECT_TRUE(solver.requestTable().get().empty());
}

// Pauses and pacing stop it at instants that the clock chooses.
TEST(SolverThread, APacedRunWithPausesRecordsTheBitsOfAPlainOne) {
  const SystemPointer system = loadProblem(
      "flyball-governor", {"timeIntegration.endTime=0.3", "timeIntegration.runUntilStopped=0",
                           "timeIntegration.realtimeFactor=0.1"});
  SolverThread solver;
  solver.load(system);
  for (const double time : {0.03, 0.06}) {
    solver.run();
    waitFor(solver.snapshots(), [=](const Snapshot& snapshot) { return snapshot.time > time; });
    solver.step();
  }
  solver.run();
  waitFor(solver, RunStatus::Finished, 0.3);
  std::vector<double> recorded;
  for (const auto& part : solver.requestTable().get()) {
    std::ranges::copy(part->values(), std::back_inserter(recorded));
  }

  Simulation alone(system);
  std::vector<double> expected;
  runToEnd(alone, [&](double time, const Readout& now) {
    expected.push_back(time);
    expected.insert(expected.end(), now.sensors.begin(), now.sensors.end());
  });
  EXPECT_EQ(recorded, expected);
}

TEST(SolverThread, InStaticsTheArrowGrowsWithTheLoadFactorAndModesAreAnimated) {
  Workbench bench;
  createForce(bench, "force", {bench.massOnSpring()}, {{"loadVector", {10, 0, 0}}});
  bench.assign("loads.fixedLoadSize=false");
  bench.assign("staticSolver.numberOfLoadSteps=10");
  SolverThread solver;
  solver.load(bench.compiled());
  solver.solveStatics();
  for (const double least : {0.1, 1.0}) {
    const SnapshotPointer snapshot = waitFor(solver.snapshots(), [=](const Snapshot& each) {
      return each.isStatic && each.readout.kinematics.loadFactor >= least;
    });
    const LoadArrow arrow = loadArrows(*snapshot, snapshot->system->settings.view).at(0);
    const double factor = snapshot->readout.kinematics.loadFactor;
    EXPECT_TRUE(isNear(arrow.tip_W - arrow.tail_W, {factor, 0, 0}, 1e-12));
    EXPECT_NEAR(arrow.tail_W.x(), 0.1 * factor, 1e-10);
  }
  solver.findModes();
  waitFor(solver.snapshots(), [](const Snapshot& each) {
    return each.shownMode == 0 && (each.X_WN[1].position - Vec3(0.1, 0, 0)).norm() > 0.05;
  });
  solver.run();
  EXPECT_NEAR(waitFor(solver, RunStatus::Finished, 1)->X_WN[1].position.x(), 0.1, 1e-9);
}

TEST(SolverThread, AfterStaticsThatFailRunStartsDynamics) {
  Workbench bench;
  bench.point("stone", 1, Vec3::Zero(), {0, -2, 0});
  SolverThread solver;
  solver.load(flatOut(bench.result()));
  solver.solveStatics();
  waitFor(solver, RunStatus::Failed, 0);
  solver.run();
  EXPECT_NEAR(waitFor(solver, RunStatus::Finished, 1)->X_WN[1].position.y(), -1, 1e-10);
}

TEST(SolverThread, L2TheLiveArrowShowsTheValueOfItsExpression) {
  Workbench bench;
  createForce(bench, "force", {bench.massOnSpring()},
              {{"loadVectorUserFunction", "10*cos(2*pi*t), 0, 0"}});
  bench.assign("loads.fixedLoadSize=false");
  bench.assign("loads.loadSizeFactor=0.025");
  const auto arrowOf = [](const Snapshot& snapshot) -> Vec3 {
    const LoadArrow arrow = loadArrows(snapshot, snapshot.system->settings.view).at(0);
    return arrow.tip_W - arrow.tail_W;
  };
  SolverThread solver;
  solver.load(bench.compiled());
  EXPECT_TRUE(isNear(arrowOf(*waitFor(solver, RunStatus::Paused, 0)), {0.25, 0, 0}, 1e-12));

  for (const auto& [time, length] : {std::pair(0.25, 0.0), {0.5, -0.25}}) {
    bench.setSetting("timeIntegration.endTime", time);
    solver.edit(bench.compiled());
    solver.run();
    const SnapshotPointer end = waitFor(solver.snapshots(), [&, time = time](const Snapshot& each) {
      EXPECT_NEAR(arrowOf(each).x(), 0.25 * std::cos(2 * std::numbers::pi * each.time), 1e-12);
      return each.status == RunStatus::Finished && each.time == time;
    });
    EXPECT_TRUE(isNear(arrowOf(*end), {length, 0, 0}, 1e-12));
  }
}

TEST(SolverThread, PausesOnAFailureAndSaysWhy) {
  Workbench bench;
  createForce(bench, "root", {bench.massOnSpring()},
              {{"loadVectorUserFunction", "sqrt(0.1005 - t), 0, 0"}});
  SolverThread solver;
  solver.load(flatOut(bench.result()));
  solver.run();
  waitFor(solver, RunStatus::Failed, 0.1);
  EXPECT_TRUE(mentions(linesOf(solver.takeMessages()), {"error: 'root'"}));
}

// The render thread is held in the middle of handing over its first frame, for the whole run.
TEST(RenderThread, AStalledRendererDoesNotHoldUpTheSolver) {
  const SystemPointer system = flatOut(chainModel(10));
  SolverThread solver;
  ViewLink link(solver.snapshots());
  std::promise<void> release;
  std::atomic<int> frameCount = 0;
  const Subscription stall = link.frames.subscribe([&, released = release.get_future().share()] {
    ++frameCount;
    released.wait_for(100s);
  });
  const RenderThread renderThread(link);
  link.view.publish(smallView(*system));
  solver.load(system);
  waitFor(link.frames, [&](const Frame&) { return frameCount == 1; });

  solver.run();
  waitFor(solver, RunStatus::Finished, 1);
  EXPECT_EQ(frameCount, 1);
  EXPECT_EQ(link.frames.get()->time, 0);

  release.set_value();
  waitFor(link.frames, [](const Frame& frame) { return frame.time == 1; });
}

TEST(RenderThread, SurvivesEditsRestartsAndExportsDuringARun) {
  ModelEdit edit(chainModel(4));
  edit.assign("timeIntegration.runUntilStopped=true");
  SystemPointer system = compile(edit.result());
  const ScratchFolder folder;
  SolverThread solver;
  ViewLink link(solver.snapshots());
  solver.load(system);
  solver.run();
  for (int round = 1; round <= 3; ++round) {
    const RenderThread renderThread(link);
    edit.set(system->model.at("link 1").id, "mass", round);
    system = compile(edit.result(), system.get());
    solver.edit(system);
    link.pointer.push({20, 20, round == 2});
    link.view.publish(smallView(*system));
    const SnapshotPointer edited = waitFor(solver.snapshots(), [&](const Snapshot& snapshot) {
      return snapshot.revision() == system->model.revision();
    });
    waitFor(link.frames, [&](const Frame& frame) { return frame.time > edited->time; });
    link.exports.push({edited, *smallView(*system), folder / (std::to_string(round) + ".png")});
  }
  EXPECT_EQ(std::distance(std::filesystem::directory_iterator(folder / ""), {}), 3);
}

}  // namespace
}  // namespace pivotry::test
