#pragma once

#include <filesystem>
#include <string_view>

#include "engine/study/cases.h"

// Tables of cases as CSV (docs/studies.md). Both throw InputError, with the numbers of the lines.

namespace pivotry {

Cases readCases(const Model& model, std::string_view text);
Cases loadCases(const Model& model, const std::filesystem::path& path);

}  // namespace pivotry
