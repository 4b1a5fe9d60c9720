#include "render/scene/camera.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numbers>

#include <glm/ext/matrix_clip_space.hpp>
#include <glm/ext/matrix_transform.hpp>

namespace pivotry {
namespace {

using std::numbers::pi;
constexpr double nearestDistance = 1e-9;
constexpr double farthestDistance = 1e12;

// Half the picture's width and height, at unit distance. The view is 30° high, and opens up in a
// narrow picture so that a saved camera still shows the model's whole width.
glm::dvec2 halfExtent(double aspect) {
  constexpr double narrowestAspect = 1.35;
  const double halfHeight = std::tan(pi / 12) * std::max(1.0, narrowestAspect / aspect);
  return {halfHeight * aspect, halfHeight};
}

}  // namespace

Camera::Camera(const CameraSettings& settings, int upAxis)
    : target_(settings.target[0], settings.target[1], settings.target[2]),
      azimuth_(settings.azimuth),
      elevation_(settings.elevation),
      isOrthographic_(settings.isOrthographic),
      upAxis_(upAxis) {
  if (settings.distance != automatic) {
    distance_ = settings.distance;
  }
}

CameraSettings Camera::settings() const {
  return {{target_.x, target_.y, target_.z}, distance_, azimuth_, elevation_, isOrthographic_};
}

double Camera::halfHeight(double aspect) const {
  return distance_ * halfExtent(aspect).y;
}

glm::dmat3 Camera::axes() const {
  const glm::dvec3 worldRight(1, 0, 0);
  glm::dvec3 worldUp(0);
  worldUp[upAxis_] = 1;
  const glm::dvec3 worldFront = glm::cross(worldRight, worldUp);
  const glm::dvec3 right = std::cos(azimuth_) * worldRight - std::sin(azimuth_) * worldFront;
  const glm::dvec3 toEye =
      std::cos(elevation_) * glm::cross(right, worldUp) + std::sin(elevation_) * worldUp;
  return {right, glm::cross(toEye, right), toEye};
}

void Camera::orbit(double azimuthChange, double elevationChange) {
  azimuth_ = std::remainder(azimuth_ + azimuthChange, 2 * pi);
  elevation_ = std::clamp(elevation_ + elevationChange, -pi / 2, pi / 2);
}

void Camera::lookFrom(StandardView view) {
  azimuth_ = 0;
  elevation_ = 0;
  switch (view) {
    case StandardView::Front: break;
    case StandardView::Back: orbit(pi, 0); break;
    case StandardView::Left: orbit(-pi / 2, 0); break;
    case StandardView::Right: orbit(pi / 2, 0); break;
    case StandardView::Top: orbit(0, pi / 2); break;
    case StandardView::Bottom: orbit(0, -pi / 2); break;
    case StandardView::Isometric: orbit(pi / 4, std::atan(std::sqrt(0.5))); break;
  }
}

void Camera::lookFrom(const glm::dvec3& toEye) {
  lookFrom(StandardView::Front);
  const glm::dvec3 seen = glm::normalize(toEye) * axes();
  const double across = std::hypot(seen.x, seen.z);
  orbit(across > 1e-6 ? std::atan2(seen.x, seen.z) : 0, std::atan2(seen.y, across));
}

glm::dvec3 Camera::offsetAt(const glm::dvec2& place, double aspect) const {
  return axes() * glm::dvec3(distance_ * halfExtent(aspect) * place, 0);
}

void Camera::pan(const glm::dvec2& shift, double aspect) {
  target_ -= offsetAt(shift, aspect);
}

void Camera::zoomAt(const glm::dvec2& place, double magnification, double aspect) {
  const glm::dvec3 anchor = target_ + offsetAt(place, aspect);
  distance_ = std::clamp(distance_ / magnification, nearestDistance, farthestDistance);
  target_ = anchor - offsetAt(place, aspect);
}

void Camera::fit(std::span<const glm::dvec3> points, double aspect) {
  constexpr double filledShare = 0.84;
  if (points.empty()) {
    return;
  }
  const glm::dmat3 cameraFromWorld = glm::transpose(axes());
  glm::dvec3 lowest(std::numeric_limits<double>::infinity());
  glm::dvec3 highest = -lowest;
  for (const glm::dvec3& point : points) {
    lowest = glm::min(lowest, cameraFromWorld * point);
    highest = glm::max(highest, cameraFromWorld * point);
  }
  target_ = axes() * ((lowest + highest) / 2.0);

  double needed = 0;
  for (const glm::dvec3& point : points) {
    const glm::dvec3 seen = cameraFromWorld * (point - target_);
    const glm::dvec2 distances = glm::abs(glm::dvec2(seen)) / (filledShare * halfExtent(aspect));
    needed = std::max(needed, std::max(distances.x, distances.y) + (isOrthographic_ ? 0 : seen.z));
  }
  if (needed > 0) {
    distance_ = std::clamp(needed, nearestDistance, farthestDistance);
  }
}

glm::dmat4 Camera::clipFromTarget(double aspect, double reach) const {
  const glm::dmat4 eyeFromTarget = glm::translate(glm::dmat4(1), glm::dvec3(0, 0, -distance_)) *
                                   glm::dmat4(glm::transpose(axes()));
  if (isOrthographic_) {
    const glm::dvec2 half = distance_ * halfExtent(aspect);
    return glm::ortho(-half.x, half.x, -half.y, half.y, distance_ - reach, distance_ + reach) *
           eyeFromTarget;
  }
  const double nearPlane = std::max(0.02 * distance_, distance_ - reach);
  const glm::dvec2 half = nearPlane * halfExtent(aspect);
  return glm::frustum(-half.x, half.x, -half.y, half.y, nearPlane, distance_ + reach) *
         eyeFromTarget;
}

glm::dvec2 Camera::placeOf(const glm::dvec3& point, double aspect) const {
  const glm::dvec4 clip = clipFromTarget(aspect, distance_) * glm::dvec4(point - target_, 1);
  return glm::dvec2(clip) / clip.w;
}

}  // namespace pivotry
