#include <chrono>
#include <filesystem>
#include <fstream>

#include <fmt/core.h>

#include "app/commands.h"
#include "app/loading.h"
#include "app/messages.h"
#include "app/output_guard.h"
#include "app/progress.h"
#include "app/sweep_plot.h"
#include "app/terminal.h"
#include "engine/core/text.h"
#include "engine/io/files.h"
#include "engine/study/case_file.h"
#include "engine/study/study_run.h"
#include "engine/study/study_table.h"

namespace pivotry {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t mostFailuresListed = 20;
constexpr std::chrono::milliseconds pollingPeriod{50};

Cases casesOf(const Model& model, const SweepOptions& asked) {
  if (asked.variations.empty() && asked.caseFile.empty()) {
    throw InputError("nothing is varied. Add --vary NAME=FROM:TO:COUNT, or --cases with a table.");
  }
  std::vector<Cases> parts;
  ErrorCollector errors;
  if (!asked.caseFile.empty()) {
    errors.attempt([&] { parts.push_back(loadCases(model, asked.caseFile)); });
  }
  for (const std::string& variation : asked.variations) {
    errors.attempt([&] { parts.push_back(vary(model, variation)); });
  }
  errors.throwIfAny();
  return combine(parts);
}

StudyPointer studyOf(const Options& options) {
  OutputGuard guard(options.file);
  const Model model = loadSystem(options)->model;
  guard.protectSubroutinesOf(model);
  guard.protect(options.sweep.caseFile);
  guard.check("--csv", options.output);
  guard.check("--plot", options.sweep.plotFile);
  Procedure procedure{.measureFrom = readMeasuringTime(model, options.sweep.measureFrom)};
  if (options.isStatic) {
    procedure.analysis = CaseAnalysis::Statics;
  } else if (options.startsFromEquilibrium) {
    procedure.analysis = CaseAnalysis::DynamicsFromEquilibrium;
  }
  return std::make_shared<Study>(model, casesOf(model, options.sweep), procedure, options.file);
}

void checkOptions(const Options& options) {
  if (!(options.sweep.timeLimit >= 0)) {
    throw InputError("--time-limit must be a number of seconds, or 0 for none.");
  }
  if (options.output.empty()) {
    throw InputError("--csv names no file. Name one.");
  }
}

// Tells of the cases as they fail, but not of thousands.
class FailureLog {
 public:
  explicit FailureLog(Ledger& ledger) : ledger_(ledger) {}

  std::vector<Diagnostic> takeMessages() {
    std::vector<Diagnostic> messages = ledger_.takeMessages();
    for (const std::size_t index : ledger_.takeFinished()) {
      const ResultPointer result = ledger_.resultOf(index);
      if (result->status == CaseStatus::Solved || ++failures_ > mostFailuresListed + 1) {
        continue;
      }
      const std::string which = ledger_.study()->cases().describe(index);
      messages.push_back({.message = failures_ > mostFailuresListed
                                         ? "more cases have failed. The table says why."
                                         : fmt::format("{} failed: {}", which, result->reason)});
    }
    return messages;
  }

 private:
  Ledger& ledger_;
  std::size_t failures_ = 0;
};

void solveOpenCases(const Options& options, const std::shared_ptr<Ledger>& ledger,
                    SweepPlot& plot) {
  FailureLog log(*ledger);
  try {
    showingStatus(options, [&](const StatusReport& report) {
      StudyRun run(ledger, {options.sweep.jobs, options.sweep.timeLimit});
      while (!run.waitForEnd(pollingPeriod)) {
        report(fmt::format("{:.0f}%: {}", 100 * run.shareDone(), run.describeProgress()),
               log.takeMessages());
        plot.checkResultOnceKnown(*ledger);
      }
    });
  } catch (const Interrupted&) {
    // The ledger has what was finished.
  }
  printMessages(options, log.takeMessages());
}

void printFirstWarning(const Options& options, const StudyTable& table) {
  std::vector<std::size_t> warned;
  for (std::size_t index = 0; index < table.size(); ++index) {
    if (table.resultOf(index) != nullptr && !table.resultOf(index)->warnings.empty()) {
      warned.push_back(index);
    }
  }
  if (!warned.empty()) {
    const std::string& lines = table.resultOf(warned.front())->warnings;
    const std::string message =
        fmt::format("the last column has warnings for {}. The first is of {}: {}",
                    countOf(std::ssize(warned), "case"), table.study().cases().describe(warned[0]),
                    lines.substr(0, lines.find('\n')));
    printMessages(options, {{Severity::Warning, "", message}});
  }
}

// An unfinished table may replace another, but no finished one.
bool holdsFinishedWork(const fs::path& output) {
  std::ifstream file(output);
  bool hasLines = false;
  for (std::string line; std::getline(file, line); hasLines = true) {
    if (line.find(",pending,") != std::string::npos) {
      return false;
    }
  }
  return hasLines;
}

}  // namespace

int sweepModel(const Options& options) {
  checkOptions(options);
  const auto ledger = std::make_shared<Ledger>(studyOf(options));
  SweepPlot plot(options.sweep, *ledger->study());
  printMessages(options, ledger->study()->warnings());
  const bool isStreamed = isStream(options.output);  // It has no journal beside it.
  std::FILE* const summary = isStreamed ? stderr : stdout;
  const std::string journal = options.output + ".journal";
  if (!isStreamed) {
    ledger->openJournal(journal, options.sweep.restarts);
  }
  printMessages(options, ledger->takeMessages());
  if (const Tally tally = ledger->tally(); tally.finished() > 0) {
    say(summary, "Resuming after {}, from {}.\n", describe(tally), journal);
    std::fflush(summary);
  }

  const auto start = std::chrono::steady_clock::now();
  solveOpenCases(options, ledger, plot);
  const std::chrono::duration<double> elapsed = std::chrono::steady_clock::now() - start;
  const Tally tally = ledger->tally();
  const StudyTable table(*ledger);
  printFirstWarning(options, table);
  say(summary, "{} {}, in {:.3g} s.\n", tally.isComplete() ? "Finished" : "Interrupted after",
      describe(tally), elapsed.count());

  if (tally.isComplete() || isStreamed || !holdsFinishedWork(options.output)) {
    table.saveCsv(options.output);
    say(summary, "Wrote {}\n", options.output);
  } else {
    say(summary, "{} is left as it was.\n", options.output);
  }
  if (tally.isComplete() && tally.solved > 0 && plot.write(table)) {
    say(summary, "Wrote {}\n", options.sweep.plotFile);
  }
  if (!isStreamed && tally.isComplete() && tally.lost == 0) {
    std::error_code ignored;
    fs::remove(journal, ignored);
  } else if (!isStreamed) {
    say(summary, "{} has the results. Repeat the command to {}.\n", journal,
        tally.isComplete() ? "retry what crashed or ran out of time" : "go on");
  }
  if (!tally.isComplete()) {
    return exitInterrupted;
  }
  return tally.failed > 0 ? exitFailure : exitSuccess;
}

}  // namespace pivotry
