#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <map>

#include <benchmark/benchmark.h>
#include <fmt/core.h>

#include "support/models.h"

namespace pivotry::test {
namespace {

// The fifth link's position after one second, from Exudyn 1.11.
const std::map<int, Vec3> listedResults = {{10, {-0.0762489, -0.4186669, -1.7329990}},
                                           {100, {1.3949842, -0.2630991, -1.0973019}},
                                           {1000, {1.7044979, -0.1333850, -0.5583335}}};

// The seconds that the single-purpose program named by CHAIN_LIMIT reports, or 0 without it.
double secondsOfLimit(int linkCount) {
  const char* program = std::getenv("CHAIN_LIMIT");
  std::FILE* output = program != nullptr
                          ? popen(fmt::format("'{}' {} 1000", program, linkCount).c_str(), "r")
                          : nullptr;
  double seconds = 0;
  if (output != nullptr) {
    seconds = std::fscanf(output, "%lf %*[^\n]", &seconds) == 1 ? seconds : 0;
    pclose(output);
  }
  return seconds;
}

// The two programs take turns, so that both meet the same load on the machine.
void chain(benchmark::State& state) {
  const auto linkCount = static_cast<int>(state.range(0));
  const SystemPointer system = compile(chainModel(linkCount));
  double seconds = 0;
  double limitSeconds = 0;
  for ([[maybe_unused]] auto iteration : state) {
    const auto start = std::chrono::steady_clock::now();
    Simulation simulation(system);
    runToEnd(simulation);
    const std::chrono::duration<double> elapsed = std::chrono::steady_clock::now() - start;
    state.SetIterationTime(elapsed.count());
    seconds += elapsed.count();
    limitSeconds += secondsOfLimit(linkCount);

    const Vec3 result = sense(simulation, "Position");
    state.SetLabel(fmt::format("{:.7f} {:.7f} {:.7f}", result.x(), result.y(), result.z()));
    state.counters["iterations_per_step"] =
        static_cast<double>(simulation.statistics().iterations) / 1000;
    if (!(result - listedResults.at(linkCount)).isZero(1e-6)) {
      state.SkipWithError("the result is not the listed one");
      break;
    }
  }
  if (limitSeconds > 0) {
    state.counters["times_limit"] = seconds / limitSeconds;
  }
}

BENCHMARK(chain)->Arg(10)->Arg(100)->Arg(1000)->Iterations(5)->UseManualTime()->Unit(
    benchmark::kMillisecond);

}  // namespace
}  // namespace pivotry::test
