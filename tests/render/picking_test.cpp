#include "render/pick/picking.h"

#include <numbers>

#include "engine/core/triangle_mesh.h"
#include "engine/editing/attach.h"
#include "engine/editing/creation.h"
#include "render/pick/ray_hits.h"
#include "render/pick/snapping.h"
#include "support/checks.h"
#include "support/drawing.h"
#include "support/models.h"

namespace pivotry::test {
namespace {

constexpr double width = 900;
constexpr double height = 600;

Camera cameraAt(double azimuth, double elevation, bool isOrthographic) {
  return {{{0.3, 0.1, 0}, 1.8, azimuth, elevation, isOrthographic}, 1};
}

// A pinned link from (0, 0) to (0.4, 0) with a force at its end, and a box from (0.5, 0.2) to
// (0.7, 0.3), which is 0.1 deep.
class Picking : public testing::Test {
 protected:
  static Model model() {
    ModelEdit edit(drawnChain({{0, 0, 0}, {0.4, 0, 0}}, false));
    drawBox(edit, {}, {0.5, 0.2, 0}, {0.7, 0.3, 0});
    attachLoad(edit, itemType("Force"),
               {.p_W = {0.4, 0, 0}, .body = edit.result().at("link 1").id, .X_WB = {{0.2, 0, 0}}},
               {0, 5, 0});
    return edit.result();
  }

  Pixel pixelOf(const Vec3& p_W) const { return *projection.pixelOf(p_W); }

  std::string nameAt(const Vec3& p_W) const {
    const std::optional<Hit> hit = Picker(*shown, view, projection).itemAt(pixelOf(p_W));
    return hit ? shown->system->nameOf(hit->item) : "";
  }

  Spot spotNear(const Vec3& p_W, ItemId except = {}, bool snaps = true) const {
    return findSpot(*shown, view, projection, {pixelOf(p_W), {2, 0, 0.05}, except, snaps}).value();
  }

