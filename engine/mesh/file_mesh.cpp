#include "engine/mesh/file_mesh.h"

#include <algorithm>
#include <map>
#include <mutex>

#include "engine/core/paths.h"
#include "engine/core/text.h"
#include "engine/mesh/mesh_reader.h"
#include "engine/model/file_paths.h"

namespace pivotry {
namespace {

namespace fs = std::filesystem;

// Of the meshes that nothing uses. A million triangles take about 25 MB.
constexpr long long mostIdleTriangles = 4'000'000;
constexpr int mostIdleFiles = 500;

struct Reading {
  FoundMesh found;
  MeshSources::Stamps stamps;
};

class MeshCache {
 public:
  std::optional<Reading> recall(const fs::path& path) {
    const std::lock_guard lock(mutex_);
    const auto entry = entries_.find(pathIn(path, {}));
    if (entry == entries_.end()) {
      return std::nullopt;
    }
    Reading& reading = entry->second.reading;
    if (!reading.found.problem.empty() && reading.found.mesh.use_count() == 1) {
      reading.found.mesh = nullptr;
    }
    entry->second.lastUse = ++clock_;
    return reading;
  }

  // After a failure, a model that is open goes on with the mesh that it has.
  FoundMesh remember(const fs::path& path, Reading reading) {
    const std::lock_guard lock(mutex_);
    Entry& entry = entries_[pathIn(path, {})];
    if (!reading.found.mesh && entry.isInUse()) {
      reading.found.mesh = entry.reading.found.mesh;
    }
    entry = {reading, ++clock_};
    forgetOldest();
    return reading.found;
  }

 private:
  struct Entry {
    Reading reading;
    std::uint64_t lastUse = 0;

    bool isInUse() const { return reading.found.mesh.use_count() > 1; }
  };
  using Entries = std::map<fs::path, Entry>;

  void forgetOldest() {
    std::map<std::uint64_t, Entries::iterator, std::greater<>> idle;
    for (auto entry = entries_.begin(); entry != entries_.end(); ++entry) {
      if (!entry->second.isInUse()) {
        idle[entry->second.lastUse] = entry;
      }
    }
    long long triangles = 0;
    int files = 0;
    for (const auto& [lastUse, entry] : idle) {
      const FileMesh* mesh = entry->second.reading.found.mesh.get();
      triangles += mesh != nullptr ? mesh->triangleCount : 0;
      if (++files > mostIdleFiles || (files > 1 && triangles > mostIdleTriangles)) {
        entries_.erase(entry);
      }
    }
  }

  std::mutex mutex_;  // It is never held while a file is read.
  Entries entries_;
  std::uint64_t clock_ = 0;
};

bool isCurrent(const Reading& reading) {
  return std::ranges::all_of(reading.stamps,
                             [](const auto& file) { return stampOf(file.first) == file.second; });
}

MeshCache& cache() {
  static auto& cache = *new MeshCache;  // A thread may still be reading when the program ends.
  return cache;
}

FoundMesh readAnew(const fs::path& path, const Checkpoint& checkpoint) {
  MeshSources sources(pathIn(path, {}), checkpoint ? checkpoint : Checkpoint([] {}));
  FoundMesh found;
  try {
    found.mesh = std::make_shared<FileMesh>(readMesh(sources));
  } catch (const InputError& error) {
    found.problem = error.what();
  } catch (const std::bad_alloc&) {
    found.problem = "there is not enough memory to read the file. Simplify the mesh.";
  }
  return cache().remember(path, {found, sources.stamps()});
}

}  // namespace

double FileMesh::lengthOf(std::string_view unitName) const {
  const auto named = std::ranges::find(meshUnits(), unitName, &MeshUnit::name);
  return named != meshUnits().end() ? named->metres : unit.value_or(1);
}

std::string FileMesh::likelyUnit() const {
  constexpr double largeMachine = 10;
  return !unit && bounds.sizes().maxCoeff() > largeMachine ? "mm" : "auto";
}

const std::vector<MeshUnit>& meshUnits() {
  static const std::vector<MeshUnit> units = {
      {"m", "metres", 1},          {"dm", "decimetres", 0.1},   {"cm", "centimetres", 0.01},
      {"mm", "millimetres", 1e-3}, {"um", "micrometres", 1e-6}, {"in", "inches", 0.0254},
      {"ft", "feet", 0.3048}};
  return units;
}

const std::vector<std::string>& meshEndings() {
  static const std::vector<std::string> endings = {".stl", ".obj", ".dae", ".gltf", ".glb"};
  return endings;
}

bool isMeshFile(const fs::path& path) {
  return std::ranges::count(meshEndings(), endingOf(path)) > 0;
}

FoundMesh findMesh(const fs::path& path) {
  const std::optional<Reading> known = cache().recall(path);
  return known && isCurrent(*known) ? known->found : readAnew(path, {});
}

FoundMesh recallMesh(const fs::path& path) {
  return cache().recall(path).value_or(Reading()).found;
}

std::shared_ptr<const FileMesh> loadMesh(const fs::path& path, const Checkpoint& checkpoint) {
  const std::optional<Reading> known = cache().recall(path);
  const FoundMesh found = known && known->found.problem.empty() && isCurrent(*known)
                              ? known->found
                              : readAnew(path, checkpoint);
  if (!found.problem.empty()) {
    throw InputError(found.problem);
  }
  return found.mesh;
}

std::string describeDefect(const Enclosure& enclosure) {
  std::vector<std::string> defects;
  if (enclosure.openEdges > 0) {
    defects.push_back("is open (not closed along " + countOf(enclosure.openEdges, "edge") + ")");
  }
  if (enclosure.volume.mass == 0) {
    defects.emplace_back("encloses no volume");
  }
  return join(defects, " and ");
}

}  // namespace pivotry
