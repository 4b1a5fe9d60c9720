#include "engine/model/file_paths.h"

#include <algorithm>

#include "engine/core/paths.h"
#include "engine/model/model_edit.h"
#include "engine/model/subroutine.h"

namespace pivotry {
namespace {

namespace fs = std::filesystem;

}  // namespace

Model withFilesIn(const Model& model, const fs::path& folder) {
  return withPathsReplaced(withSubroutinesIn(model, folder),
                           [&](const fs::path& file) { return pathIn(file, folder); });
}

Model withFilesSeenFrom(const Model& model, const fs::path& folder) {
  return withPathsReplaced(withSubroutinesSeenFrom(model, folder),
                           [&](const fs::path& file) { return pathSeenFrom(file, folder); });
}

// Up from the folder to the nearest one that is on the file's path, and down that path from there.
fs::path pathSeenFrom(const fs::path& file, const fs::path& folder) {
  const fs::path start = realPath(folder);
  const fs::path whole = pathIn(file, {});
  for (fs::path above = whole.parent_path();; above = above.parent_path()) {
    const fs::path up = realPath(above).lexically_relative(start).lexically_normal();
    const bool leadsOnlyUp = std::ranges::all_of(
        up, [](const fs::path& step) { return step == ".." || step == "." || step.empty(); });
    if (leadsOnlyUp || !above.has_relative_path()) {
      return (up / whole.lexically_relative(above)).lexically_normal();
    }
  }
}

// ".." after a link leads up from where the link points.
fs::path pathIn(const fs::path& file, const fs::path& folder) {
  fs::path whole = file.is_absolute() ? fs::path() : realPath(folder);
  for (const fs::path& step : file) {
    if (step == "..") {
      whole = realPath(whole / step);
    } else if (step != ".") {
      whole /= step;
    }
  }
  return whole;
}

Model withPathsReplaced(const Model& model,
                        const std::function<fs::path(const fs::path&)>& replace) {
  ModelEdit edit(model);
  bool hasChanged = false;
  for (const Item* item : model.items()) {
    for (const Record::Entry& entry : item->values.given()) {
      const Parameter& parameter = item->values.table()[entry.row];
      if (parameter.kind == Parameter::Kind::File) {
        edit.set(item->id, parameter.name, replace(entry.value.as<std::string>()).string());
        hasChanged = true;
      }
    }
  }
  return hasChanged ? edit.result() : model;
}

}  // namespace pivotry
