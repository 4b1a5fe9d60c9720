#include "engine/core/diagnostic.h"

#include <utility>

namespace pivotry {
namespace {

std::string describeAll(const std::vector<Diagnostic>& diagnostics) {
  std::string text;
  for (const Diagnostic& diagnostic : diagnostics) {
    text += text.empty() ? "" : "\n";
    text += describe(diagnostic);
  }
  return text;
}

}  // namespace

std::string describe(const Diagnostic& diagnostic) {
  if (diagnostic.item.empty()) {
    return diagnostic.message;
  }
  return "'" + diagnostic.item + "': " + diagnostic.message;
}

const char* nameOf(Severity severity) {
  switch (severity) {
    case Severity::Note: return "note";
    case Severity::Warning: return "warning";
    case Severity::Error: break;
  }
  return "error";
}

InputError::InputError(std::vector<Diagnostic> diagnostics)
    : std::runtime_error(describeAll(diagnostics)), diagnostics_(std::move(diagnostics)) {}

InputError::InputError(std::string message) : InputError("", std::move(message)) {}

InputError::InputError(std::string item, std::string message)
    : InputError(std::vector<Diagnostic>{{Severity::Error, std::move(item), std::move(message)}}) {}

SolverError::SolverError(std::string item, std::string message)
    : std::runtime_error(describe({Severity::Error, item, message})),
      diagnostic_{Severity::Error, std::move(item), std::move(message)} {}

void ErrorCollector::throwIfAny() const {
  if (!errors_.empty()) {
    throw InputError(errors_);
  }
}

}  // namespace pivotry
