#pragma once

#include <span>

namespace pivotry {

struct Material {
  const char* name;
  double density;        ///< In kg/m³.
  double youngsModulus;  ///< In Pa. It is 0 for what cannot be a beam.
  double poissonsRatio;
};

/// The first is that of new bodies.
std::span<const Material> materials();

/// That whose density is nearest, and the same among those that have a stiffness.
const Material& materialNear(double density);
const Material& solidNear(double density);

}  // namespace pivotry
