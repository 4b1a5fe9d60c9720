#include "engine/import/open_model.h"

#include <algorithm>
#include <cmath>

#include <fmt/core.h>

#include "engine/core/paths.h"
#include "engine/core/text.h"
#include "engine/expr/units.h"
#include "engine/import/deck/adams.h"
#include "engine/import/deck/motionsolve.h"
#include "engine/import/mesh_import.h"
#include "engine/import/urdf/urdf.h"
#include "engine/io/files.h"
#include "engine/io/findings.h"
#include "engine/io/model_file.h"
#include "engine/io/xml.h"
#include "engine/mesh/file_mesh.h"
#include "engine/model/subroutine.h"

namespace pivotry {
namespace {

namespace fs = std::filesystem;

/// It has one of the two functions.
struct Reader {
  ForeignFormat format;
  FileKind kind = FileKind::Model;
  Imported (*readFile)(const fs::path&, const ImportOptions&) = nullptr;
  Imported (*readXml)(const XmlDocument&, const fs::path&, const ImportOptions&) = nullptr;
  std::string rootElement;  ///< It tells apart the formats that end in .xml.
};

const std::vector<Reader>& readers() {
  static const std::vector<Reader> all = {
      {{"URDF robots", {".urdf", ".xacro", ".xml"}}, FileKind::Robot, nullptr, importUrdf, "robot"},
      {{"Meshes", meshEndings()}, FileKind::Mesh, importMesh},
      {{"MotionSolve decks", {".xml"}},
       FileKind::Deck,
       nullptr,
       importMotionSolve,
       "MultiBodySystem"},
      {{"Adams decks", {".adm", ".acf"}}, FileKind::Deck, importAdams},
  };
  return all;
}

const Reader* readerForEnding(const fs::path& path) {
  const auto found = std::ranges::find_if(readers(), [&](const Reader& reader) {
    return std::ranges::count(reader.format.endings, endingOf(path)) > 0;
  });
  return found != readers().end() ? &*found : nullptr;
}

const Reader& readerForRoot(const XmlDocument& document) {
  const std::string root = document.root().name();
  std::vector<std::string> known;
  for (const Reader& reader : readers()) {
    if (toLower(reader.rootElement) == toLower(root)) {
      return reader;
    }
    if (!reader.rootElement.empty()) {
      known.push_back(fmt::format("{} have {}", reader.format.name, quote(reader.rootElement)));
    }
  }
  failAt(document.lineOf(document.root()), "",
         fmt::format("the root element is {}, but {}. Export the model in such a format.",
                     quote(root), join(known, ", and ")));
}

OpenedFile importWith(const Reader& reader, const fs::path& path, const ImportOptions& options) {
  if (reader.readXml == nullptr) {
    return {reader.readFile(path, options), reader.kind};
  }
  const XmlDocument document(readFile(path, largestXmlFile));
  const Reader& chosen = endingOf(path) == ".xml" ? readerForRoot(document) : reader;
  return {chosen.readXml(document, path, options), chosen.kind};
}

Model loadOwnFormat(const fs::path& path) {
  if (endingOf(path) == ".csv" || endingOf(path) == ".tsv") {
    throw InputError(
        "this is a table, and not a model. Give it to a load, a motor or a cam: by Import CSV in "
        "the inspector, as a path in Python, or as {\"csv\": \"NAME\"} in a model file.");
  }
  try {
    return loadModel(path);
  } catch (const InputError& error) {
    std::error_code ignored;
    if (endingOf(path) == ".pivotry" || !fs::is_regular_file(path, ignored)) {
      throw;
    }
    std::vector<std::string> endings;
    for (const Reader& reader : readers()) {
      endings.push_back(
          fmt::format("{} ({})", reader.format.name, join(reader.format.endings, " ")));
    }
    std::vector<Diagnostic> errors = error.diagnostics();
    errors.push_back({Severity::Error, "",
                      fmt::format("it was read as a .pivotry model. Other formats are known by "
                                  "their endings: {}.",
                                  join(endings, ", "))});
    throw InputError(errors);
  }
}

void checkOptions(const ImportOptions& options) {
  for (const auto& [name, folder] : options.packages) {
    std::error_code ignored;
    if (!fs::is_directory(folder, ignored)) {
      throw InputError(fmt::format("'{}' is given for {}, but is no folder. Check its path.",
                                   folder.string(),
                                   name.empty() ? "packages" : "the package " + quote(name)));
    }
  }
}

void warnOfUnusedOptions(const ImportOptions& options, OpenedFile& opened) {
  const auto warn = [&](const char* message) {
    opened.report.push_back({Severity::Warning, "", message});
  };
  const bool hasRobotOptions =
      options.isFloating || !options.keepsMimics || !options.packages.empty();
  if (hasRobotOptions && opened.kind != FileKind::Robot) {
    warn("a floating base, mimic joints and packages are options of URDF, so they are not used.");
  }
  if (options.meshUnit && opened.kind != FileKind::Mesh) {
    warn("the unit of a mesh is an option of mesh files, so it is not used.");
  }
}

}  // namespace

OpenedFile openModel(const fs::path& path, const ImportOptions& options) {
  checkOptions(options);
  OpenedFile opened;
  if (const Reader* reader = readerForEnding(path)) {
    opened = importWith(*reader, path, options);
    opened.model = withSubroutinesIn(opened.model, path.parent_path());
  } else {
    opened.model = loadOwnFormat(path);
  }
  warnOfUnusedOptions(options, opened);
  return opened;
}

double parseMeshUnit(const std::string& text) {
  for (const MeshUnit& unit : meshUnits()) {
    if (unit.name == text) {
      return unit.metres;
    }
  }
  const std::optional<Unit> unit = findUnit(text);
  const bool isLength = unit && unit->dimension == Dimension{.length = 1};
  const double metres = isLength ? unit->inSi : parseNumber(text).value_or(0);
  if (metres <= 0 || !std::isfinite(metres)) {
    throw InputError(fmt::format(
        "the unit of the mesh is {}, but must be m, dm, cm, mm, um, in, ft, or a number of metres.",
        quote(text)));
  }
  return metres;
}

std::vector<ForeignFormat> foreignFormats() {
  std::vector<ForeignFormat> formats;
  for (const Reader& reader : readers()) {
    formats.push_back(reader.format);
  }
  return formats;
}

bool isForeignFile(const fs::path& path) {
  return readerForEnding(path) != nullptr;
}

void refuseSavingAsForeign(const fs::path& path) {
  if (isForeignFile(path)) {
    throw InputError(
        fmt::format("a {} file is only read, and is never saved over. Choose a .pivotry file.",
                    endingOf(path)));
  }
}

}  // namespace pivotry
