#include "engine/model/subroutine.h"

#include <algorithm>
#include <cassert>

#include "engine/core/paths.h"
#include "engine/core/text.h"
#include "engine/model/model_edit.h"

namespace pivotry {
namespace {

namespace fs = std::filesystem;

// Calls visit(item, parameter, file).
template <class Visit>
void forEachFile(const Model& model, const Visit& visit) {
  for (const Item* item : model.items()) {
    for (const Record::Entry& entry : item->values.given()) {
      if (const SubroutineFile* file = subroutineFileIn(entry.value)) {
        visit(*item, item->values.table()[entry.row], *file);
      }
    }
  }
}

// `replace(file)` gives another file, or null to keep it.
template <class Replace>
Model withFilesReplaced(const Model& model, const Replace& replace) {
  ModelEdit edit(model);
  bool hasChanged = false;
  forEachFile(model, [&](const Item& item, const Parameter& parameter, const SubroutineFile& file) {
    if (const FunctionPointer other = replace(file)) {
      edit.set(item.id, parameter.name, other);
      hasChanged = true;
    }
  });
  return hasChanged ? edit.result() : model;
}

bool isIn(const fs::path& folder, const std::string& name) {
  return std::ranges::any_of(subroutineEndings(), [&](const std::string& ending) {
    std::error_code ignored;
    return fs::is_regular_file(folder / (name + ending), ignored);
  });
}

}  // namespace

bool SubroutineFile::isLeftOpen() const {
  return toLower(name()) == "null";
}

void SubroutineFile::evaluate(std::span<const double> /*arguments*/,
                              std::span<double> /*results*/) const {
  assert(false);
}

const SubroutineFile* subroutineFileIn(const Value& value) {
  return dynamic_cast<const SubroutineFile*>(codeIn(value));
}

FunctionPointer trustedSubroutine(std::string name, SubroutineFile::Folders folders) {
  std::ranges::transform(folders, folders.begin(), realPath);
  return std::make_shared<SubroutineFile>(std::move(name), std::move(folders), true);
}

std::vector<NamedSubroutine> untrustedSubroutines(const Model& model) {
  std::vector<NamedSubroutine> found;
  forEachFile(model, [&](const Item& item, const Parameter&, const SubroutineFile& file) {
    if (!file.isLoaded()) {
      found.push_back({item.name, file.shared_from_this()});
    }
  });
  return found;
}

Model withSubroutinesTrusted(const Model& model, Trust trust) {
  return withFilesReplaced(model, [&](const SubroutineFile& file) {
    const bool gainsTrust = !file.isLoaded() && (trust == Trust::All || file.isLeftOpen());
    return gainsTrust ? trustedSubroutine(file.name(), file.folders()) : nullptr;
  });
}

Model withSubroutinesIn(const Model& model, const fs::path& folder) {
  return withFilesReplaced(model, [&](const SubroutineFile& file) {
    return std::make_shared<SubroutineFile>(file.name(), std::vector{realPath(folder)},
                                            file.isLoaded());
  });
}

Model withSubroutinesSeenFrom(const Model& model, const fs::path& folder) {
  const fs::path target = realPath(folder);
  return withFilesReplaced(model, [&](const SubroutineFile& file) -> FunctionPointer {
    const auto home = std::ranges::find_if(
        file.folders(), [&](const fs::path& each) { return isIn(each, file.name()); });
    if (fs::path(file.name()).is_absolute() || home == file.folders().end() || *home == target) {
      return nullptr;
    }
    const fs::path name = (*home / file.name()).lexically_normal().lexically_relative(target);
    return std::make_shared<SubroutineFile>(name.string(), std::vector{target}, file.isLoaded());
  });
}

const std::vector<std::string>& subroutineEndings() {
  static const std::vector<std::string> endings = {"", ".so", ".py", ".m"};
  return endings;
}

}  // namespace pivotry
