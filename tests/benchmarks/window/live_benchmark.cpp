// A run in the whole window, whose view has 1280 by 720 pixels: its speed, and its frames.

#include <QEventLoop>
#include <QTest>
#include <chrono>

#include <benchmark/benchmark.h>

#include "benchmarks/window/no_python.h"
#include "support/models.h"
#include "ui/document.h"
#include "ui/main_window.h"
#include "ui/viewport/viewport.h"

namespace pivotry::test {
namespace {

double secondsOf(const std::function<void()>& work) {
  const auto start = std::chrono::steady_clock::now();
  work();
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

struct Watched {
  double seconds = 0;
  double frames = 0;
};

Watched runInWindow(const SystemPointer& system) {
  NoPython interpreter;
  Document document;
  MainWindow window(document, interpreter);
  Viewport& viewport = *window.findChild<Viewport*>();
  viewport.setFixedSize(1280, 720);
  document.replace(system, "Model", {});
  window.show();
  while (!viewport.frame() || !document.snapshot()) {
    QTest::qWait(10);
  }
  QTest::qWait(1000);  // For the still frame.

  Watched watched;
  double shownTime = 0;
  QEventLoop loop;
  QObject::connect(&viewport, &Viewport::painted, &loop, [&] {
    watched.frames +=
        std::exchange(shownTime, viewport.frame()->time) != viewport.frame()->time ? 1 : 0;
  });
  QObject::connect(&document, &Document::snapshotChanged, &loop, [&] {
    const RunStatus status = document.snapshot()->status;
    if (status == RunStatus::Finished || status == RunStatus::Failed) {
      loop.quit();
    }
  });
  watched.seconds = secondsOf([&] {
    document.solver().run();
    loop.exec();
  });
  return watched;
}

SystemPointer compiledWith(const Model& model, const std::vector<std::string>& assignments) {
  ModelEdit edit(model);
  for (const std::string& assignment : assignments) {
    edit.assign(assignment);
  }
  return compile(edit.result());
}

// Against the same run with no window, which also reads out each output time.
void runFlatOut(benchmark::State& state) {
  const auto linkCount = static_cast<int>(state.range(0));
  const SystemPointer system = compiledWith(
      chainModel(linkCount), {"timeIntegration.simulateInRealtime=false",
                              "timeIntegration.stepSize=" + std::to_string(linkCount * 1e-6),
                              "timeIntegration.endTime=3"});
  double alone = 0;
  Watched total;
  for ([[maybe_unused]] auto iteration : state) {
    Simulation simulation(system);
    alone += secondsOf([&] { runToEnd(simulation, [](double, const Readout&) {}); });
    const Watched watched = runInWindow(system);
    state.SetIterationTime(watched.seconds);
    total = {total.seconds + watched.seconds, total.frames + watched.frames};
  }
  state.counters["speed_kept"] = alone / total.seconds;
  state.counters["fps"] = total.frames / total.seconds;
}

void runInRealTime(benchmark::State& state, int loadsOnEach, const std::string& look) {
  const SystemPointer system =
      compiledWith(pendulumField(loadsOnEach),
                   {look, "timeIntegration.endTime=8", "timeIntegration.stepSize=0.01"});
  for ([[maybe_unused]] auto iteration : state) {
    const Watched watched = runInWindow(system);
    state.SetIterationTime(watched.seconds);
    state.counters["fps"] = watched.frames / watched.seconds;
  }
}

void inSeconds(benchmark::internal::Benchmark* benchmark) {
  benchmark->UseManualTime()->Unit(benchmark::kSecond);
}

BENCHMARK(runFlatOut)->Arg(100)->Arg(1000)->Iterations(3)->Apply(inSeconds);
BENCHMARK_CAPTURE(runInRealTime, solidArrows1000, 1, "loads.drawSimplified=false")
    ->Iterations(1)
    ->Apply(inSeconds);
BENCHMARK_CAPTURE(runInRealTime, lineArrows10000, 10, "loads.drawSimplified=true")
    ->Iterations(1)
    ->Apply(inSeconds);

}  // namespace
}  // namespace pivotry::test
