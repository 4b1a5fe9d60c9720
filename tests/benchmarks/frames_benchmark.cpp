// What a frame of 1280 by 720 pixels costs at each quality.

#include <chrono>

#include <benchmark/benchmark.h>

#include "render/renderer.h"
#include "render/scene/framing.h"
#include "support/models.h"
#include "support/problems.h"

namespace pivotry::test {
namespace {

void frameAtEachQuality(benchmark::State& state, const std::function<SystemPointer()>& load) {
  const Snapshot snapshot = Simulation(load()).snapshot();
  View view{snapshot.system->settings.view, cameraOf(snapshot, 16.0 / 9)};
  Renderer renderer;
  const auto secondsAt = [&](Quality quality) {
    view.quality = quality;
    const auto start = std::chrono::steady_clock::now();
    benchmark::DoNotOptimize(renderer.render(snapshot, view));
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
  };
  for (const Quality quality : {Quality::Best, Quality::Quick, Quality::Rough}) {
    secondsAt(quality);  // The driver compiles its shaders on first use.
  }
  double best = 0;
  double quick = 0;
  double rough = 0;
  for ([[maybe_unused]] auto iteration : state) {
    const double seconds = secondsAt(Quality::Best);
    state.SetIterationTime(seconds);
    best += seconds;
    quick += secondsAt(Quality::Quick);
    rough += secondsAt(Quality::Rough);
  }
  state.counters["moving_fps"] = static_cast<double>(state.iterations()) / rough;
  state.counters["quick_of_best"] = quick / best;
  state.counters["rough_of_best"] = rough / best;
}

SystemPointer withAllForces() {
  return loadProblem("slider-crank", {"forces.reactions=true", "forces.motors=true"});
}

SystemPointer longChain() {
  return compile(chainModel(1000));
}

SystemPointer solidArrows() {
  ModelEdit edit(pendulumField(1));
  edit.assign("loads.drawSimplified=false");
  return compile(edit.result());
}

SystemPointer lineArrows() {
  return compile(pendulumField(10));
}

SystemPointer net() {
  return compile(netModel(40));
}

void timeTenFrames(benchmark::internal::Benchmark* benchmark) {
  benchmark->Iterations(10)->UseManualTime()->Unit(benchmark::kMillisecond);
}

BENCHMARK_CAPTURE(frameAtEachQuality, sliderCrank, withAllForces)->Apply(timeTenFrames);
BENCHMARK_CAPTURE(frameAtEachQuality, chain1000, longChain)->Apply(timeTenFrames);
BENCHMARK_CAPTURE(frameAtEachQuality, solidArrows1000, solidArrows)->Apply(timeTenFrames);
BENCHMARK_CAPTURE(frameAtEachQuality, lineArrows10000, lineArrows)->Apply(timeTenFrames);
BENCHMARK_CAPTURE(frameAtEachQuality, net40, net)->Apply(timeTenFrames);

}  // namespace
}  // namespace pivotry::test
