#include "support/slider_crank.h"

#include <cmath>

namespace pivotry::test::slider_crank {

Solution solutionAt(double time) {
  constexpr double crankMass = 0.6;
  constexpr double rodMass = 0.8;
  constexpr double rodInertia = 0.009;
  constexpr double sliderMass = 1.5;
  const Vec3 gravity(0, -9.81, 0);

  // The rod stands at the angle -β, where rod sin β is the height of the pin.
  const Vec3 pin = crank * Vec3(std::cos(speed * time), std::sin(speed * time), 0);
  const Vec3 pinSpeed = speed * Vec3::UnitZ().cross(pin);
  const Vec3 pinAcceleration = -speed * speed * pin;
  const double reach = std::sqrt(rod * rod - pin.y() * pin.y());
  const double rate = pinSpeed.y() / reach;
  const double turning = (pinAcceleration.y() + pin.y() * rate * rate) / reach;
  const double sliderSpeed = pinSpeed.x() - pin.y() * rate;
  const double sliderAcceleration = pinAcceleration.x() - pin.y() * turning - reach * rate * rate;

  // The slider gives the wrist pin's x. Moments on the rod about the crank pin give its y.
  const Vec3 along(reach, -pin.y(), 0);
  const Vec3 rodLacks =
      rodMass * ((pinAcceleration + sliderAcceleration * Vec3::UnitX()) / 2 - gravity);
  Vec3 wrist(thrust * std::sin(speed * time) - drag * sliderSpeed - sliderMass * sliderAcceleration,
             0, 0);
  const double moment = -rodInertia * turning + (along / 2).cross(rodLacks).z();
  wrist.y() = (moment + along.y() * wrist.x()) / along.x();
  const Vec3 onRod = rodLacks - wrist;
  return {pin,   pin.x() + reach, sliderSpeed,
          onRod, wrist,           pin.cross(onRod - crankMass * gravity / 2).z()};
}

}  // namespace pivotry::test::slider_crank
