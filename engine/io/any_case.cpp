#include "engine/io/any_case.h"

#include "engine/core/text.h"

namespace pivotry {
namespace {

namespace fs = std::filesystem;

// Of several, the first by name.
fs::path entryInAnyCase(const fs::path& folder, const std::string& name) {
  const std::string lower = toLower(name);
  fs::path found;
  std::error_code error;
  for (fs::directory_iterator entry(folder.empty() ? "." : folder, error);
       !error && entry != fs::directory_iterator(); entry.increment(error)) {
    const fs::path other = entry->path().filename();
    if (toLower(other.string()) == lower && (found.empty() || other < found)) {
      found = other;
    }
  }
  return found;
}

}  // namespace

fs::path findInAnyCase(fs::path folder, const fs::path& relative) {
  std::error_code ignored;
  for (const fs::path& part : relative) {
    const fs::path entry = fs::exists(folder / part, ignored) ? part : entryInAnyCase(folder, part);
    if (entry.empty()) {
      return {};
    }
    folder /= entry;
  }
  return folder;
}

}  // namespace pivotry
