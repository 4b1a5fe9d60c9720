#include <fmt/core.h>

#include "app/commands.h"
#include "app/loading.h"
#include "app/messages.h"
#include "app/terminal.h"
#include "engine/core/text.h"
#include "engine/io/json.h"
#include "engine/run/simulation.h"
#include "engine/solve/diagnosis.h"

namespace pivotry {
namespace {

struct Findings {
  std::vector<Diagnostic> messages;
  std::shared_ptr<const Diagnosis> diagnosis;  // Only if there is no error.
};

Findings examine(const Options& options) {
  Findings findings;
  const auto add = [&findings](const std::vector<Diagnostic>& messages) {
    const std::vector<Diagnostic> earlier = findings.messages;
    for (const Diagnostic& message : messages) {
      if (!isInReport(message, earlier)) {
        findings.messages.push_back(message);
      }
    }
  };
  try {
    Simulation simulation(loadSystem(options, [&](const OpenedFile& file) { add(file.report); }));
    findings.diagnosis = simulation.diagnosis();
    add(simulation.takeMessages());
  } catch (const InputError& error) {
    add(error.diagnostics());
  }
  return findings;
}

void printJson(const Options& options, const Findings& findings) {
  Json report = {{"file", options.file},
                 {"ok", findings.diagnosis != nullptr},
                 {"errors", Json::array()},
                 {"warnings", Json::array()},
                 {"notes", Json::array()},
                 {"degreesOfFreedom", nullptr},
                 {"redundantConstraints", nullptr},
                 {"freeMotions", Json::array()},
                 {"redundantGroups", Json::array()}};
  for (const Diagnostic& message : findings.messages) {
    report[std::string(nameOf(message.severity)) + "s"].push_back(
        {{"item", message.item}, {"message", message.message}});
  }
  if (const Diagnosis* diagnosis = findings.diagnosis.get()) {
    report["degreesOfFreedom"] = diagnosis->mobility.degreesOfFreedom;
    report["redundantConstraints"] = diagnosis->mobility.redundantRows;
    for (const FreeMotion& motion : diagnosis->freeMotions) {
      report["freeMotions"].push_back(
          {{"body", motion.body}, {"motion", motion.motion}, {"followers", motion.followers}});
    }
    for (const RedundantGroup& group : diagnosis->redundantGroups) {
      report["redundantGroups"].push_back(
          {{"joints", group.joints}, {"redundantConstraints", group.rowCount}});
    }
  }
  say("{}\n", report.dump(2, ' ', false, Json::error_handler_t::replace));
}

void printText(const Options& options, const Findings& findings) {
  printMessages(options, findings.messages);
  if (!findings.diagnosis) {
    return;
  }
  const auto& [mobility, freeMotions, redundantGroups] = *findings.diagnosis;
  const auto warnings = std::count_if(
      findings.messages.begin(), findings.messages.end(),
      [](const Diagnostic& message) { return message.severity == Severity::Warning; });
  say("{}: no errors, {}. {}.\n", options.file, countOf(warnings, "warning"), describe(mobility));
  for (const FreeMotion& motion : freeMotions) {
    say("  Free: {}.\n", describe(motion));
  }
  if (const int unlisted = countUnlistedMotions(*findings.diagnosis); unlisted > 0) {
    say("  Free: {} more.\n", unlisted);
  }
  for (const RedundantGroup& group : redundantGroups) {
    say("  Redundant: {}. Their reactions are partly indeterminate.\n", describe(group));
  }
}

}  // namespace

int checkModel(const Options& options) {
  const Findings findings = examine(options);
  if (options.asJson) {
    printJson(options, findings);
  } else {
    printText(options, findings);
  }
  return findings.diagnosis ? exitSuccess : exitBadInput;
}

}  // namespace pivotry
