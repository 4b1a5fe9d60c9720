#include <cmath>

#include <glm/geometric.hpp>
#include <gtest/gtest.h>

#include "render/scene/build_scene.h"
#include "render/scene/framing.h"
#include "render/scene/surface_mesh.h"
#include "support/models.h"

namespace pivotry::test {
namespace {

// A roof along y, far from the body's origin. Its sides have points of their own, and slope by 0.1.
class Surfaces : public testing::Test {
 protected:
  Mesh shaded() { return shadedMesh(bench.compiled()->appearance.surfaces.at(0)); }

  Workbench bench;
  ItemId body = createRigidBody(bench, "body", {{{"referencePosition", {0, 0, 5}}}});
  ItemId roof = bench.add("ShapeMesh", "roof",
                          {{"body", body},
                           {"points",
                            "1e6, -1, 0; 1e6, 1, 0; 1e6 - 1, 0, -0.1;"
                            "1e6, 1, 0; 1e6, -1, 0; 1e6 + 1, 0, -0.1"},
                           {"triangles", "0, 1, 2; 3, 4, 5"}});
};

TEST_F(Surfaces, AreSmoothUpToTheCreaseAngle) {
  const double ridgeAngle = 2 * std::atan(0.1);
  bench.set(roof, "creaseAngle", 1.01 * ridgeAngle);
  const Mesh smooth = shaded();
  ASSERT_EQ(smooth.vertices.size(), 4U);
  EXPECT_NEAR(smooth.vertices[smooth.indices[0]].normal.z, 1, 1e-6);

  bench.set(roof, "creaseAngle", 0.99 * ridgeAngle);
  const Mesh creased = shaded();
  ASSERT_EQ(creased.vertices.size(), 6U);
  EXPECT_NEAR(creased.vertices[creased.indices[0]].normal.x, -std::sin(ridgeAngle / 2), 1e-6);
}

TEST_F(Surfaces, AreFittedByTheCameraAndTintedWithTheirBody) {
  const Snapshot snapshot = Simulation(bench.compiled()).snapshot();
  const glm::dvec3 target = cameraOf(snapshot, 1).target();
  EXPECT_LT(glm::distance(target, glm::dvec3(1e6, 0, 4.95)), 0.5);

  const auto colorWith = [&](ItemId selection) {
    const Scene scene = buildScene(snapshot, snapshot.system->settings.view, target, {{selection}});
    return scene.opaque.surfaces.at(0).instance.color;
  };
  EXPECT_NE(colorWith(roof), colorWith({}));
  EXPECT_EQ(colorWith(body), colorWith(roof));
}

}  // namespace
}  // namespace pivotry::test
