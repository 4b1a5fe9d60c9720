#include <fmt/core.h>

#include "app/commands.h"
#include "app/loading.h"
#include "app/messages.h"
#include "app/progress.h"
#include "app/terminal.h"
#include "engine/io/json.h"
#include "engine/run/simulation.h"

namespace pivotry {
namespace {

Json shapeOf(const System& system, const std::vector<Vec6>& movements) {
  Json shape = Json::object();
  for (int node = 1; node < std::ssize(movements); ++node) {
    shape[system.nameOfNode(node)] = std::vector(movements[node].begin(), movements[node].end());
  }
  return shape;
}

void printJson(const Options& options, const System& system, const Modes& modes) {
  Json report = {{"file", options.file}, {"modes", Json::array()}};
  for (const Mode& mode : modes.list) {
    report["modes"].push_back({{"kind", nameOf(mode.kind)},
                               {"frequency", mode.frequency},
                               {"dampingRatio", mode.dampingRatio},
                               {"dampedFrequency", mode.dampedFrequency},
                               {"growthRate", mode.growthRate},
                               {"body", mode.body},
                               {"inPhase", shapeOf(system, mode.inPhase)},
                               {"inQuadrature", shapeOf(system, mode.inQuadrature)}});
  }
  say("{}\n", report.dump(2, ' ', false, Json::error_handler_t::replace));
}

void printTable(const Simulation& simulation, const Modes& modes) {
  say("{}.\n", describe(simulation.mobility()));
  if (!modes.list.empty()) {
    say("Mode  Frequency [Hz]  Damping ratio  Damped [Hz]  Growth [1/s]  Kind        Mostly\n");
  }
  for (std::size_t index = 0; index < modes.list.size(); ++index) {
    const Mode& mode = modes.list[index];
    say("{:4}  {:14.8g}  {:13.6g}  {:11.6g}  {:12.6g}  {:10}  {}\n", index + 1, mode.frequency,
        mode.dampingRatio + 0.0, mode.dampedFrequency, mode.growthRate, nameOf(mode.kind),
        mode.body);
  }
}

}  // namespace

int listModes(const Options& options) {
  Simulation simulation(loadSystem(options), Analysis::Statics);
  if (const int status = simulate(options, simulation); status != exitSuccess) {
    return status;
  }
  const std::shared_ptr<const Modes> modes = simulation.findModes();
  printMessages(options, simulation.takeMessages());
  if (!modes) {
    return exitFailure;
  }
  if (options.asJson) {
    printJson(options, simulation.system(), *modes);
  } else {
    printTable(simulation, *modes);
  }
  return exitSuccess;
}

}  // namespace pivotry
