#pragma once

#include <span>

namespace pivotry {

struct Material {
  const char* name;
  double density;  ///< In kg/m³.
};

/// The first is that of new bodies.
std::span<const Material> materials();

}  // namespace pivotry
