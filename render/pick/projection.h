#pragma once

#include <optional>

#include "engine/editing/ray.h"
#include "render/scene/camera.h"
#include "render/scene/emphasis.h"

namespace pivotry {

/// From the top left of a picture.
using Pixel = Eigen::Vector2d;

/// How a camera maps the world to a picture, and back.
class Projection {
 public:
  Projection(const Camera& camera, double width, double height);

  /// None for a point behind the eye, or so far out that the numbers overflow.
  std::optional<Pixel> pixelOf(const Vec3& p_W) const;

  /// Under a parallel projection its origin is level with the target, and hits may lie behind that.
  Ray rayThrough(const Pixel& pixel) const;
  bool isInFront(double distanceAlongRay) const { return isParallel_ || distanceAlongRay > 0; }

  /// Where the cursor is on the plane through a point. None if that is seen edge-on, or is behind.
  std::optional<Vec3> onPlane(const Pixel& pixel, const Vec3& point_W, const Vec3& normal_W) const;

  /// How far along a line its point nearest to the cursor lies. None if it is seen end-on.
  std::optional<double> alongLine(const Pixel& pixel, const Ray& line) const;

  /// The length that one pixel spans at this point.
  double pixelSizeAt(const Vec3& p_W) const;

  Vec3 toEye() const { return R_WC_.col(2); }

 private:
  Vec3 target_W_;
  Mat3 R_WC_;
  Pixel centre_;
  double distance_;
  double pixelSize_;  // At the target.
  bool isParallel_;
};

}  // namespace pivotry
