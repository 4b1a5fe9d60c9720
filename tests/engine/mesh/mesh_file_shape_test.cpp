#include "engine/import/mesh_import.h"
#include "engine/import/open_model.h"
#include "engine/io/model_file.h"
#include "engine/io/state_file.h"
#include "engine/model/file_paths.h"
#include "engine/study/job.h"
#include "support/checks.h"
#include "support/mesh_files.h"
#include "support/models.h"

namespace pivotry::test {
namespace {

namespace fs = std::filesystem;

// A block of 100 by 200 by 300 mm, with a corner at the file's origin. It weighs 12 kg.
class MeshFileShape : public testing::Test {
 protected:
  static double massOf(const Model& model) { return compile(model)->nodes[1].mass_N.mass; }

  std::string warnings() { return linesOf(bench.compiled()->warnings); }

  ScratchFolder folder;
  TriangleMesh block = boxMesh({100, 200, 300}, {50, 100, 150});
  std::string path = writeMeshFile(folder / "old/meshes/block.stl", binaryStl(block));
  Workbench bench;
  ItemId body = createRigidBody(bench, "body", {{}, {{"massFrom", "shapes"}, {"density", 2000}}});
  ItemId shape =
      bench.add("ShapeMeshFile", "block", {{"body", body}, {"file", path}, {"unit", "mm"}});
};

TEST_F(MeshFileShape, IsScaledMirroredAndThenPlaced) {
  bench.set(shape, "scale", {-4, 1, 1});
  bench.set(shape, "localRotation", {0, 0, "90 deg"});
  bench.set(shape, "localPosition", {0, 0, 1});
  const SystemPointer system = bench.compiled();
  const MassProperties& mass = system->nodes[1].mass_N;
  EXPECT_NEAR(mass.mass, 48, 1e-12);
  EXPECT_TRUE(isNear(mass.centre, {-0.1, -0.2, 1.15}, 1e-12));
  const Vec3 moments = 48.0 / 12 * Vec3(0.16 + 0.09, 0.04 + 0.09, 0.04 + 0.16);
  EXPECT_LT((mass.inertia - Mat3(moments.asDiagonal())).norm(), 1e-12);
  EXPECT_TRUE(isNear(system->appearance.surfaces.at(0).bounds.min(), {-0.4, 0, 0}, 1e-12));
  EXPECT_EQ(warnings(), "");

  bench.set(shape, "scale", {1, 0, 1});
  EXPECT_TRUE(refuses([&] { bench.compiled(); }, {"'block'", "scale is 1, 0, 1"}));
}

TEST_F(MeshFileShape, WarnsIfItIsOpenAndGivesMass) {
  block.triangles.erase(block.triangles.begin(), block.triangles.begin() + 2);
  writeMeshFile(path, binaryStl(block));
  EXPECT_NEAR(massOf(bench.result()), 12, 1e-12);
  EXPECT_TRUE(mentions(warnings(), {"'block.stl'", "open", "4 edges", "massFrom"}));
  bench.set(body, "massFrom", "values");
  EXPECT_EQ(warnings(), "");
}

TEST_F(MeshFileShape, MayBeMissingUnlessItGivesMass) {
  fs::remove(path);
  EXPECT_TRUE(refuses([&] { bench.compiled(); }, {"'block'", path, "mass", "missing"}));
  bench.set(body, "massFrom", "values");
  EXPECT_TRUE(mentions(warnings(), {"'block'", path, "missing"}));
  EXPECT_EQ(bench.compiled()->appearance.solids.size(), 1U);  // The body's stand-in.

  writeMeshFile(path, binaryStl(block));
  EXPECT_EQ(bench.compiled()->appearance.surfaces.size(), 1U);
}

TEST_F(MeshFileShape, OutlastsItsFileWhileItIsInUse) {
  SystemPointer open = bench.compiled();
  fs::remove(path);
  EXPECT_NEAR(massOf(bench.result()), 12, 1e-12);
  EXPECT_TRUE(mentions(warnings(), {path, "stays as it was"}));
  open = nullptr;
  EXPECT_TRUE(refuses([&] { bench.compiled(); }, {"missing"}));
}

TEST_F(MeshFileShape, HasTheFilesColoursUnlessItIsGivenOne) {
  writeMeshFile(folder / "a.mtl", "newmtl red\nKd 1 0 0\n");
  const std::string flag = "mtllib a.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nusemtl red\nf 1 2 3\n";
  bench.set(shape, "file", writeMeshFile(folder / "flag.obj", flag));
  bench.set(body, "color", {0, 0, 1, 0.5});
  bench.set(shape, "color", {0, 1, 0, 1});
  const auto shown = [&] { return bench.compiled()->appearance.surfaces.at(0).color; };
  EXPECT_EQ(shown(), (Color{1, 0, 0, 0.5}));
  bench.set(shape, "useFileColors", false);
  EXPECT_EQ(shown(), (Color{0, 0, 1, 0.5}));
  bench.set(shape, "useFileColors", true);
  bench.set(shape, "useBodyColor", false);
  EXPECT_EQ(shown(), (Color{0, 1, 0, 1}));
}

TEST_F(MeshFileShape, WarnsOfWhatItLeavesOut) {
  const std::string text = "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\nsurf 0 1 0 1 1 2 3\n";
  bench.set(shape, "file", writeMeshFile(folder / "a.obj", text));
  EXPECT_TRUE(mentions(warnings(), {"'a.obj', line 5: 'surf'", "left out"}));
}

TEST_F(MeshFileShape, IsFoundAfterSavingElsewhereAndMoving) {
  saveModel(bench.result(), folder / "old/a.pivotry");
  EXPECT_TRUE(mentions(textOf(folder / "old/a.pivotry"), {R"("file": "meshes/block.stl")"}));
  fs::create_directory(folder / "old/models");
  saveModel(loadModel(folder / "old/a.pivotry"), folder / "old/models/b.pivotry");
  EXPECT_TRUE(mentions(textOf(folder / "old/models/b.pivotry"), {R"("../meshes/block.stl")"}));
  fs::rename(folder / "old", folder / "new");
  EXPECT_NEAR(massOf(loadModel(folder / "new/a.pivotry")), 12, 1e-12);
  EXPECT_NEAR(massOf(loadModel(folder / "new/models/b.pivotry")), 12, 1e-12);
}

TEST_F(MeshFileShape, HasAPathThatKeepsToLinksWithinTheFolder) {
  fs::create_directory(folder / "project");
  fs::create_directory_symlink(folder / "old/meshes", folder / "project/parts");
  fs::create_directory_symlink(folder / "project", folder / "alias");
  EXPECT_EQ(pathSeenFrom(folder / "alias/parts/block.stl", folder / "project"), "parts/block.stl");
  EXPECT_EQ(pathSeenFrom(folder / "project/parts/block.stl", folder / "alias"), "parts/block.stl");
  EXPECT_EQ(pathIn("parts/../a.stl", folder / "alias"), fs::canonical(folder / "old") / "a.stl");
}

TEST_F(MeshFileShape, IsNotNeededByTheJobsOfAStudy) {
  bench.setParameter("width", 1);
  bench.set(shape, "scale", {"width", 1, 1});
  const auto studyOf = [](const Model& model) {
    return Study(model, {{Variable(model, "width")}, {1, 3}});
  };
  const Study study = studyOf(bench.result());
  const std::string job = writeJob(study, 1);

  bench.set(shape, "file", writeMeshFile(folder / "new/block.stl", binaryStl(block)));
  EXPECT_EQ(studyOf(bench.result()).fingerprint(), study.fingerprint());
  writeMeshFile(folder / "new/block.stl", binaryStl(boxMesh({1, 1, 1})));
  EXPECT_NE(studyOf(bench.result()).fingerprint(), study.fingerprint());

  fs::remove(path);
  EXPECT_EQ(study.changedFile(), path);
  const SystemPointer remote = compile(readJob(job).model);
  EXPECT_NEAR(remote->nodes[1].mass_N.mass, 36, 1e-12);
  EXPECT_EQ(linesOf(remote->warnings), "");
}

TEST_F(MeshFileShape, CountsInASavedStateByItsMassAndNotByItsPlace) {
  Simulation simulation(bench.compiled());
  advanceTo(simulation, 0.1);
  const std::string saved = writeState(simulation.save(), simulation.system());
  const auto notesOnResuming = [&] {
    std::vector<Diagnostic> notes;
    readState(saved, *bench.compiled(), notes);
    return linesOf(notes);
  };
  bench.set(shape, "file", writeMeshFile(folder / "new/block.stl", binaryStl(block)));
  EXPECT_EQ(notesOnResuming(), "");

  bench.set(shape, "file", writeMeshFile(path, textStl(boxMesh({100, 200, 400}))));
  EXPECT_TRUE(mentions(notesOnResuming(), {"model has changed"}));
}

TEST_F(MeshFileShape, IsAllOfAnImportedMesh) {
  const Imported inMillimetres = openModel(path, {.meshUnit = 0.001});
  EXPECT_NEAR(massOf(inMillimetres.model), 6, 1e-12);
  EXPECT_EQ(inMillimetres.model.at("block shape").values.at("unit"), Value("mm"));
  EXPECT_TRUE(mentions(linesOf(inMillimetres.report),
                       {"12 triangles", "0.1 by 0.2 by 0.3 m", "millimetres", "closed", "6 kg"}));
  EXPECT_NEAR(massOf(importMesh(path, {.meshUnit = 0.002}).model), 48, 1e-12);
  EXPECT_TRUE(mentions(linesOf(importMesh(path, {}).report), {"metres are assumed", "suggests"}));

  block.triangles.resize(2);
  const Imported sheet = importMesh(writeMeshFile(path, textStl(block)), {});
  EXPECT_TRUE(mentions(linesOf(sheet.report), {"no volume", "default mass"}));
  EXPECT_EQ(massOf(sheet.model), 1);
}

}  // namespace
}  // namespace pivotry::test
