#include <chrono>
#include <optional>

#include <fmt/core.h>

#include "app/commands.h"
#include "engine/core/text.h"
#include "engine/io/sensor_csv.h"

namespace pivotry {
namespace {

constexpr std::size_t mostSensorsListed = 20;

void printSummary(Simulation& simulation, int status, double seconds) {
  const RunStatistics& statistics = simulation.statistics();
  const char* outcome = status == exitSuccess   ? "Finished"
                        : status == exitFailure ? "Failed"
                                                : "Interrupted";
  fmt::print("{} at t = {:g} s: {} of {:g} s and {}, in {:.3g} s.\n", outcome, simulation.time(),
             countOf(statistics.steps, "step"), simulation.state().grid.stepSize,
             countOf(statistics.iterations, "Newton iteration"), seconds);
  if (statistics.splitSteps > 0) {
    fmt::print("{} had to be split.\n", countOf(statistics.splitSteps, "step"));
  }

  const System& system = simulation.system();
  const std::vector<double>& values = simulation.readout().sensors;
  fmt::print("{}.\n", describe(simulation.mobility()));
  for (std::size_t index = 0; index < std::min(system.sensors.size(), mostSensorsListed); ++index) {
    const Sensor& sensor = system.sensors[index];
    std::vector<std::string> numbers;
    for (const double value : std::span(values).subspan(sensor.firstChannel, sensor.channelCount)) {
      numbers.push_back(fmt::format("{:.9g}", value + 0.0));
    }
    fmt::print("  {}: {} {}\n", system.nameOf(sensor.item), join(numbers, ", "),
               system.channels[sensor.firstChannel].unit);
  }
  if (system.sensors.size() > mostSensorsListed) {
    fmt::print("  and {} more sensors\n", system.sensors.size() - mostSensorsListed);
  }
}

}  // namespace

int runModel(const Options& options) {
  const SystemPointer system = loadSystem(options);
  std::optional<SensorCsv> csv;
  std::function<void(double, const Readout&)> onSample;
  if (!options.output.empty()) {
    std::error_code ignored;
    if (std::filesystem::equivalent(options.file, options.output, ignored)) {
      throw InputError("--csv names the model itself. Choose another file.");
    }
    csv.emplace(options.output, *system);
    onSample = [&](double time, const Readout& readout) { csv->addRow(time, readout); };
    if (system->sensors.empty()) {
      printMessages(
          options,
          {{Severity::Warning, "",
            "The model has no sensors, so the CSV file has only times. Add a SensorBody."}});
    }
  }

  const auto start = std::chrono::steady_clock::now();
  Simulation simulation(system);
  const int status = simulate(options, simulation, onSample);
  if (status == exitBadInput) {
    return status;
  }
  const std::chrono::duration<double> elapsed = std::chrono::steady_clock::now() - start;
  if (csv) {
    csv->commit();  // Also after a failure: the rows up to there are good.
  }
  printSummary(simulation, status, elapsed.count());
  if (csv) {
    fmt::print("Wrote {}\n", options.output);
  }
  return status;
}

}  // namespace pivotry
