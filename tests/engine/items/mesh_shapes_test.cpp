#include "engine/io/model_file.h"
#include "support/checks.h"
#include "support/models.h"

namespace pivotry::test {
namespace {

// The tetrahedron with edges of 1, 2 and 3 along the axes.
class MeshShape : public testing::Test {
 protected:
  testing::AssertionResult isRefused(const std::vector<std::string>& parts) {
    return refuses([&] { bench.compiled(); }, parts);
  }

  Workbench bench;
  ItemId body = createRigidBody(bench, "body", {{}, {{"massFrom", "shapes"}, {"density", 80}}});
  ItemId mesh = bench.add("ShapeMesh", "wedge",
                          {{"body", body}, {"points", "0, 0, 0; 1, 0, 0; 0, 2, 0; 0, 0, 300 cm"}});
};

// For edges a, b and c: Ixx = 3m(b² + c²)/80, and Ixy = mab/80.
TEST_F(MeshShape, HasTheMassOfWhatItEncloses) {
  bench.set(mesh, "localPosition", {1e6, 0, 0});
  bench.add("ShapeLines", "outline", {{"body", body}});
  const MassProperties mass = bench.compiled()->nodes[1].mass_N;
  Mat3 inertia;
  inertia << 39, 2, 3, 2, 30, 6, 3, 6, 15;
  EXPECT_NEAR(mass.mass, 80, 1e-12);
  EXPECT_TRUE(isNear(mass.centre, {1e6 + 0.25, 0.5, 0.75}, 1e-9));
  EXPECT_LT((mass.inertia - inertia).norm(), 1e-12);
}

TEST_F(MeshShape, IsClosedWherePointsCoincide) {
  bench.set(mesh, "points", "0, 0, 0; 1, 0, 0; 0, 2, 0; 0, 0, 3; 1, 1e-15, 0");
  bench.set(mesh, "triangles", "0, 2, 1; 0, 1, 3; 0, 3, 2; 4, 2, 3");
  EXPECT_NEAR(bench.compiled()->nodes[1].mass_N.mass, 80, 1e-12);
}

TEST_F(MeshShape, MayBeOpenOrInsideOutUnlessItGivesMass) {
  bench.set(mesh, "triangles", "0, 1, 2; 0, 3, 1; 0, 2, 3; 1, 3, 2");
  EXPECT_TRUE(isRefused({"'wedge'", "inside out"}));
  bench.set(mesh, "triangles", "0, 2, 1; 0, 1, 3; 0, 3, 2");
  EXPECT_TRUE(isRefused({"'wedge'", "not closed along 3 edges", "massFrom"}));
  bench.set(body, "massFrom", "values");
  EXPECT_EQ(bench.compiled()->appearance.surfaces.size(), 1U);
}

TEST_F(MeshShape, RefusesIndicesOfNoPoint) {
  for (const std::string index : {"4", "-1", "0.5"}) {
    bench.set(mesh, "triangles", "0, 1, 2; 0, 1, " + index);
    EXPECT_TRUE(isRefused({"'wedge'", "index " + index + " in row 2", "4 points"}));
  }
  EXPECT_TRUE(refuses([&] { bench.set(mesh, "points", {1, 2, 3, 4}); }, {"points", "rows of"}));
}

TEST_F(MeshShape, IsSavedAsRowsHoweverFew) {
  bench.set(body, "massFrom", "values");
  for (const char* triangles : {"", "2, 1, 0"}) {
    bench.set(mesh, "triangles", triangles);
    const Model saved = bench.result();
    EXPECT_EQ(scopeOfChange(saved, readModel(writeModel(saved))), EditScope::None);
  }
  EXPECT_TRUE(mentions(writeModel(bench.result()), {R"("triangles": [[2, 1, 0]])"}));
}

TEST(LinesShape, TakesThePlaceOfTheStandIn) {
  Workbench bench;
  const ItemId body = createRigidBody(bench, "body", {});
  EXPECT_EQ(bench.compiled()->appearance.solids.size(), 1U);
  bench.add("ShapeLines", "outline", {{"body", body}});
  EXPECT_TRUE(bench.compiled()->appearance.solids.empty());
}

}  // namespace
}  // namespace pivotry::test
