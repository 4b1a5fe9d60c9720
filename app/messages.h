#pragma once

#include <vector>

#include "app/options.h"
#include "engine/core/diagnostic.h"

namespace pivotry {

/// Whether the report of an import has given this warning already, with its line.
bool isInReport(const Diagnostic& message, const std::vector<Diagnostic>& report);

/// To the standard error, each with the file's name, unless it has printed it in a report. Only the
/// main thread may call it.
void printMessages(const Options& options, const std::vector<Diagnostic>& messages);

}  // namespace pivotry
