#include "app/output_guard.h"

#include <algorithm>

#include <fmt/core.h>

#include "engine/core/diagnostic.h"
#include "engine/model/file_paths.h"
#include "engine/model/subroutine.h"
#include "ui/scripting/interpreter.h"

namespace pivotry {
namespace {

// Neither need exist yet.
bool areOneFile(const std::filesystem::path& first, const std::filesystem::path& second) {
  std::error_code ignored;
  const auto whole = [&](const std::filesystem::path& path) {
    return std::filesystem::weakly_canonical(pathIn(path, {}), ignored);
  };
  return std::filesystem::equivalent(first, second, ignored) ||
         (!whole(first).empty() && whole(first) == whole(second));
}

}  // namespace

void OutputGuard::protectSubroutinesOf(const Model& model) {
  for (const Item* item : model.items()) {
    for (const Record::Entry& entry : item->values.given()) {
      const SubroutineFile* file = subroutineFileIn(entry.value);
      if (file == nullptr) {
        continue;
      }
      for (const std::filesystem::path& folder : file->folders()) {
        for (const std::string& ending : subroutineEndings()) {
          protect(folder / (file->name() + ending));
        }
      }
    }
  }
}

void OutputGuard::check(const std::string& option, const std::string& path) {
  if (path.empty() || isStream(path)) {
    return;
  }
  const auto wouldBeReplaced = [&](const std::filesystem::path& input) {
    std::error_code ignored;
    return std::filesystem::equivalent(path, input, ignored);
  };
  if (wouldBeReplaced(inputs_.front())) {
    throw InputError(fmt::format("{} would replace the {} itself. Choose another file.", option,
                                 isScript(inputs_.front().string()) ? "script" : "model"));
  }
  if (std::ranges::any_of(inputs_, wouldBeReplaced) ||
      std::ranges::any_of(read_.paths(), wouldBeReplaced)) {
    throw InputError(fmt::format("{} would replace '{}', which is an input. Choose another file.",
                                 option, path));
  }
  for (const auto& [otherOption, other] : outputs_) {
    if (areOneFile(path, other)) {
      throw InputError(
          fmt::format("{} and {} name the same file. Choose another.", otherOption, option));
    }
  }
  checkWritable(path);
  outputs_.emplace_back(option, path);
}

}  // namespace pivotry
