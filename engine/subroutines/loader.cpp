#include "engine/subroutines/loader.h"

#include <algorithm>
#include <cstdlib>
#include <mutex>
#include <sstream>
#include <utility>

#include <fmt/format.h>

#include "engine/core/paths.h"
#include "engine/core/text.h"
#include "engine/subroutines/load_error.h"
#include "engine/subroutines/native/library_routines.h"
#include "engine/subroutines/octave/octave_routines.h"

namespace pivotry {
namespace {

namespace fs = std::filesystem;

struct Choices {
  fs::path defaultFile;
  PythonLoader pythonLoader;
};

std::mutex choicesMutex;

// It is never destroyed, since Python may have ended by then.
Choices& choices() {
  static auto* const instance = new Choices;
  return *instance;
}

Choices presentChoices() {
  const std::lock_guard lock(choicesMutex);
  return choices();
}

std::string environment(const char* name) {
  const char* const value = std::getenv(name);
  return value == nullptr ? "" : std::string(trim(value));
}

struct Search {
  std::string name;  // Empty if it is left open, and nothing names it.
  std::vector<fs::path> folders;

  void addFolder(const fs::path& folder) {
    std::error_code ignored;
    const fs::path whole = fs::absolute(folder, ignored);
    if (!folder.empty() && std::ranges::find(folders, whole) == folders.end()) {
      folders.push_back(whole);
    }
  }
};

Search searchFor(const SubroutineFile& file) {
  Search search{file.name()};
  if (file.isLeftOpen()) {
    search.name = presentChoices().defaultFile.string();
    if (search.name.empty()) {
      search.name = environment("MS_USERSUBDLL");
    }
    std::error_code ignored;
    search.addFolder(fs::current_path(ignored));
  }
  if (fs::path(search.name).is_absolute()) {
    return {search.name, {fs::path(search.name).parent_path()}};
  }
  for (const fs::path& folder : file.folders()) {
    search.addFolder(folder);
  }
  search.addFolder(environment("NUSOL_DLL_DIR"));
  std::istringstream list(environment("MS_USERDLL_DIR"));
  for (std::string folder; std::getline(list, folder, ';');) {
    search.addFolder(trim(folder));
  }
  return search;
}

std::vector<std::string> spellingsOf(const std::string& name) {
  std::vector<std::string> spellings;
  if (endingOf(name) == ".dll") {
    // A deck from Windows. Its own library, which may lie beside ours, is of no use here.
    std::string ours = name;
    std::ranges::replace(ours, '\\', '/');
    spellings.push_back(fs::path(ours).replace_extension(".so").string());
  }
  for (const std::string& ending : subroutineEndings()) {
    spellings.push_back(name + ending);
  }
  return spellings;
}

fs::path firstMatch(const Search& search) {
  if (search.name.empty()) {
    return {};
  }
  for (const fs::path& folder : search.folders) {
    for (const std::string& spelling : spellingsOf(search.name)) {
      std::error_code ignored;
      const fs::path path = folder / spelling;
      if (fs::is_regular_file(path, ignored)) {
        // A link keeps its own name, whose ending tells the language.
        return fs::weakly_canonical(path.parent_path(), ignored) / path.filename();
      }
    }
  }
  return {};
}

std::string whyMissing(const Search& search) {
  if (search.name.empty()) {
    return "the subroutine's file is left open, as NULL. Name it in 'subroutine', with --usersub, "
           "or in the environment variable MS_USERSUBDLL.";
  }
  if (search.folders.empty()) {
    return fmt::format(
        "there is no folder in which to look for '{}'. Give its whole path, or save the model "
        "beside it.",
        search.name);
  }
  std::vector<std::string> folders;
  folders.reserve(search.folders.size());
  for (const fs::path& folder : search.folders) {
    folders.push_back("'" + folder.string() + "'");
  }
  return fmt::format(
      "there is no file '{}' in {}, also not with the ending .so, .py or .m. Build it or correct "
      "its name, or add its folder to the environment variable MS_USERDLL_DIR.",
      search.name, join(folders, " or "));
}

// Empty unless the file is source code that must be compiled.
std::string compilerFor(const fs::path& path) {
  const std::string ending = endingOf(path);
  if (ending == ".c") {
    return "gcc";
  }
  if (ending == ".cpp" || ending == ".cc" || ending == ".cxx") {
    return "g++";
  }
  constexpr std::array fortran = {".f", ".for", ".f77", ".f90", ".f95", ".f03", ".f08"};
  return std::ranges::find(fortran, ending) == fortran.end() ? "" : "gfortran";
}

}  // namespace

std::unique_ptr<Routines> loadRoutines(const SubroutineFile& file, const RoutineSetup& setup) {
  const Search search = searchFor(file);
  const fs::path path = firstMatch(search);
  if (path.empty()) {
    throw loadError(setup, ValueRoutine, whyMissing(search));
  }
  if (const std::string compiler = compilerFor(path); !compiler.empty()) {
    throw loadError(setup, ValueRoutine,
                    fmt::format("'{0}' is source code. Build it with `{1} -shared -fPIC {0} -o "
                                "{2}.so`, and name that library.",
                                path.filename().string(), compiler, path.stem().string()));
  }
  if (endingOf(path) == ".py") {
    const PythonLoader loader = presentChoices().pythonLoader;
    if (!loader) {
      throw loadError(setup, ValueRoutine,
                      fmt::format("'{}' needs Python, which this program does not have. Run the "
                                  "model with `pivotry`, or from a script.",
                                  path.string()));
    }
    return loader(path, setup);
  }
  return endingOf(path) == ".m" ? loadOctaveRoutines(path, setup)
                                : loadLibraryRoutines(path, setup);
}

fs::path findSubroutine(const SubroutineFile& file) {
  return firstMatch(searchFor(file));
}

void setDefaultSubroutine(const fs::path& path) {
  const std::lock_guard lock(choicesMutex);
  choices().defaultFile = path;
}

void setPythonLoader(PythonLoader loader) {
  const std::lock_guard lock(choicesMutex);
  std::swap(choices().pythonLoader, loader);
}

}  // namespace pivotry
