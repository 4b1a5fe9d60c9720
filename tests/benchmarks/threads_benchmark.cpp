#include <future>

#include <benchmark/benchmark.h>

#include "engine/run/solver_thread.h"
#include "render/live/render_thread.h"
#include "render/scene/framing.h"
#include "support/models.h"

namespace pivotry::test {
namespace {

enum class Watcher { None, Stalled, Drawing };

void waitForStatus(const SolverThread& solver, RunStatus status) {
  while (!solver.snapshots().get() || solver.snapshots().get()->status != status) {
    std::this_thread::sleep_for(std::chrono::milliseconds(1));
  }
}

// The seconds that the solver thread takes for a run, flat out, beside a render thread.
double secondsBeside(Watcher watcher, const SystemPointer& system) {
  SolverThread solver;
  solver.load(system);
  waitForStatus(solver, RunStatus::Paused);

  ViewLink link(solver.snapshots());
  std::promise<void> release;
  const Subscription stall = link.frames.subscribe([&, released = release.get_future().share()] {
    if (watcher == Watcher::Stalled) {
      released.wait();
    }
  });
  std::optional<RenderThread> renderThread;
  if (watcher != Watcher::None) {
    renderThread.emplace(link);
    link.view.publish(std::make_shared<View>(
        View{system->settings.view, cameraOf(*solver.snapshots().get(), 16.0 / 9)}));
    while (!link.frames.get()) {
      std::this_thread::yield();
    }
  }

  const auto start = std::chrono::steady_clock::now();
  solver.run();
  waitForStatus(solver, RunStatus::Finished);
  const std::chrono::duration<double> elapsed = std::chrono::steady_clock::now() - start;
  release.set_value();
  return elapsed.count();
}

void solverBesideRenderer(benchmark::State& state) {
  ModelEdit edit(chainModel(100));
  edit.assign("timeIntegration.simulateInRealtime=false");
  edit.assign("timeIntegration.endTime=3");
  const SystemPointer system = compile(edit.result());
  double alone = 0;
  double stalled = 0;
  double drawing = 0;
  for ([[maybe_unused]] auto iteration : state) {
    const double seconds = secondsBeside(Watcher::None, system);
    state.SetIterationTime(seconds);
    alone += seconds;
    stalled += secondsBeside(Watcher::Stalled, system);
    drawing += secondsBeside(Watcher::Drawing, system);
  }
  state.counters["speed_if_stalled"] = alone / stalled;
  state.counters["speed_if_drawing"] = alone / drawing;
}

BENCHMARK(solverBesideRenderer)->Iterations(5)->UseManualTime()->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace pivotry::test
