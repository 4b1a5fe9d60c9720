#pragma once

#include <glm/mat3x3.hpp>
#include <glm/vec2.hpp>

#include "render/scene/meshes.h"

namespace pivotry {

struct View;

/// Says how much of a part a picture can show. Places are relative to the camera's target.
class Detail {
 public:
  /// Everything, in full.
  Detail() = default;

  /// A still frame loses nothing that is larger than a tenth of a pixel.
  explicit Detail(const View& view);

  /// For a round solid, or a coil. No part of it is further than `reach` from `place`.
  Fineness finenessOf(double width, const glm::dvec3& place, double reach) const;

  /// Whether a moving frame does without a mark that is so large: it is a speck, or out of sight.
  bool omits(double size, const glm::dvec3& place) const;

  /// Whether it is a moving frame's, and the size no more than so many of its allowed errors.
  bool mayRoughen(double size, const glm::dvec3& place, double errors) const;

  /// The allowed error and a pixel, as lengths at this place. Both are 0 if everything is in full.
  double errorAt(const glm::dvec3& place) const;
  double pixelAt(const glm::dvec3& place) const;

  const glm::dvec3& toEye() const { return axes_[2]; }

 private:
  /// How large the picture is at the nearest point, against at the target.
  double spreadAt(const glm::dvec3& place, double reach) const;
  bool isOutOfSight(const glm::dvec3& place, double reach) const;

  bool isMoving_ = false;
  double allowedError_ = 0;  // As a length at the target.
  double pixelSize_ = 0;
  double convergence_ = 0;  // One over the distance to the eye.
  glm::dmat3 axes_{1};
  glm::dvec2 halfPicture_{0};
};

}  // namespace pivotry
