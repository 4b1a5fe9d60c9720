#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "engine/io/files.h"
#include "engine/model/model.h"

namespace pivotry {

/// Keeps a command from writing over what it reads, or one of its outputs over another. Make it
/// before the command reads anything.
class OutputGuard {
 public:
  explicit OutputGuard(const std::string& modelFile) : inputs_{modelFile} {}

  /// Beside the files that have been read meanwhile, such as tables and meshes.
  void protect(const std::filesystem::path& input) { inputs_.push_back(input); }
  void protectSubroutinesOf(const Model& model);

  /// Throws InputError if `path`, which `option` gives, is one of those or an earlier output, or
  /// cannot be written. An empty path asks for no output.
  void check(const std::string& option, const std::string& path);

 private:
  FilesRead read_;
  std::vector<std::filesystem::path> inputs_;  // The first is the model's own file.
  std::vector<std::pair<std::string, std::filesystem::path>> outputs_;
};

}  // namespace pivotry
