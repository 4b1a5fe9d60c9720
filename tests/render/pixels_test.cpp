#include <numbers>

#include "render/renderer.h"
#include "render/scene/framing.h"
#include "support/checks.h"
#include "support/models.h"

namespace pivotry::test {
namespace {

// The pixels that pass a test, and the box around them.
struct Patch {
  int count = 0;
  int left = largestImageSide;
  int right = -1;
  int top = largestImageSide;
  int bottom = -1;

  int width() const { return right - left + 1; }
  int height() const { return bottom - top + 1; }
};

using PixelTest = std::function<bool(int red, int green, int blue)>;

Patch find(const Image& image, const PixelTest& passes) {
  Patch patch;
  for (int index = 0; index < image.width * image.height; ++index) {
    const std::uint8_t* pixel = &image.rgba[std::size_t{4} * index];
    if (passes(pixel[0], pixel[1], pixel[2])) {
      const int x = index % image.width;
      const int y = index / image.width;
      patch = {patch.count + 1, std::min(patch.left, x), std::max(patch.right, x),
               std::min(patch.top, y), std::max(patch.bottom, y)};
    }
  }
  return patch;
}

bool isInk(int red, int green, int blue) {
  return std::min({red, green, blue}) < 200;
}

bool isText(int red, int green, int blue) {
  return std::max({red, green, blue}) < 130;
}

PixelTest isExactly(int wantedRed, int wantedGreen, int wantedBlue) {
  return [=](int red, int green, int blue) {
    return std::abs(red - wantedRed) <= 1 && std::abs(green - wantedGreen) <= 1 &&
           std::abs(blue - wantedBlue) <= 1;
  };
}

// One force along x at the middle of a white picture, in which a pixel is a millimetre.
class Pixels : public testing::Test {
 protected:
  Pixels() {
    for (const char* assignment :
         {"grid.show=false", "markers.show=false", "bodies.show=false",
          "general.drawCoordinateSystem=false", "general.backgroundColor=1,1,1",
          "general.backgroundColorBottom=1,1,1", "camera.azimuth=0", "camera.elevation=0",
          "camera.projection=orthographic", "openGL.edges=false",
          "camera.distance=0.3/tan(15 deg)"}) {
      bench.assign(assignment);
    }
  }

  Image render() {
    const Snapshot snapshot = Simulation(bench.compiled()).snapshot();
    const View view{snapshot.system->settings.view, cameraOf(snapshot, 1000.0 / 600), 1000, 600};
    return renderer.render(snapshot, view).image;
  }

