#pragma once

#include <filesystem>

#include "engine/run/saved_run.h"
#include "engine/system/system.h"

// A state file is JSON with every digit (docs/file-format.md). All functions throw InputError.

namespace pivotry {

std::string writeState(const SavedRun& run, const System& system);
void saveState(const SavedRun& run, const System& system, const std::filesystem::path& path);

/// For the model that it was saved from, the run goes on bit for bit. For any other, the nodes are
/// matched by name, and `notes` says so.
SavedRun readState(std::string_view text, const System& system, std::vector<Diagnostic>& notes);
SavedRun loadState(const std::filesystem::path& path, const System& system,
                   std::vector<Diagnostic>& notes);

}  // namespace pivotry
