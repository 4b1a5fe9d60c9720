#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <vector>

#include "engine/core/diagnostic.h"
#include "engine/record/table.h"

// Outputs as CSV, with every digit. The first column is the time.

namespace pivotry {

std::string csvHeader(const std::vector<std::string>& headings);
std::string csvRow(std::span<const double> values);

/// A column that only some parts have is empty in the others. Throws InputError, or Interrupted
/// from `checkpoint`, and then leaves the file as it was.
void saveCsv(const Table& table, const std::filesystem::path& path,
             const Checkpoint& checkpoint = {});

}  // namespace pivotry
