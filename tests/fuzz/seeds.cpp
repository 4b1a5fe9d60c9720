#include "fuzz/seeds.h"

#include <array>
#include <cstring>

#include "engine/import/open_model.h"
#include "engine/io/files.h"
#include "engine/io/model_file.h"
#include "engine/io/state_file.h"
#include "engine/io/stored_scene.h"
#include "engine/model/file_paths.h"
#include "engine/run/simulation.h"
#include "engine/system/compile.h"

namespace pivotry::fuzz {
namespace {

namespace fs = std::filesystem;

// Larger examples are mostly meshes, and would slow the search.
constexpr std::size_t largestSeedExample = 12'000;

std::string projectFile(const fs::path& path) {
  return readFile(PIVOTRY_SOURCE_DIR / path, std::size_t{1} << 20U);
}

std::string seedFile(const std::string& name) {
  return projectFile(seedPath(name));
}

Model withMeshesBeside(const Model& model) {
  return withPathsReplaced(model, [](const fs::path& file) { return file.filename(); });
}

std::string savedState() {
  Simulation simulation(seedSystem());
  runToEnd(simulation);
  return writeState(simulation.save(), *seedSystem());
}

std::string binaryTetrahedron() {
  using Facet = std::array<float, 12>;  // A normal and three corners.
  const std::array<Facet, 4> facets = {{{0, 0, 0, 0, 0, 0, 0, 1, 0, 1, 0, 0},
                                        {0, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1},
                                        {0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 1, 0},
                                        {0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1}}};
  std::string bytes(84, '\0');
  bytes[80] = facets.size();
  for (const Facet& facet : facets) {
    std::string record(50, '\0');
    std::memcpy(record.data(), facet.data(), sizeof facet);
    bytes += record;
  }
  return bytes;
}

}  // namespace

fs::path seedPath(const std::string& name) {
  return fs::path(PIVOTRY_SOURCE_DIR) / "tests/fuzz/seeds" / name;
}

const SystemPointer& seedSystem() {
  static const SystemPointer system = compile(loadModel(seedPath("wheels.pivotry")));
  return system;
}

Seeds modelSeeds() {
  Seeds seeds = {seedFile("wheels.pivotry"), projectFile("tests/data/format-1.pivotry")};
  for (const char* name : {"joints.adm", "forces.adm", "forces.xml", "arm.urdf"}) {
    seeds.push_back(writeModel(withMeshesBeside(openModel(seedPath(name)).model)));
  }
  for (const auto& example : fs::directory_iterator(PIVOTRY_SOURCE_DIR "/assets/examples")) {
    if (example.file_size() <= largestSeedExample) {
      seeds.push_back(projectFile(example));
    }
  }
  return seeds;
}

Seeds stateSeeds() {
  return {savedState()};
}

Seeds sceneSeeds() {
  const Model model = withMeshesBeside(seedSystem()->model);
  return {projectFile("tests/data/scene-1.png"), writeScene({model, 0.2, false, savedState()}),
          writeScene({Model(), 0, true, ""})};
}

Seeds expressionSeeds() {
  return {"10*cos(2*pi*t) - crank^2/(1 + x)",
          "9.81 m/s^2 * 2.5e-1 kg + 3 kN",
          "if(t < 2 and not x >= 1 or t == 0, step(t, 0, 0, 1, 30 deg), -2**-t)",
          "min(1, t, max(x, .5)) + mod(t, 2)*sign(x) + floor(t) + atan2(t, x)",
          "cubspl(t, 1, 2) + akispl(x, 1) + integral(abs(sin(t)))",
          "dm(1, 2)*vr(1, 2) + psi(2) + fx(3, 0, 1)",
          "2×3 mm² − 1 µm·crank"};
}

Seeds userListSeeds() {
  return {"USER(1., .5, 1E-002, 1D-3, +90D)", "user (ratio, 2*(3 + reach/1 m))", "[1; 2\n3]", ""};
}

Seeds adamsSeeds() {
  return {seedFile("joints.adm"), seedFile("forces.adm") + commandsMark + seedFile("forces.acf")};
}

Seeds motionSolveSeeds() {
  return {seedFile("forces.xml"), projectFile("assets/subroutines/gears.xml")};
}

Seeds urdfSeeds() {
  return {seedFile("arm.urdf")};
}

Seeds csvSeeds() {
  return {seedFile("force.csv"), seedFile("measured.csv"), seedFile("cases.csv"),
          "time_ms\tangle°\n% note\n0\t1'000.5\n1\t2 rev\n", "0 1\n2 3\n"};
}

Seeds stlSeeds() {
  return {seedFile("corner.stl"), binaryTetrahedron()};
}

}  // namespace pivotry::fuzz
