#include "render/pick/projection.h"

namespace pivotry {
namespace {

// The sine of the angle below which a plane or a line is too foreshortened to point at.
constexpr double leastSlant = 0.02;

Vec3 toEigen(const glm::dvec3& vector) {
  return {vector.x, vector.y, vector.z};
}

}  // namespace

Projection::Projection(const Camera& camera, double width, double height)
    : target_W_(toEigen(camera.target())),
      centre_(width / 2, height / 2),
      distance_(camera.distance()),
      pixelSize_(2 * camera.halfHeight(width / height) / height),
      isParallel_(camera.isOrthographic()) {
  for (int axis = 0; axis < 3; ++axis) {
    R_WC_.col(axis) = toEigen(camera.axes()[axis]);
  }
}

double Projection::pixelSizeAt(const Vec3& p_W) const {
  return pixelSize_ * (isParallel_ ? 1 : 1 - toEye().dot(p_W - target_W_) / distance_);
}

std::optional<Pixel> Projection::pixelOf(const Vec3& p_W) const {
  const double size = pixelSizeAt(p_W);
  if (!(size > 1e-3 * pixelSize_)) {
    return std::nullopt;
  }
  const Vec3 p_C = R_WC_.transpose() * (p_W - target_W_);
  const Pixel pixel = centre_ + Pixel(p_C.x(), -p_C.y()) / size;
  return pixel.allFinite() ? std::optional(pixel) : std::nullopt;
}

Ray Projection::rayThrough(const Pixel& pixel) const {
  const Pixel offset = pixelSize_ * (pixel - centre_);
  const Vec3 atTarget_W = target_W_ + R_WC_ * Vec3(offset.x(), -offset.y(), 0);
  if (isParallel_) {
    return {atTarget_W, -toEye()};
  }
  const Vec3 eye_W = target_W_ + distance_ * toEye();
  return {eye_W, (atTarget_W - eye_W).normalized()};
}

std::optional<Vec3> Projection::onPlane(const Pixel& pixel, const Vec3& point_W,
                                        const Vec3& normal_W) const {
  const Ray ray = rayThrough(pixel);
  const double slant = normal_W.dot(ray.direction);
  const double distance = normal_W.dot(point_W - ray.origin) / slant;
  if (std::abs(slant) < leastSlant || !isInFront(distance)) {
    return std::nullopt;
  }
  return ray.at(distance);
}

std::optional<double> Projection::alongLine(const Pixel& pixel, const Ray& line) const {
  const Ray ray = rayThrough(pixel);
  const Vec3 normal = line.direction.cross(ray.direction);
  if (normal.norm() < leastSlant) {
    return std::nullopt;
  }
  return (ray.origin - line.origin).cross(ray.direction).dot(normal) / normal.squaredNorm();
}

}  // namespace pivotry