  SnapshotPointer shown = startOf(model());
  ViewSettings view = shown->system->settings.view;
  Projection projection{cameraAt(0, 0, true), width, height};
};

TEST(Projection, AgreesWithWhatIsDrawnAndItsRaysMeetTheirPoints) {
  const Vec3 p_W(0.5, -0.2, 0.3);
  for (const bool isOrthographic : {false, true}) {
    const Camera camera = cameraAt(0.7, 0.4, isOrthographic);
    const Projection projection(camera, width, height);
    const Pixel pixel = *projection.pixelOf(p_W);
    const glm::dvec2 place = camera.placeOf({p_W.x(), p_W.y(), p_W.z()}, width / height);
    EXPECT_NEAR(pixel.x(), width * (1 + place.x) / 2, 1e-9);
    EXPECT_NEAR(pixel.y(), height * (1 - place.y) / 2, 1e-9);
    EXPECT_TRUE(isNear(*projection.onPlane(pixel, {0, 0, 0.3}, Vec3::UnitZ()), p_W, 1e-12));
    EXPECT_NEAR(*projection.alongLine(pixel, {{0.1, -0.2, 0.3}, Vec3::UnitX()}), 0.4, 1e-12);
  }
}

TEST(Projection, GivesNoPixelWhereNumbersOverflow) {
  const Projection projection(cameraAt(0, 0, true), width, height);
  EXPECT_FALSE(projection.pixelOf(Vec3::Constant(1e308)));
}

TEST(RayHits, EnterEachKindOfSolidWhereGeometrySays) {
  const Ray down{{0.3, 0, 5}, -Vec3::UnitZ()};
  const Vec3 size(1, 1, 2);
  EXPECT_NEAR(hitSolid(down, Solid::Kind::Box, size)->distance, 4, 1e-12);
  EXPECT_NEAR(hitSolid(down, Solid::Kind::Cylinder, size)->distance, 4, 1e-12);
  EXPECT_NEAR(hitSolid(down, Solid::Kind::Sphere, size)->distance, 4.6, 1e-12);
  EXPECT_NEAR(hitSolid(down, Solid::Kind::Capsule, size)->distance, 3.6, 1e-12);
  EXPECT_TRUE(isNear(hitSolid(down, Solid::Kind::Capsule, size)->normal, {0.6, 0, 0.8}, 1e-12));
  EXPECT_FALSE(hitSolid({{0.4, 0.4, 5}, -Vec3::UnitZ()}, Solid::Kind::Cylinder, size));

  const TriangleMesh slope{{{0, -1, 0}, {1, 0, 1}, {0, 1, 0}}, {{0, 1, 2}}};
  const Surface surface{std::make_shared<TriangleMesh>(slope), boundsOf(slope)};
  EXPECT_NEAR(hitSurface(down, surface)->distance, 4.7, 1e-12);
  EXPECT_FALSE(hitSurface({{0.9, 0.9, 5}, -Vec3::UnitZ()}, surface));
}

TEST_F(Picking, FindsBodiesJointsAndArrowsAndWhatLiesInABox) {
  EXPECT_EQ(nameAt({0.2, 0, 0}), "link 1");
  EXPECT_EQ(nameAt({0, 0, 0}), "hinge 1");
  EXPECT_EQ(nameAt({0.4, 0.19, 0}), "force 1");
  EXPECT_EQ(nameAt({0.2, 0.2, 0}), "");
  const Picker picker(*shown, view, projection);
  const Model& built = shown->system->model;
  EXPECT_EQ(picker.itemsIn({pixelOf({0.1, 0.15, 0}), pixelOf({0.8, -0.1, 0})}),
            (std::vector{built.at("link 1").id, built.at("force 1").id}));
  view.showConnectors = false;
  EXPECT_EQ(nameAt({0.004, 0, 0}), "link 1");
  projection = Projection({{{0, 0, 0}, 30, 0, 0, true}, 1}, width, height);
  EXPECT_EQ(nameAt({0.15, -0.05, 0}), "link 1");
}

TEST_F(Picking, FindsATorqueThatIsSeenEndOnByItsCurl) {
  ModelEdit edit(model());
  attachLoad(edit, itemType("Torque"),
             {.p_W = {0.2, 0, 0}, .body = edit.result().at("link 1").id, .X_WB = {{0.2, 0, 0}}},
             {0, 0, 1});
  shown = startOf(edit.result());
  const Vec3 onCurl(0.2, 0.07, 0);
  view.loads.drawSimplified = false;
  EXPECT_EQ(nameAt(onCurl), "torque 1");
  view.loads.drawSimplified = true;
  EXPECT_EQ(nameAt(onCurl), "");
}

TEST_F(Picking, SnapsWithinThePlaneOfADrawing) {
  const std::vector<std::tuple<Vec3, Spot::Kind, Vec3>> cases = {
      {{0.408, 0.008, 0}, Spot::Kind::End, {0.4, 0, 0}},
      {{0.605, 0.255, 0}, Spot::Kind::Centre, {0.6, 0.25, 0}},
      {{0.705, 0.305, 0}, Spot::Kind::Edge, {0.7, 0.3, 0}},
      {{0.495, 0.25, 0}, Spot::Kind::Face, {0.5, 0.25, 0}},
      {{0.304, 0.005, 0}, Spot::Kind::Axis, {0.3, 0, 0}},
      {{0.11, 0.19, 0}, Spot::Kind::Grid, {0.1, 0.2, 0}}};
  for (const auto& [cursor, kind, expected] : cases) {
    const Spot spot = spotNear(cursor);
    EXPECT_STREQ(nameOf(spot.kind), nameOf(kind));
    EXPECT_TRUE(isNear(spot.p_W, expected, 1e-12));
    EXPECT_EQ(static_cast<bool>(spot.shape), kind != Spot::Kind::Grid);
  }
  EXPECT_TRUE(isNear(spotNear({0.11, 0.19, 0}, {}, false).p_W, {0.11, 0.19, 0}, 1e-12));
  const Model& built = shown->system->model;
  EXPECT_EQ(spotNear({0, 0, 0}).body, built.at("link 1").id);
  EXPECT_EQ(spotNear({0, 0, 0}, built.at("link 1").id).body, built.at("ground").id);
}

TEST_F(Picking, InSpaceAFaceGivesItsNormalAndTheFarSideIsLeftOut) {
  projection = Projection(cameraAt(0.6, 0.5, false), width, height);
  const Spot top = spotNear({0.6, 0.3, 0.003});
  EXPECT_TRUE(isNear(top.p_W, {0.6, 0.3, 0}, 1e-12));
  EXPECT_TRUE(isNear(top.axis_W.value(), Vec3::UnitY(), 1e-12));
  EXPECT_TRUE(isNear(spotNear({0.7, 0.3, 0.05}).p_W, {0.7, 0.3, 0.05}, 1e-12));
  EXPECT_FALSE(isNear(spotNear({0.5, 0.2, -0.05}).p_W, {0.5, 0.2, -0.05}, 1e-3));

  // From here the box hides the link's free end.
  projection =
      Projection(cameraAt(std::numbers::pi / 2, std::atan2(0.25, 0.2), true), width, height);
  EXPECT_EQ(spotNear({0.4, 0, 0}).body, shown->system->model.at("box 1").id);
}

}  // namespace
}  // namespace pivotry::test
