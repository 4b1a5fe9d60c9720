#include "app/messages.h"

#include <algorithm>

#include "app/terminal.h"

namespace pivotry {

bool isInReport(const Diagnostic& message, const std::vector<Diagnostic>& report) {
  const std::string end = ": " + message.message;
  return message.severity == Severity::Warning &&
         std::ranges::any_of(report, [&](const Diagnostic& each) {
           return each.message.starts_with("line ") && each.message.ends_with(end) &&
                  each.item == message.item;
         });
}

void printMessages(const Options& options, const std::vector<Diagnostic>& messages) {
  static std::vector<Diagnostic> report;
  for (const Diagnostic& message : messages) {
    if (isInReport(message, report)) {
      continue;
    }
    if (message.message.starts_with("line ")) {
      report.push_back(message);
    }
    say(stderr, "{}: {}: {}\n", options.file.empty() ? "pivotry" : options.file,
        nameOf(message.severity), describe(message));
  }
}

}  // namespace pivotry
