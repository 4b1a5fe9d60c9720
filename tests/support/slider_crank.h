#pragma once

#include <numbers>

#include "engine/core/geometry.h"

// The slider-crank example at its steady speed, worked out by hand from Newton's and Euler's laws.

namespace pivotry::test::slider_crank {

constexpr double crank = 0.1;
constexpr double rod = 0.35;
constexpr double speed = 4 * std::numbers::pi;
constexpr double thrust = 60;
constexpr double drag = 12;

struct Solution {
  Vec3 crankPin_W;
  double sliderPosition = 0;
  double sliderSpeed = 0;
  Vec3 crankPinOnRod_W;
  Vec3 wristPinOnRod_W;
  double motorTorque = 0;
};

Solution solutionAt(double time);

}  // namespace pivotry::test::slider_crank
