// What a picture may leave out, or make coarser.

#include "render/scene/detail.h"

#include <numbers>

#include <glm/geometric.hpp>

#include "render/scene/framing.h"
#include "render/scene/staging.h"
#include "support/checks.h"
#include "support/models.h"

namespace pivotry::test {
namespace {

// From the front, at a pixel for each millimetre of the plane z = 0.
View millimetreView(Quality quality, bool isOrthographic = true) {
  CameraSettings camera{.distance = 0.36 / std::tan(std::numbers::pi / 12)};
  camera.isOrthographic = isOrthographic;
  return {.camera = Camera(camera, 1), .quality = quality};
}

// How far the middle of a side of the cylinder's mesh lies inside its circle, of width 1.
double flatteningOf(Fineness fineness) {
  const Mesh mesh = makeMesh(MeshKind::Cylinder, 12, fineness);
  double nearest = 0.5;
  for (std::size_t first = 0; first < mesh.indices.size(); first += 3) {
    for (std::size_t corner = 0; corner < 3; ++corner) {
      const Mesh::Vertex& from = mesh.vertices[mesh.indices[first + corner]];
      const Mesh::Vertex& to = mesh.vertices[mesh.indices[first + (corner + 1) % 3]];
      if (from.normal.z == 0) {
        nearest =
            std::min<double>(nearest, glm::length(glm::vec2(from.position + to.position)) / 2);
      }
    }
  }
  return 0.5 - nearest;
}

TEST(Detail, AStillFrameIsOffByUnderATenthOfAPixelWhereItIsCoarser) {
  const Detail detail(millimetreView(Quality::Best));
  int coarserCount = 0;
  for (int tenths = 1; tenths < 100; ++tenths) {
    const double pixels = tenths / 10.0;
    const Fineness fineness = detail.finenessOf(pixels / 1000, {}, 0);
    EXPECT_LT(pixels * flatteningOf(fineness), 0.1) << pixels;
    EXPECT_FALSE(detail.omits(pixels / 1000, {}));
    coarserCount += fineness != Fineness::Fine ? 1 : 0;
  }
  EXPECT_GT(coarserCount, 50);
  EXPECT_FALSE(detail.omits(0.01, {100, 0, 0}));
}

TEST(Detail, WhatReachesTowardsTheEyeIsFine) {
  const View view = millimetreView(Quality::Rough, false);
  const Detail detail(view);
  const double distance = view.camera.distance();
  EXPECT_EQ(detail.finenessOf(0.002, {}, 0), Fineness::Tiny);
  EXPECT_EQ(detail.finenessOf(0.002, {0, 0, 0.99 * distance}, 0), Fineness::Fine);
  EXPECT_EQ(detail.finenessOf(0.002, {}, 2 * distance), Fineness::Fine);
}

TEST(Detail, AMovingFrameOmitsMarksOnlyBeyondItsEdges) {
  const Detail detail(millimetreView(Quality::Rough));
  EXPECT_FALSE(detail.omits(0.02, {0.65, 0, 0}));
  EXPECT_TRUE(detail.omits(0.02, {0.67, 0, 0}));
  EXPECT_FALSE(detail.omits(0.02, {0, -0.37, 0}));
  EXPECT_TRUE(detail.omits(0.02, {0, -0.39, 0}));
}

TEST(Detail, AMovingFrameFromAfarKeepsEveryBodyAndLoadAndTheSelection) {
  const Snapshot snapshot = Simulation(compile(chainModel(1000))).snapshot();
  View view{snapshot.system->settings.view, cameraOf(snapshot, 16.0 / 9)};
  view.quality = Quality::Rough;
  view.emphasis.selection = {snapshot.system->model.at("hinge 500").id,
                             snapshot.system->model.at("hinge 600").id};
  EdgeFinder edges;
  const Scene scene = Staging(snapshot, view, edges).scene;

  // A hinge is two cylinders and a dial of two boxes, and an arrow keeps its shaft.
  EXPECT_EQ(scene.opaque.of(MeshKind::Box).size(), 1000U + 2 * 2);
  EXPECT_EQ(scene.opaque.of(MeshKind::Cylinder).size(), 2U * 2);
  EXPECT_EQ(scene.arrows.lines.size(), 2U * 1000);
}

}  // namespace
}  // namespace pivotry::test
