#include "engine/study/study.h"

#include <algorithm>
#include <iterator>

#include <fmt/core.h>

#include "engine/core/paths.h"
#include "engine/core/text.h"
#include "engine/core/version.h"
#include "engine/editing/mesh_shapes.h"
#include "engine/editing/named_parameters.h"
#include "engine/io/files.h"
#include "engine/io/model_file.h"
#include "engine/mesh/file_mesh.h"
#include "engine/model/file_paths.h"
#include "engine/model/settings.h"
#include "engine/subroutines/loader.h"

namespace pivotry {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t largestSubroutine = std::size_t{1} << 30U;

// FNV-1a. Unlike std::hash, it is the same in every build.
class Hash {
 public:
  void add(std::string_view bytes) {
    for (const char byte : bytes) {
      mix(static_cast<unsigned char>(byte));
    }
    mix(bytes.size());
  }

  std::string text() const { return fmt::format("{:016x}", value_); }

 private:
  void mix(std::uint64_t number) { value_ = (value_ ^ number) * 0x100000001b3U; }

  std::uint64_t value_ = 0xcbf29ce484222325U;
};

Model withoutView(const Model& model) {
  ModelEdit edit(model);
  for (const SettingsGroup group : {SettingsGroup::View, SettingsGroup::Camera}) {
    for (const Record::Entry& entry : model.settings(group).given()) {
      edit.clearSetting(settingsTable(group)[entry.row].name);
    }
  }
  for (const char* pace : {"simulateInRealtime", "realtimeFactor", "runUntilStopped"}) {
    edit.clearSetting(std::string("timeIntegration.") + pace);
  }
  edit.setDescription({});
  return edit.result();
}

// All of a mesh that a motion can depend on.
void addMesh(Hash& hash, const FileMesh& mesh) {
  const MassProperties& volume = mesh.enclosure.volume;
  std::vector<double> numbers = {mesh.lengthOf("auto"), volume.mass};
  std::copy_n(volume.centre.data(), 3, std::back_inserter(numbers));
  std::copy_n(volume.inertia.data(), 9, std::back_inserter(numbers));
  for (const double number : numbers) {
    hash.add(formatNumber(number));
  }
}

}  // namespace

Study::Study(Model model, Cases cases, Procedure procedure, fs::path origin)
    : model_(std::move(model)),
      cases_(std::move(cases)),
      procedure_(procedure),
      origin_(origin.empty() ? std::move(origin) : fs::absolute(origin)) {
  if (cases_.size() == 0) {
    throw InputError("the study has no case. Vary a named parameter, or give a table of cases.");
  }
  checkMeasuredTime();
  findCode();
  takeFingerprint();
}

Model Study::modelOf(std::size_t index) const {
  ModelEdit edit(model_);
  cases_.assign(edit, index);
  return edit.result();
}

fs::path Study::changedFile() const {
  for (const auto& [file, stamp] : stamps_) {
    if (stampOf(file) != stamp) {
      return file;
    }
  }
  return {};
}

std::vector<Diagnostic> Study::warnings() const {
  std::vector<Diagnostic> warnings;
  for (const Variable& variable : cases_.variables) {
    const std::string& name = variable.name();
    if (!variable.isSetting() && model_.code().find(name) == std::string::npos &&
        usersOfParameter(model_, name).empty()) {
      warnings.push_back({Severity::Warning, name,
                          "nothing in the model uses it, so its values make no difference. Write "
                          "its name in place of a number."});
    }
  }
  return warnings;
}

void Study::checkMeasuredTime() const {
  const double from = procedure_.measureFrom;
  if (!(from >= 0)) {
    throw InputError(fmt::format("measuring cannot begin at {:g} s. Begin at 0 or later.", from));
  }
  if (from == 0) {
    return;
  }
  if (procedure_.analysis == CaseAnalysis::Statics) {
    throw InputError("statics have no time from which to measure. Leave that time out.");
  }
  const double endTime = resolveSettings(model_).solver.endTime;
  if (from > endTime) {
    throw InputError(fmt::format(
        "measuring would begin at {:g} s, after the end at {:g} s. Begin earlier, or end later.",
        from, endTime));
  }
}

void Study::findCode() {
  const auto search = [this](const Record& record) {
    for (const Record::Entry& entry : record.given()) {
      hasCode_ = hasCode_ || codeIn(entry.value) != nullptr;
      const SubroutineFile* file = subroutineFileIn(entry.value);
      if (file != nullptr && !findSubroutine(*file).empty()) {
        subroutines_[file->name()] = findSubroutine(*file);
      }
    }
  };
  search(model_.settings(SettingsGroup::Solver));
  for (const Item* item : model_.items()) {
    search(item->values);
  }
}

void Study::takeFingerprint() {
  Hash hash;
  hash.add(version());
  hash.add(writeModel(withPathsReplaced(withoutView(model_), &fs::path::filename)));
  for (const Item* shape : meshFilesWithMass(model_)) {
    const fs::path file = shape->values.at("file").as<std::string>();
    stamps_.emplace(file, stampOf(file));
    if (const std::shared_ptr<const FileMesh> mesh = findMesh(file).mesh) {
      addMesh(hash, *mesh);
    }
  }
  for (const auto& [name, path] : subroutines_) {
    for (const fs::path& file : filesOfSubroutine(path)) {
      stamps_.emplace(file, stampOf(file));
      hash.add(readFile(file, largestSubroutine));
    }
  }
  hash.add(fmt::format("{} {}", static_cast<int>(procedure_.analysis), procedure_.measureFrom));
  for (const Variable& variable : cases_.variables) {
    hash.add(variable.name());
  }
  for (const double value : cases_.values) {
    hash.add(formatNumber(value));
  }
  fingerprint_ = hash.text();
}

double readMeasuringTime(const Model& model, std::string_view text) {
  try {
    return Variable(model, "timeIntegration.endTime").read(text);  // It is a time like that one.
  } catch (const InputError& error) {
    throw InputError("the time to measure from: " + error.diagnostics().front().message);
  }
}

std::vector<fs::path> filesOfSubroutine(const fs::path& path) {
  if (endingOf(path) != ".m") {
    return {path};
  }
  std::vector<fs::path> files;
  std::error_code ignored;
  for (const fs::directory_entry& entry : fs::directory_iterator(path.parent_path(), ignored)) {
    if (entry.path().extension() == path.extension() && entry.is_regular_file(ignored)) {
      files.push_back(entry.path());
    }
  }
  std::ranges::sort(files);
  return files;
}

}  // namespace pivotry
