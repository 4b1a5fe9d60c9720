#pragma once

#include <algorithm>

#include "engine/core/geometry.h"

namespace pivotry {

/// u · v, for u fixed to a first frame and v to a second.
struct AxisProduct {
  Vec3 u;
  Vec3 v;

  double value() const { return u.dot(v); }

  /// In the small rotation of the second frame. In that of the first it is the opposite.
  Vec3 gradient() const { return v.cross(u); }

  /// The second derivative in time, were the angular velocities constant.
  double bias(const Vec3& wFirst, const Vec3& wSecond) const {
    const Vec3 uRate = wFirst.cross(u);
    const Vec3 vRate = wSecond.cross(v);
    return wFirst.cross(uRate).dot(v) + 2 * uRate.dot(vRate) + u.dot(wSecond.cross(vRate));
  }
};

/// θ = atan2(Y, X), and r² = X² + Y².
struct PolarAngle {
  AxisProduct y;
  AxisProduct x;

  double value() const { return std::atan2(y.value(), x.value()); }

  /// Never quite zero, so that a pose in which θ has no meaning still gives numbers.
  double squaredRadius() const {
    return std::max(x.value() * x.value() + y.value() * y.value(), 1e-60);
  }

  Vec3 gradient() const {
    return (x.value() * y.gradient() - y.value() * x.gradient()) / squaredRadius();
  }

  /// Of ln r.
  Vec3 radialGradient() const {
    return (x.value() * x.gradient() + y.value() * y.gradient()) / squaredRadius();
  }

  /// θ'' = (X Y'' - Y X'') / r² - 2 θ' (ln r)'
  double bias(const Vec3& wFirst, const Vec3& wSecond) const {
    const Vec3 w = wSecond - wFirst;
    return (x.value() * y.bias(wFirst, wSecond) - y.value() * x.bias(wFirst, wSecond)) /
               squaredRadius() -
           2 * gradient().dot(w) * radialGradient().dot(w);
  }
};

}  // namespace pivotry