  Workbench bench;
  ItemId body = createRigidBody(bench, "body", {});
  ItemId force = createForce(bench, "force", {body}, {{"loadVector", {3, 0, 0}}});
  Renderer renderer;
};

TEST_F(Pixels, Show) {
  EXPECT_GT(find(render(), isInk).count, 400);
  bench.assign("loads.show=false");
  EXPECT_EQ(find(render(), isInk).count, 0);
}

TEST_F(Pixels, Colour) {
  EXPECT_GT(find(render(), isExactly(179, 26, 26)).count, 300);
  bench.assign("loads.defaultColor=0,0,1,1");
  EXPECT_EQ(find(render(), isExactly(179, 26, 26)).count, 0);
  EXPECT_GT(find(render(), isExactly(0, 0, 255)).count, 300);
  bench.assign("loads.drawSimplified=false");
  EXPECT_GT(find(render(), [](int red, int, int blue) { return blue > red + 100; }).count, 1500);
}

TEST_F(Pixels, Size) {
  const Patch usual = find(render(), isInk);
  EXPECT_NEAR(usual.left, 500, 1);
  EXPECT_NEAR(usual.width(), 200, 2);
  bench.assign("loads.defaultSize=0.4");
  EXPECT_NEAR(find(render(), isInk).width(), 400, 2);
  bench.assign("loads.fixedLoadSize=false");
  EXPECT_NEAR(find(render(), isInk).width(), 300, 2);
  bench.set(force, "loadVector", {0, 1, 0});
  EXPECT_NEAR(find(render(), isInk).top, 200, 2);  // Up is up.
}

TEST_F(Pixels, RadiusAndTiling) {
  bench.assign("loads.drawSimplified=false");
  bench.assign("loads.defaultRadius=0.01");
  const Patch round = find(render(), isInk);
  EXPECT_NEAR(round.height(), 50, 2);
  EXPECT_NEAR(round.count, 125 * 20 + 75 * 25, 150);
  bench.assign("general.axesTiling=3");
  EXPECT_LT(find(render(), isInk).count, 0.9 * round.count);
}

TEST_F(Pixels, Numbers) {
  EXPECT_EQ(find(render(), isText).count, 0);
  bench.assign("loads.showNumbers=true");
  const Patch atTip = find(render(), isText);
  EXPECT_GT(atTip.count, 15);
  EXPECT_NEAR(atTip.left, 708, 6);
  EXPECT_NEAR(atTip.top + atTip.height() / 2.0, 300, 3);
  bench.set(force, "loadVector", {0, 0, 0});
  EXPECT_NEAR(find(render(), isInk).left, 508, 6);
}

TEST_F(Pixels, NumbersAtOneTipDoNotHideEachOther) {
  bench.assign("loads.showNumbers=true");
  const Patch one = find(render(), isText);
  createForce(bench, "second", {body}, {{"loadVector", {3, 0, 0}}});
  const Patch both = find(render(), isText);
  EXPECT_EQ(both.top, one.top);
  EXPECT_GT(both.height(), 2 * one.height());
}

TEST_F(Pixels, ShapesHaveTheirOutlinesAndAreLit) {
  constexpr double pi = std::numbers::pi;
  bench.assign("loads.show=false");
  bench.assign("bodies.show=true");
  const std::vector<std::tuple<const char*, Assignments, double>> shapes = {
      {"ShapeBox", {{"size", {0.3, 0.2, 0.1}}}, 300 * 200},
      {"ShapeSphere", {{"radius", 0.1}}, pi * 100 * 100},
      {"ShapeCylinder", {{"radius", 0.1}, {"length", 0.3}}, 300 * 200},
      {"ShapeCapsule", {{"radius", 0.1}, {"length", 0.3}}, 300 * 200 + pi * 100 * 100}};
  for (const auto& [type, dimensions, area] : shapes) {
    const ItemId shape = bench.add(type, "shape", dimensions);
    bench.set(shape, "body", body);
    const Image image = render();
    EXPECT_NEAR(find(image, isInk).count, area, 0.015 * area) << type;
    EXPECT_GT(find(image, [](int red, int, int blue) { return red < 200 && blue > 170; }).count,
              0.3 * area)
        << type;
    bench.remove(shape);
  }
}

TEST_F(Pixels, ThePrintStyleOutlinesEachSolidInDarkInk) {
  constexpr double pi = std::numbers::pi;
  for (const char* assignment : {"loads.show=false", "bodies.show=true", "general.style=print",
                                 "openGL.edges=true", "openGL.lineWidth=4/0.65"}) {
    bench.assign(assignment);
  }
  const std::vector<std::tuple<const char*, Assignments, double>> shapes = {
      {"ShapeBox", {{"size", {0.3, 0.2, 0.1}}}, 1000},
      {"ShapeSphere", {{"radius", 0.1}}, 2 * pi * 100},
      {"ShapeCylinder", {{"radius", 0.1}, {"length", 0.3}}, 1000},
      {"ShapeCapsule", {{"radius", 0.1}, {"length", 0.3}}, 600 + 2 * pi * 100}};
  for (const auto& [type, dimensions, perimeter] : shapes) {
    const ItemId shape = bench.add(type, "shape", dimensions);
    bench.set(shape, "body", body);
    EXPECT_NEAR(find(render(), isText).count, 4 * perimeter, 0.6 * perimeter) << type;
    bench.remove(shape);
  }
}

TEST_F(Pixels, AMeshLooksTheSameFromBehindAndFollowsEdits) {
  bench.assign("loads.show=false");
  bench.assign("bodies.show=true");
  const ItemId mesh = bench.add(
      "ShapeMesh", "sail",
      {{"body", body}, {"points", "0, 0, 0; 0.2, 0, 0; 0, 0.1, 0"}, {"triangles", "0, 1, 2"}});
  const Image front = render();
  EXPECT_NEAR(find(front, isInk).count, 200.0 * 100 / 2, 200);
  bench.set(mesh, "triangles", "0, 2, 1");
  EXPECT_TRUE(render().rgba == front.rgba);
  bench.set(mesh, "points", "0, 0, 0; 0.4, 0, 0; 0, 0.1, 0");
  EXPECT_NEAR(find(render(), isInk).count, 400.0 * 100 / 2, 400);
  bench.set(body, "color", {0, 0, 0, 0.1});
  EXPECT_EQ(find(render(), isInk).count, 0);
}

TEST_F(Pixels, LinesShowOnTheFaceThatTheyLieIn) {
  bench.assign("loads.show=false");
  bench.assign("bodies.show=true");
  bench.assign("camera.elevation=0.7");
  bench.add("ShapeBox", "block", {{"body", body}, {"size", {0.4, 0.2, 0.2}}});
  bench.add("ShapeLines", "mark",
            {{"body", body},
             {"segments", "-0.1, -0.03, 0.1, 0.1, 0.05, 0.1"},
             {"useBodyColor", false},
             {"color", {1, 0, 0}}});
  const Patch line = find(render(), [](int red, int, int blue) { return red > blue + 100; });
  EXPECT_NEAR(line.width(), 200, 2);
  EXPECT_GE(line.count, 200);
}

}  // namespace
}  // namespace pivotry::test
