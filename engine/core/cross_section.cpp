#include "engine/core/cross_section.h"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace pivotry {
namespace {

using std::numbers::pi;

double innerDiameterOf(const CrossSection& round) {
  return round.shape == CrossSection::Shape::Tube ? round.sizeY - 2 * round.wall : 0;
}

// Prandtl's stress function of a rectangle, as a series over the odd n.
struct RectangleInTorsion {
  explicit RectangleInTorsion(const CrossSection& section) {
    constexpr double sumOfInverseFifthPowers = 1.0045237627951396;
    constexpr int lastTerm = 15;  // What follows is below round-off, even for a square.
    const double thin = std::min(section.sizeY, section.sizeZ);
    const double wide = std::max(section.sizeY, section.sizeZ);
    double twistSum = sumOfInverseFifthPowers;
    double stressSum = 0;
    for (int n = 1; n <= lastTerm; n += 2) {
      const double decay = std::exp(-n * pi * wide / (2 * thin));
      const double secant = 2 * decay / (1 + decay * decay);
      twistSum -= decay * secant / std::pow(n, 5);  // 1 - tanh
      stressSum += secant / (n * n);
    }
    constant =
        wide * std::pow(thin, 3) * (1.0 / 3 - 64 * thin * twistSum / (std::pow(pi, 5) * wide));
    stressPerTorque = thin * (1 - 8 / (pi * pi) * stressSum) / constant;
  }

  double constant;
  double stressPerTorque;  // In the middle of the long sides.
};

}  // namespace

double CrossSection::area() const {
  return isRound() ? pi / 4 * (sizeY * sizeY - std::pow(innerDiameterOf(*this), 2)) : sizeY * sizeZ;
}

double CrossSection::momentAboutY() const {
  return isRound() ? momentAboutZ() : area() * sizeZ * sizeZ / 12;
}

double CrossSection::momentAboutZ() const {
  return isRound() ? area() * (sizeY * sizeY + std::pow(innerDiameterOf(*this), 2)) / 16
                   : area() * sizeY * sizeY / 12;
}

double CrossSection::torsionConstant() const {
  return isRound() ? 2 * momentAboutZ() : RectangleInTorsion(*this).constant;
}

double CrossSection::shearFactor(double poissonsRatio) const {
  if (!isRound()) {
    return 5.0 / 6;
  }
  const double hollow = std::pow(innerDiameterOf(*this) / sizeY, 2);
  const double spread = (1 + hollow) * (1 + hollow);
  return 6 * (1 + poissonsRatio) * spread /
         ((7 + 6 * poissonsRatio) * spread + (20 + 12 * poissonsRatio) * hollow);
}

double CrossSection::stressUnder(const SectionLoad& load) const {
  const double aboutY = std::abs(load.moment_S.y()) * sizeZ / 2 / momentAboutY();
  const double aboutZ = std::abs(load.moment_S.z()) * sizeY / 2 / momentAboutZ();
  const double normal = std::abs(load.force_S.x()) / area() +
                        (isRound() ? std::hypot(aboutY, aboutZ) : aboutY + aboutZ);
  const double torque = load.moment_S.x();
  double shear = 0;
  if (torque != 0) {
    shear = torque *
            (isRound() ? sizeY / 2 / torsionConstant() : RectangleInTorsion(*this).stressPerTorque);
  }
  return std::sqrt(normal * normal + 3 * shear * shear);
}

}  // namespace pivotry
