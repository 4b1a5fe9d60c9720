#pragma once

#include <filesystem>

#include "engine/run/saved_run.h"
#include "engine/system/system.h"

// A state file is JSON with every digit (docs/file-format.md). Both functions throw InputError.

namespace pivotry {

void saveState(const SavedRun& run, const System& system, const std::filesystem::path& path);

/// For the model that it was saved from, the run goes on bit for bit. For any other, the nodes are
/// matched by name, and `notes` says so.
SavedRun loadState(const std::filesystem::path& path, const System& system,
                   std::vector<Diagnostic>& notes);

}  // namespace pivotry
