#include "engine/mesh/mesh_reader.h"

#include <algorithm>
#include <chrono>
#include <thread>

#include <fmt/core.h>

#include "engine/core/paths.h"
#include "engine/core/text.h"
#include "engine/io/file_text.h"
#include "engine/io/files.h"

namespace pivotry {
namespace {

namespace fs = std::filesystem;

// The fifth power of a size is still finite, and so is its square in single precision.
constexpr double largestCoordinate = 1e15;

// The clock of files ticks coarsely. A second write within a tick could leave the stamp as it is.
void waitForNextTick(const FileStamp& stamp) {
  using namespace std::chrono;
  constexpr milliseconds tick(12);
  const auto age = system_clock::now().time_since_epoch() - seconds(stamp.seconds) -
                   nanoseconds(stamp.nanoseconds);
  if (abs(age) < tick) {
    std::this_thread::sleep_for(tick - age);
  }
}

FileMesh readByEnding(MeshSources& sources) {
  if (!isMeshFile(sources.path())) {
    throw InputError(fmt::format("a mesh file must end in {}. Export it in one of those formats.",
                                 listNames(meshEndings(), "or")));
  }
  if (const std::string name = sources.path().filename(); decodeText(name) != name) {
    throw InputError("its name is not in UTF-8, so a saved model could not name it. Rename it.");
  }
  const std::string ending = endingOf(sources.path());
  if (ending == ".stl") {
    return readStl(sources);
  }
  if (ending == ".obj") {
    return readObj(sources);
  }
  return ending == ".dae" ? readCollada(sources) : readGltf(sources);
}

void checkCoordinates(const TriangleMesh& mesh) {
  for (const Vec3& point : mesh.points) {
    if (!(point.array().abs() <= largestCoordinate).all()) {
      throw InputError(fmt::format(
          "it has the point ({:g}, {:g}, {:g}), but coordinates must be finite, and within {:g}. "
          "Export the mesh again.",
          point.x(), point.y(), point.z(), largestCoordinate));
    }
  }
}

TriangleMesh joined(const std::vector<MeshPart>& parts) {
  TriangleMesh whole;
  for (const MeshPart& part : parts) {
    const auto first = static_cast<int>(whole.points.size());
    whole.points.insert(whole.points.end(), part.mesh.points.begin(), part.mesh.points.end());
    for (const auto& [a, b, c] : part.mesh.triangles) {
      whole.triangles.push_back({first + a, first + b, first + c});
    }
  }
  return whole;
}

}  // namespace

std::string MeshSources::readMain() {
  std::string bytes = read(path_);
  if (trim(bytes).empty()) {
    throw InputError("the file is empty. Check that it was saved or copied whole.");
  }
  return bytes;
}

std::string MeshSources::readBeside(std::string name) {
  std::ranges::replace(name, '\\', '/');
  return read(path_.parent_path() / name);
}

std::string MeshSources::read(const fs::path& path) {
  waitForNextTick(stampOf(path));
  const FileStamp stamp = stamps_[path] = stampOf(path);
  std::error_code ignored;
  if (fs::status(path, ignored).type() == fs::file_type::not_found) {
    throw InputError("the file is missing. Check its path.");
  }
  if (stamp != FileStamp() && !fs::is_regular_file(path, ignored)) {
    throw InputError("this is a folder, a pipe or a device, and not a file. Check its path.");
  }
  bytesRead_ += stamp.size;
  if (bytesRead_ > largestMeshFile) {
    throw InputError(fmt::format("the mesh is larger than the limit of {} MB. Simplify it.",
                                 largestMeshFile >> 20U));
  }
  checkpoint_();
  return readFile(path, largestMeshFile);
}

FileMesh readMesh(MeshSources& sources) {
  FileMesh file = readByEnding(sources);
  for (MeshPart& part : file.parts) {
    checkCoordinates(part.mesh);
    file.triangleCount += std::ssize(part.mesh.triangles);
    part.mesh = welded(part.mesh);
    addRunBounds(part.mesh);
    sources.checkpoint()();
  }
  std::erase_if(file.parts, [](const MeshPart& part) { return part.mesh.triangles.empty(); });
  if (file.parts.empty()) {
    throw InputError("the file has no triangles. Export it with its faces.");
  }
  const TriangleMesh whole = joined(file.parts);
  file.bounds = boundsOf(whole);
  file.enclosure = enclosureOf(whole, sources.checkpoint());
  return file;
}

void checkTriangleCount(std::size_t count) {
  if (count > mostMeshTriangles) {
    throw InputError(fmt::format("the mesh has more than the limit of {} triangles. Simplify it.",
                                 mostMeshTriangles));
  }
}

TriangleMesh meshOfCorners(std::vector<Vec3> corners) {
  TriangleMesh mesh{std::move(corners)};
  mesh.triangles.reserve(mesh.points.size() / 3);
  for (int first = 0; first < std::ssize(mesh.points); first += 3) {
    mesh.triangles.push_back({first, first + 1, first + 2});
  }
  return mesh;
}

}  // namespace pivotry
