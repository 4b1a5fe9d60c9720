#pragma once

#include "engine/core/geometry.h"

namespace pivotry {

struct MassProperties {
  double mass = 0;
  Vec3 centre = Vec3::Zero();
  Mat3 inertia = Mat3::Zero();  ///< About the centre.

  /// The same mass seen from frame A, if this is seen from frame B.
  MassProperties transformed(const Pose& X_AB) const;
  MassProperties scaled(double factor) const;
  MassProperties operator+(const MassProperties& other) const;
};

struct PrincipalInertia {
  Vec3 moments;  ///< Ascending.
  Mat3 axes;     ///< A right-handed frame.
};

PrincipalInertia principalInertia(const Mat3& inertia);

}  // namespace pivotry
