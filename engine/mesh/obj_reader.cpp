#include <charconv>
#include <set>
#include <utility>

#include <fmt/core.h>

#include "engine/core/text.h"
#include "engine/io/file_text.h"
#include "engine/io/findings.h"
#include "engine/mesh/assimp_scene.h"
#include "engine/mesh/mesh_reader.h"
#include "engine/mesh/words.h"

namespace pivotry {
namespace {

// The time to split a polygon into triangles grows faster than the square of this.
constexpr std::size_t mostCorners = 20000;
constexpr std::size_t mostLibraries = 100;
constexpr std::size_t mostMaterials = 10000;  // Assimp takes 20 kB for each.

// They say nothing of the solid's shape.
const std::set<std::string_view> idleStatements = {
    "vt", "vn",     "vp",     "vc",  "g",     "o",        "s",        "mg",         "l",
    "p",  "usemap", "maplib", "lod", "bevel", "c_interp", "d_interp", "shadow_obj", "trace_obj"};

// Assimp skips in silence what it does not expect, even a line that is indented. So each line is
// checked, and it gets only the points, faces and colours, in their plainest form.
class ObjChecker {
 public:
  explicit ObjChecker(MeshSources& sources) : sources_(sources) {}

  FileMesh read() {
    const std::string text = decodeText(sources_.readMain());
    Words words(text);
    for (std::string_view word = words.next(); !word.empty(); word = words.next()) {
      readStatement(toLower(word), words);
      words.restOfLine();
      sources_.checkpoint()();
    }
    if (highest_.number > pointCount_) {
      refusePoint(highest_.line, highest_.number);
    }
    if (!unknown_.empty()) {
      file_.omission = unknown_ + " Such lines are left out.";
    }
    if (triangleCount_ == 0) {
      throw InputError(
          (unknown_.empty() ? "the file has no faces." : unknown_ + " It has no faces.") +
          " Export it as a mesh of polygons.");
    }
    SceneFiles files{"mesh.obj"};
    files.contents["mesh.obj"] = "mtllib mesh.mtl\n" + std::move(points_) + faces_;
    files.contents["mesh.mtl"] = materialsAsText();
    file_.parts = readScene(files, sources_.checkpoint());
    file_.upAxis = 1;
    return std::move(file_);
  }

 private:
  void readStatement(const std::string& keyword, Words& words) {
    if (keyword == "v") {
      const Vec3 point = words.pointOnLine();
      points_ += fmt::format("v {} {} {}\n", point.x(), point.y(), point.z());
      ++pointCount_;
    } else if (keyword == "f" || keyword == "fo") {
      readFace(words);
    } else if (keyword == "usemtl") {
      const auto entry = used_.emplace(words.restOfLine(), used_.size()).first;
      if (used_.size() > mostMaterials) {
        words.fail(fmt::format("it uses more than the limit of {} materials. Export it with fewer.",
                               mostMaterials));
      }
      faces_ += fmt::format("usemtl m{}\n", entry->second);
    } else if (keyword == "mtllib") {
      readLibraries(words);
    } else if (unknown_.empty() && !keyword.starts_with('#') && !idleStatements.contains(keyword)) {
      unknown_ = atLine(words.line(), quote(keyword) + " is no statement of an OBJ mesh.");
    }
  }

  void readFace(Words& words) {
    faces_ += 'f';
    std::size_t count = 0;
    for (std::string_view word = words.nextOnLine(); !word.empty() && !word.starts_with('#');
         word = words.nextOnLine()) {
      faces_ += fmt::format(" {}", pointNumberIn(word, words));
      ++count;
    }
    faces_ += '\n';
    if (count < 3 || count > mostCorners) {
      words.fail(fmt::format("a face has {}, but must have 3 to {}. Check that the file is whole.",
                             countOf(static_cast<long long>(count), "corner"), mostCorners));
    }
    triangleCount_ += count - 2;
    checkTriangleCount(triangleCount_);
  }

  // Of "point/texture/normal". A negative one counts back from the latest point.
  long long pointNumberIn(std::string_view word, const Words& words) {
    const std::string_view digits = word.substr(0, word.find('/'));
    long long given = 0;
    const auto [end, error] = std::from_chars(digits.begin(), digits.end(), given);
    if (error != std::errc() || end != digits.end()) {
      words.fail(fmt::format("{} is not the whole number of a point. Correct it.", quote(word)));
    }
    const long long number = given < 0 ? pointCount_ + 1 + given : given;
    if (number < 1) {
      refusePoint(words.line(), given);
    }
    if (number > highest_.number) {
      highest_ = {number, words.line()};
    }
    return number;
  }

  [[noreturn]] void refusePoint(int line, long long number) const {
    failAt(line, "",
           fmt::format("a face names point {}, but there are {}, counted from 1. Check that the "
                       "file is whole.",
                       number, pointCount_));
  }

  // The line has one name, which may have blanks, or several that have none.
  void readLibraries(Words& words) {
    std::string name;
    for (std::string_view word = words.nextOnLine(); !word.empty(); word = words.nextOnLine()) {
      name.append(name.empty() ? 0 : 1, ' ').append(word);
      if (toLower(word).ends_with(".mtl")) {
        readLibrary(std::exchange(name, {}), words.line());
      }
    }
    if (!name.empty()) {
      readLibrary(name, words.line());
    }
  }

  void readLibrary(const std::string& name, int line) {
    if (!libraries_.insert(name).second) {
      return;
    }
    if (libraries_.size() > mostLibraries) {
      failAt(line, "", fmt::format("it names more than the limit of {} MTL files.", mostLibraries));
    }
    try {
      const std::string text = decodeText(sources_.readBeside(name));
      Words words(text);
      std::string material;
      for (std::string_view word = words.next(); !word.empty(); word = words.next()) {
        if (word == "newmtl") {
          material = words.restOfLine();
        } else if (toLower(word) == "kd") {
          colors_[material] = words.pointOnLine();
        }
        words.restOfLine();
      }
    } catch (const InputError& error) {
      file_.warnings.push_back(atLine(
          line, fmt::format("the colours in {} are left out: {}", quote(name), error.what())));
    }
  }

  // A material without a colour gets a picture, and so keeps its body's colour.
  std::string materialsAsText() const {
    std::string text = "# Assimp refuses an empty file.\n";
    for (const auto& [name, number] : used_) {
      text += fmt::format("newmtl m{}\n", number);
      const auto color = colors_.find(name);
      text += color == colors_.end() ? "map_Kd none.png\n"
                                     : fmt::format("Kd {} {} {}\n", color->second.x(),
                                                   color->second.y(), color->second.z());
    }
    return text;
  }

  struct Mention {
    long long number = 0;
    int line = 0;
  };

  MeshSources& sources_;
  FileMesh file_;
  std::string points_;
  std::string faces_ = "usemtl DefaultMaterial\n";
  long long pointCount_ = 0;
  std::size_t triangleCount_ = 0;
  Mention highest_;  // A face may come before its points.
  std::string unknown_;
  std::set<std::string> libraries_;
  std::map<std::string, std::size_t> used_;  // The materials, numbered.
  std::map<std::string, Vec3> colors_;
};

}  // namespace

FileMesh readObj(MeshSources& sources) {
  return ObjChecker(sources).read();
}

}  // namespace pivotry
