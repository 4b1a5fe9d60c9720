#include "engine/import/urdf/mesh_search.h"

#include <algorithm>
#include <charconv>
#include <cstdlib>
#include <sstream>

#include "engine/core/text.h"
#include "engine/io/any_case.h"

namespace pivotry::urdf {
namespace {

namespace fs = std::filesystem;

// A workspace keeps its packages in repositories, and those in groups.
constexpr int deepestPackage = 3;

// A package under another name is looked for no further above the robot's file than this.
constexpr std::size_t mostGuessedAncestors = 4;

std::vector<fs::path> foldersIn(const char* variable) {
  const char* value = std::getenv(variable);
  std::istringstream list(value != nullptr ? value : "");
  std::vector<fs::path> folders;
  for (std::string folder; std::getline(list, folder, ':');) {
    if (!folder.empty()) {
      folders.push_back((fs::path(folder) / "").parent_path());
    }
  }
  return folders;
}

std::vector<fs::path> entriesOf(const fs::path& folder) {
  std::vector<fs::path> entries;
  std::error_code error;
  for (fs::directory_iterator entry(folder, error); !error && entry != fs::directory_iterator();
       entry.increment(error)) {
    entries.push_back(entry->path());
  }
  std::ranges::sort(entries);
  return entries;
}

// As ROS does, this looks into no package and no hidden folder.
void addPackagesBelow(const fs::path& folder, const std::string& package, int depth,
                      std::vector<fs::path>& found) {
  std::error_code ignored;
  if (folder.filename() == package) {
    found.push_back(folder);
  }
  if (fs::is_directory(folder / package, ignored)) {
    found.push_back(folder / package);
  } else if (depth > 1 && !fs::exists(folder / "package.xml", ignored)) {
    for (const fs::path& entry : entriesOf(folder)) {
      if (!entry.filename().string().starts_with('.') && fs::is_directory(entry, ignored)) {
        addPackagesBelow(entry, package, depth - 1, found);
      }
    }
  }
}

std::string withoutPercentCodes(const std::string& text) {
  std::string plain;
  for (std::size_t at = 0; at < text.size(); ++at) {
    unsigned char code = 0;
    const char* digits = text.data() + at + 1;
    const bool isCode = text[at] == '%' && at + 2 < text.size() &&
                        std::from_chars(digits, digits + 2, code, 16).ptr == digits + 2;
    plain += isCode ? static_cast<char>(code) : text[at];
    at += isCode ? 2 : 0;
  }
  return plain;
}

fs::path firstFile(const std::vector<fs::path>& folders, const std::string& rest,
                   bool ignoresCase) {
  std::error_code ignored;
  for (const fs::path& folder : folders) {
    for (const std::string& spelling : {rest, withoutPercentCodes(rest)}) {
      const fs::path file = ignoresCase ? findInAnyCase(folder, spelling) : folder / spelling;
      if (fs::is_regular_file(file, ignored)) {
        // Only the system knows where ".." leads after a link.
        const fs::path plain = fs::absolute(file, ignored).lexically_normal();
        return fs::equivalent(plain, file, ignored) ? plain : fs::canonical(file, ignored);
      }
    }
  }
  return {};
}

// Takes "package://NAME/" or the like off the front of `name`, and returns NAME.
std::string takePackage(std::string& name) {
  if (name.starts_with("file://")) {
    name.erase(0, name.starts_with("file://localhost/") ? 16 : 7);
  }
  for (const std::string_view prefix : {"package://", "model://", "$(find "}) {
    if (name.starts_with(prefix)) {
      name.erase(0, name.find_first_not_of('/', prefix.size()));
      const std::size_t end = name.find_first_of("/)");
      std::string package(trim(name.substr(0, end)));
      name.erase(0, name.find_first_not_of("/)", end));
      return package;
    }
  }
  return {};
}

}  // namespace

MeshSearch::MeshSearch(const fs::path& robotFile, Packages packages)
    : packages_(std::move(packages)) {
  std::error_code ignored;
  for (fs::path folder = fs::absolute(robotFile, ignored).lexically_normal();
       folder.has_relative_path();) {
    folder = folder.parent_path();
    ancestors_.push_back(folder);
  }
}

MeshSearch::Result MeshSearch::find(std::string name) {
  std::ranges::replace(name, '\\', '/');
  Result result{.package = takePackage(name)};
  const Folders own(ancestors_.begin(), ancestors_.begin() + (ancestors_.empty() ? 0 : 1));
  Folders folders = result.package.empty() ? own : foldersOf(result.package);
  result.file = firstFile(folders, name, false);
  if (!result.file.empty()) {
    return result;
  }
  const auto count = static_cast<std::ptrdiff_t>(std::min(mostGuessedAncestors, ancestors_.size()));
  folders.insert(folders.end(), ancestors_.begin(), ancestors_.begin() + count);
  result.file = firstFile(folders, name, true);
  result.isGuess = !result.file.empty();
  return result;
}

const MeshSearch::Folders& MeshSearch::foldersOf(const std::string& package) {
  const auto [entry, isNew] = known_.try_emplace(package);
  Folders& folders = entry->second;
  if (!isNew) {
    return folders;
  }
  if (const auto given = packages_.find(package); given != packages_.end()) {
    folders.push_back(given->second);
  }
  if (const auto given = packages_.find(""); given != packages_.end()) {
    addPackagesBelow(given->second, package, deepestPackage, folders);
    folders.push_back(given->second);
  }
  for (const fs::path& ancestor : ancestors_) {
    addPackagesBelow(ancestor, package, 1, folders);
  }
  for (const fs::path& folder : foldersIn("ROS_PACKAGE_PATH")) {
    addPackagesBelow(folder, package, deepestPackage, folders);
  }
  for (const fs::path& prefix : foldersIn("AMENT_PREFIX_PATH")) {
    folders.push_back(prefix / "share" / package);
  }
  return folders;
}

}  // namespace pivotry::urdf
