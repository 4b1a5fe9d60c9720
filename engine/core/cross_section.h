#pragma once

#include "engine/core/geometry.h"

namespace pivotry {

/// What the part of a slender body beyond a section applies to the part before it. It is in the
/// section's axes, whose x runs along the body, so a positive x force is tension.
struct SectionLoad {
  Vec3 force_S = Vec3::Zero();
  Vec3 moment_S = Vec3::Zero();  ///< About the section's centre.
};

/// The shape of a slender body in the y-z plane of its axes.
struct CrossSection {
  enum class Shape { Rectangle, Circle, Tube };

  Shape shape = Shape::Circle;
  double sizeY = 0;  ///< A round one has its outer diameter in both.
  double sizeZ = 0;
  double wall = 0;  ///< Of a tube.

  bool isRound() const { return shape != Shape::Rectangle; }
  double area() const;

  /// ∫ z² dA and ∫ y² dA, which resist bending about y and about z.
  double momentAboutY() const;
  double momentAboutZ() const;

  /// Saint-Venant's, with free warping.
  double torsionConstant() const;

  /// The share of the area that carries shear: 5/6 for a rectangle, and Cowper's if round.
  double shearFactor(double poissonsRatio) const;

  /// Von Mises' of the largest normal stress and the largest shear stress of torsion. That is exact
  /// for a round section, and an upper bound for a rectangle. Shear forces are left out, since
  /// their stress vanishes where that of bending peaks.
  double stressUnder(const SectionLoad& load) const;
};

}  // namespace pivotry
