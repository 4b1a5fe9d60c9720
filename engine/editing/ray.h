#pragma once

#include "engine/core/geometry.h"

namespace pivotry {

struct Ray {
  Vec3 origin;
  Vec3 direction;  ///< Of unit length.

  Vec3 at(double distance) const { return origin + distance * direction; }
};

}  // namespace pivotry
