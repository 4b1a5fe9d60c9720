#include <chrono>
#include <optional>

#include <fmt/core.h>

#include "app/commands.h"
#include "app/loading.h"
#include "app/messages.h"
#include "app/output_guard.h"
#include "app/progress.h"
#include "app/terminal.h"
#include "engine/core/text.h"
#include "engine/io/csv.h"
#include "engine/io/files.h"
#include "engine/io/state_file.h"
#include "engine/run/motor_duty.h"
#include "engine/run/simulation.h"

namespace pivotry {
namespace {

constexpr std::size_t mostSensorsListed = 20;

// Writes the rows as they come.
class CsvStream {
 public:
  CsvStream(const Options& options, const System& system)
      : options_(options), system_(system), file_(options.output) {}

  void addRow(const Readout& readout) {
    if (!columns_) {
      columns_.emplace(system_, readout, options_.isStatic);
      file_.write(csvHeader(columns_->headings()));
    }
    std::vector<double> row;
    if (const std::optional<Diagnostic> warning = columns_->read(readout, row)) {
      printMessages(options_, {*warning});
    }
    file_.write(csvRow(row));
  }

  void commit(std::FILE* summary) {
    if (columns_) {
      file_.commit();
      say(summary, "Wrote {}\n", options_.output);
    }
  }

