#pragma once

#include <string>

#include "engine/core/text.h"

namespace pivotry {

struct Mobility {
  int degreesOfFreedom = 0;
  int redundantRows = 0;
};

inline std::string describe(const Mobility& mobility) {
  return countOf(mobility.degreesOfFreedom, "degree of freedom", "degrees of freedom") + ", " +
         countOf(mobility.redundantRows, "redundant constraint");
}

}  // namespace pivotry
