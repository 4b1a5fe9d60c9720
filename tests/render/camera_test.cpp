#include "render/scene/camera.h"

#include <glm/geometric.hpp>
#include <gtest/gtest.h>

namespace pivotry::test {
namespace {

constexpr double aspect = 1.6;

Camera tilted(bool isOrthographic) {
  return Camera({{1, 2, 3}, 4, 0.7, 0.4, isOrthographic}, 1);
}

TEST(Camera, ZoomKeepsWhatIsUnderTheCursorThere) {
  for (const bool isOrthographic : {false, true}) {
    Camera camera = tilted(isOrthographic);
    const glm::dvec3 point = camera.target() + camera.axes() * glm::dvec3(0.8, -0.3, 0);
    const glm::dvec2 place = camera.placeOf(point, aspect);
    camera.zoomAt(place, 2.5, aspect);
    EXPECT_LT(glm::length(camera.placeOf(point, aspect) - place), 1e-12);
    EXPECT_DOUBLE_EQ(camera.distance(), 1.6);
  }
}

TEST(Camera, PanMovesThePictureWithTheCursor) {
  Camera camera = tilted(false);
  camera.pan({0.3, -0.2}, aspect);
  EXPECT_LT(glm::length(camera.placeOf({1, 2, 3}, aspect) - glm::dvec2(0.3, -0.2)), 1e-12);
}

TEST(Camera, OnlyPerspectiveMakesNearThingsLarger) {
  const auto growth = [](const Camera& camera) {
    const auto rightAt = [&](double depth) {
      return camera.placeOf(camera.target() + camera.axes() * glm::dvec3(0.1, 0, depth), aspect).x;
    };
    return rightAt(2) / rightAt(0);
  };
  EXPECT_NEAR(growth(tilted(false)), 2, 1e-12);
  EXPECT_NEAR(growth(tilted(true)), 1, 1e-12);
}

TEST(Camera, FitShowsEveryPointAndFillsThePicture) {
  const std::vector<glm::dvec3> points = {{100, 0, 0}, {103, 1, -2}, {99, -1, 1}, {101, 2, 0}};
  for (const double shape : {0.5, 2.0}) {
    Camera camera = tilted(shape > 1);
    camera.fit(points, shape);
    double furthest = 0;
    for (const glm::dvec3& point : points) {
      const glm::dvec2 place = glm::abs(camera.placeOf(point, shape));
      furthest = std::max({furthest, place.x, place.y});
    }
    EXPECT_LT(furthest, 1);
    EXPECT_GT(furthest, 0.7);
  }
}

TEST(Camera, StandardViewsFollowTheUpAxis) {
  const auto toEye = [](int upAxis, StandardView view) {
    Camera camera({}, upAxis);
    camera.lookFrom(view);
    return camera.axes()[2];
  };
  EXPECT_LT(glm::distance(toEye(1, StandardView::Front), {0, 0, 1}), 1e-15);
  EXPECT_LT(glm::distance(toEye(1, StandardView::Right), {1, 0, 0}), 1e-15);
  EXPECT_LT(glm::distance(toEye(1, StandardView::Top), {0, 1, 0}), 1e-15);
  EXPECT_LT(glm::distance(toEye(2, StandardView::Front), {0, -1, 0}), 1e-15);
  EXPECT_LT(glm::distance(toEye(2, StandardView::Bottom), {0, 0, -1}), 1e-15);
  EXPECT_LT(glm::distance(toEye(2, StandardView::Isometric), glm::normalize(glm::dvec3(1, -1, 1))),
            1e-15);
}

}  // namespace
}  // namespace pivotry::test
