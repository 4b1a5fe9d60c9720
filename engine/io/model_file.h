#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "engine/model/model.h"

// The .pivotry file (docs/file-format.md). Everything here throws InputError. Reading checks the
// form of the file, and compile() checks its meaning.

namespace pivotry {

/// Files leave out values that are at their defaults, so a new default needs a new number too.
constexpr int modelFormatNumber = 1;

Model readModel(std::string_view text);
std::string writeModel(const Model& model);

Model loadModel(const std::filesystem::path& path);
void saveModel(const Model& model, const std::filesystem::path& path);

/// The key of a group of settings in the file.
const char* keyOf(SettingsGroup group);

/// `text` as a JSON string.
std::string jsonString(const std::string& text);

}  // namespace pivotry
