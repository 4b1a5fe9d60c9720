#include <chrono>

#include <benchmark/benchmark.h>

#include "support/beams.h"

namespace pivotry::test {
namespace {

constexpr int referenceCount = 1000;

// A bar of the same 10 mm elements, however many, swings for 100 steps.
void swing(int elementCount) {
  Workbench bench(0.1, 1e-3);
  const ItemId beam =
      addBeam(bench, steelBar(elementCount, {{"length", 0.01 * elementCount}}), {0, -g, 0});
  createConnection(bench, "JointRevolute", "hinge", {bench.ground}, {beam});
  Simulation simulation(bench.compiled());
  advanceTo(simulation, 0.1);
}

// The same cantilever of 1 m, however finely divided, bends by 82 degrees.
void bend(int elementCount) {
  Workbench bench;
  const ItemId beam = addBeam(bench, steelBar(elementCount));
  createConnection(bench, "JointFixed", "clamp", {bench.ground}, {beam});
  createForce(bench, "force", {beam, {1, 0, 0}}, {{"loadVector", {0, 10 * SteelBar::EI, 0}}});
  Simulation simulation(bench.compiled(), Analysis::Statics);
  solveStatics(simulation);
}

double secondsOf(void (*solve)(int), int elementCount) {
  const auto start = std::chrono::steady_clock::now();
  solve(elementCount);
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

// With compiling and assembly. It takes turns with the reference.
void beamOfManyElements(benchmark::State& state, void (*solve)(int)) {
  const auto elementCount = static_cast<int>(state.range(0));
  double perElement = 0;
  double perReferenceElement = 0;
  for ([[maybe_unused]] auto iteration : state) {
    const double seconds = secondsOf(solve, elementCount);
    state.SetIterationTime(seconds);
    perElement += seconds / elementCount;
    perReferenceElement += secondsOf(solve, referenceCount) / referenceCount;
  }
  state.counters["per_element_of_1000"] = perElement / perReferenceElement;
}

void atEachSize(benchmark::internal::Benchmark* sized) {
  sized->Arg(100)->Arg(10000)->Iterations(5)->UseManualTime()->Unit(benchmark::kMillisecond);
}

BENCHMARK_CAPTURE(beamOfManyElements, dynamics, swing)->Apply(atEachSize);
BENCHMARK_CAPTURE(beamOfManyElements, statics, bend)->Apply(atEachSize);

}  // namespace
}  // namespace pivotry::test
