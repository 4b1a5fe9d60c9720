#pragma once

#include <optional>

#include "engine/editing/ray.h"
#include "engine/system/appearance.h"

// Where a ray first enters something. The ray is in that thing's frame, and counts as a whole line.

namespace pivotry {

struct RayHit {
  double distance = 0;
  Vec3 normal;
};

std::optional<RayHit> hitSolid(const Ray& ray, Solid::Kind kind, const Vec3& size);
std::optional<RayHit> hitSurface(const Ray& ray, const Surface& surface);

}  // namespace pivotry
