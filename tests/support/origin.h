#pragma once

#include "engine/core/geometry.h"

namespace pivotry::test {

inline const Vec3 origin = Vec3::Zero();

}  // namespace pivotry::test
