#pragma once

#include <span>

#include <glm/mat3x3.hpp>
#include <glm/mat4x4.hpp>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>

#include "engine/model/settings.h"

namespace pivotry {

enum class StandardView { Front, Back, Left, Right, Top, Bottom, Isometric };

/// A turntable camera: it circles a target and keeps the world's up axis upright.
/// A place in the picture runs from -1 to 1, rightwards and upwards. `aspect` is width over height.
class Camera {
 public:
  Camera() = default;
  Camera(const CameraSettings& settings, int upAxis);

  CameraSettings settings() const;

  const glm::dvec3& target() const { return target_; }
  double distance() const { return distance_; }
  bool isOrthographic() const { return isOrthographic_; }
  void setOrthographic(bool isOn) { isOrthographic_ = isOn; }
  void setUpAxis(int axis) { upAxis_ = axis; }

  /// Half the picture's height, at the target.
  double halfHeight(double aspect) const;

  /// Columns: rightwards, upwards and towards the eye.
  glm::dmat3 axes() const;

  void moveBy(const glm::dvec3& shift) { target_ += shift; }
  void orbit(double azimuthChange, double elevationChange);
  void lookFrom(StandardView view);
  void lookFrom(const glm::dvec3& toEye);

  /// Moves the picture by `shift`.
  void pan(const glm::dvec2& shift, double aspect);

  /// Makes things `magnification` times as large, and keeps what is under `place` there.
  void zoomAt(const glm::dvec2& place, double magnification, double aspect);

  /// Shows all the points, from the present direction.
  void fit(std::span<const glm::dvec3> points, double aspect);

  /// To clip space, from coordinates relative to the target. Things up to `reach` from the target
  /// are inside the depth range.
  glm::dmat4 clipFromTarget(double aspect, double reach) const;

  glm::dvec2 placeOf(const glm::dvec3& point, double aspect) const;

 private:
  glm::dvec3 offsetAt(const glm::dvec2& place, double aspect) const;

  glm::dvec3 target_{0};
  double distance_ = 3;
  double azimuth_ = 0;
  double elevation_ = 0;
  bool isOrthographic_ = false;
  int upAxis_ = 1;
};

}  // namespace pivotry