 private:
  const Options& options_;
  const System& system_;
  AtomicFile file_;
  std::optional<Columns> columns_;
};

std::string describeSteps(const Simulation& simulation) {
  const RunStatistics& statistics = simulation.statistics();
  const SolverSettings& settings = simulation.system().settings.solver;
  const bool isStatic = simulation.analysis() == Analysis::Statics;
  std::string text = countOf(statistics.steps, isStatic ? "load step" : "step");
  if (!isStatic && !settings.controlsError()) {
    text += fmt::format(" of {:g} s", settings.stepSize);
  } else if (!isStatic && statistics.steps > 0) {
    const std::int64_t implicitSteps = statistics.steps - statistics.explicitSteps;
    const char* implicitName =
        settings.method == Method::Trapezoidal ? "the trapezoidal rule" : "generalized-alpha";
    if (implicitSteps > 0 && statistics.explicitSteps > 0) {
      text += fmt::format(" ({} by Dormand-Prince and {} by {})", statistics.explicitSteps,
                          implicitSteps, implicitName);
    } else {
      text += fmt::format(" by {}", implicitSteps > 0 ? implicitName : "Dormand-Prince");
    }
  }
  if (statistics.repeatedSteps > 0) {
    text += fmt::format(", {} taken again shorter", statistics.repeatedSteps);
  }
  if (statistics.events > 0) {
    text += ", " + countOf(statistics.events, "event") + " at limits, caps, friction and couplers";
  }
  if (statistics.iterations > 0) {
    text += ", " + countOf(statistics.iterations, "Newton iteration");
  }
  return text;
}

void printSensors(std::FILE* summary, const System& system, const Readout& readout) {
  for (std::size_t index = 0; index < std::min(system.sensors.size(), mostSensorsListed); ++index) {
    const Output& output = system.sensors[index].output;
    const Reading reading = output.read(readout);
    std::vector<std::string> numbers;
    std::vector<std::string> open;
    for (int component = 0; component < output.size; ++component) {
      numbers.push_back(fmt::format("{:.9g}", reading.value[component] + 0.0));
      if (output.unit.empty() && !output.component(component).unit.empty()) {
        numbers.back() += " " + output.component(component).unit;
      }
      if (reading.isIndeterminate[component]) {
        open.push_back(output.component(component).name);
      }
    }
    std::string line = fmt::format("  {}: {} {}", system.nameOf(system.sensors[index].item),
                                   join(numbers, ", "), output.unit);
    if (!open.empty()) {
      line +=
          output.size == 1 ? " (indeterminate)" : " (indeterminate in " + join(open, ", ") + ")";
    }
    say(summary, "{}\n", line);
  }
  if (system.sensors.size() > mostSensorsListed) {
    say(summary, "  and {} more sensors\n", system.sensors.size() - mostSensorsListed);
  }
}

void printDuties(std::FILE* summary, const System& system, const DutyMeter& meter) {
  const std::vector<MotorDuty>& duties = meter.duties();
  if (duties.empty() || !meter.hasSamples()) {
    return;
  }
  say(summary, "Motors, at the output times:\n");
  for (const MotorDuty& duty :
       std::span(duties).first(std::min(duties.size(), mostSensorsListed))) {
    const Joint& joint = system.joints[duty.joint];
    say(summary, "  {0}: peak {1:.4g} {3}, RMS {2:.4g} {3}, up to {4:.4g} {5}/s and {6:.4g} W{7}\n",
        system.nameOf(joint.item), duty.peakEffort, duty.rmsEffort, joint.freedoms[0].effortUnit(),
        duty.peakSpeed, joint.freedoms[0].unit(), duty.peakPower,
        duty.isIndeterminate ? " (indeterminate)" : "");
  }
  if (duties.size() > mostSensorsListed) {
    say(summary, "  and {} more\n", duties.size() - mostSensorsListed);
  }
}

void printSummary(std::FILE* summary, Simulation& simulation, int status, double seconds) {
  const bool isStatic = simulation.analysis() == Analysis::Statics;
  const char* outcome = status == exitFailure ? "Failed" : "Interrupted";
  if (status == exitSuccess) {
    outcome = isStatic ? "In equilibrium" : "Finished";
  }
  const std::string instant = isStatic
                                  ? fmt::format("the load factor {:g}, t = {:g} s",
                                                simulation.state().loadFactor, simulation.time())
                                  : fmt::format("t = {:g} s", simulation.time());
  say(summary, "{} at {}: {}, in {:.3g} s.\n", outcome, instant, describeSteps(simulation),
      seconds);

  const Readout& readout = simulation.readout();
  const Totals& totals = readout.totals;
  say(summary, "{}.\n", describe(simulation.mobility()));
  if (!isStatic) {
    say(summary,
        "The energy balance is off by {:.2g} J, and the joints by {:.2g} m and {:.2g} rad.\n",
        std::abs(totals.energyError), totals.largestGap, totals.largestAngularGap);
  }
  if (!isStatic || simulation.statistics().steps > 0) {  // The start is no equilibrium.
    printSensors(summary, simulation.system(), readout);
  }
}

void resume(const Options& options, Simulation& simulation) {
  std::vector<Diagnostic> notes;
  try {
    const SavedRun saved = loadState(options.stateToResume, simulation.system(), notes);
    const double endTime = simulation.system().settings.solver.endTime;
    if (saved.state.time > endTime * (1 + 1e-12)) {
      throw InputError(fmt::format("it is of t = {:g} s, after the end at {:g} s. Raise --end.",
                                   saved.state.time, endTime));
    }
    simulation.takeMessages();  // They are of the model's own start.
    simulation.resume(saved);
  } catch (const InputError& error) {
    throw InputError(fmt::format("--resume {}: {}", options.stateToResume, error.what()));
  }
  printMessages(options, simulation.system().warnings);
  printMessages(options, notes);
}

}  // namespace

int runModel(const Options& options) {
  OutputGuard guard(options.file);
  const SystemPointer system = loadSystem(options);
  guard.protectSubroutinesOf(system->model);
  guard.check("--save-state", options.stateToSave);  // It may replace the one that is resumed.
  guard.protect(options.stateToResume);
  guard.check("--csv", options.output);
  std::optional<CsvStream> csv;
  if (!options.output.empty()) {
    csv.emplace(options, *system);
  }
  DutyMeter meter(*system);
  std::function<void(double, const Readout&)> onSample;
  if (csv || !meter.duties().empty()) {
    onSample = [&](double /*time*/, const Readout& readout) {
      meter.add(readout);
      if (csv) {
        csv->addRow(readout);
      }
    };
  }

  const auto start = std::chrono::steady_clock::now();
  const bool beginsStatically = options.isStatic || options.startsFromEquilibrium;
  Simulation simulation(system, beginsStatically ? Analysis::Statics : Analysis::Dynamics);
  int status = exitSuccess;
  if (!options.stateToResume.empty()) {
    resume(options, simulation);
  } else if (options.startsFromEquilibrium) {
    status = simulate(options, simulation);
    if (status == exitSuccess) {
      simulation.startDynamicsHere();
    }
  }
  status = status == exitSuccess ? simulate(options, simulation, onSample) : status;
  if (status == exitBadInput) {
    return status;
  }
  const std::chrono::duration<double> elapsed = std::chrono::steady_clock::now() - start;
  const bool isOutputTaken =
      isStandardOutput(options.output) || isStandardOutput(options.stateToSave);
  std::FILE* const summary = isOutputTaken ? stderr : stdout;
  printSummary(summary, simulation, status, elapsed.count());
  printDuties(summary, *system, meter);

  // Also after a failure: the rows up to there, and the last state of a dynamic run, are good.
  if (csv) {
    csv->commit(summary);
  }
  const bool isStatic = simulation.analysis() == Analysis::Statics;
  if (!options.stateToSave.empty() && (!isStatic || status == exitSuccess)) {
    if (isStatic) {
      simulation.startDynamicsHere();
      if (simulation.failure()) {
        printMessages(options, simulation.takeMessages());
        return exitFailure;
      }
    }
    saveState(simulation.save(), *system, options.stateToSave);
    say(summary, "Wrote {}\n", options.stateToSave);
  }
  return status;
}

}  // namespace pivotry
