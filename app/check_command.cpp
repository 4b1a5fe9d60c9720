#include <optional>

#include <fmt/core.h>

#include "app/commands.h"
#include "engine/core/text.h"
#include "engine/io/json.h"

namespace pivotry {
namespace {

struct Findings {
  std::vector<Diagnostic> messages;
  std::optional<Mobility> mobility;  // Only if there is no error.
};

Findings examine(const Options& options) {
  try {
    Simulation simulation(loadSystem(options));
    return {simulation.takeMessages(),
            simulation.failure() ? std::nullopt : std::optional(simulation.mobility())};
  } catch (const InputError& error) {
    return {error.diagnostics(), std::nullopt};
  }
}

void printJson(const Options& options, const Findings& findings) {
  Json report = {{"file", options.file},           {"ok", findings.mobility.has_value()},
                 {"errors", Json::array()},        {"warnings", Json::array()},
                 {"notes", Json::array()},         {"degreesOfFreedom", nullptr},
                 {"redundantConstraints", nullptr}};
  for (const Diagnostic& message : findings.messages) {
    report[std::string(nameOf(message.severity)) + "s"].push_back(
        {{"item", message.item}, {"message", message.message}});
  }
  if (findings.mobility) {
    report["degreesOfFreedom"] = findings.mobility->degreesOfFreedom;
    report["redundantConstraints"] = findings.mobility->redundantRows;
  }
  fmt::print("{}\n", report.dump(2, ' ', false, Json::error_handler_t::replace));
}

}  // namespace

int checkModel(const Options& options) {
  const Findings findings = examine(options);
  if (options.asJson) {
    printJson(options, findings);
  } else {
    printMessages(options, findings.messages);
    if (findings.mobility) {
      const auto warnings = std::count_if(
          findings.messages.begin(), findings.messages.end(),
          [](const Diagnostic& message) { return message.severity == Severity::Warning; });
      fmt::print("{}: no errors, {}. {}.\n", options.file, countOf(warnings, "warning"),
                 describe(*findings.mobility));
    }
  }
  return findings.mobility ? exitSuccess : exitBadInput;
}

}  // namespace pivotry
