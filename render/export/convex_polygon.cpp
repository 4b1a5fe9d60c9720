#include "render/export/convex_polygon.h"

#include <cmath>
#include <map>

namespace pivotry::convex {
namespace {

// In square pixels, and in pixels.
constexpr double leastArea = 1e-3;
constexpr double grain = 0.01;

Polygon within(const Polygon& polygon, const HalfPlane& half) {
  return clipped(polygon, [&](const glm::dvec2& point) { return valueAt(half, point); });
}

}  // namespace

double areaOf(const Polygon& polygon) {
  double twice = 0;
  for (std::size_t index = 2; index < polygon.size(); ++index) {
    const glm::dvec2 first = polygon[index - 1] - polygon[0];
    const glm::dvec2 second = polygon[index] - polygon[0];
    twice += first.x * second.y - first.y * second.x;
  }
  return twice / 2;
}

std::vector<HalfPlane> sidesOf(const Polygon& polygon) {
  std::vector<HalfPlane> sides;
  for (std::size_t index = 0; index < polygon.size(); ++index) {
    const glm::dvec2 along = polygon[(index + 1) % polygon.size()] - polygon[index];
    if (glm::length(along) > 1e-9) {
      const glm::dvec2 inward = glm::normalize(glm::dvec2(-along.y, along.x));
      sides.emplace_back(inward, -glm::dot(inward, polygon[index]));
    }
  }
  return sides;
}

// A piece that it only touches stays whole.
void subtract(std::vector<Polygon>& pieces, std::span<const HalfPlane> region) {
  std::vector<Polygon> kept;
  for (Polygon& piece : pieces) {
    Polygon common = piece;
    for (std::size_t side = 0; side < region.size() && !common.empty(); ++side) {
      common = within(common, region[side]);
    }
    if (areaOf(common) < leastArea) {
      kept.push_back(std::move(piece));
      continue;
    }
    for (const HalfPlane& half : region) {
      if (Polygon outside = within(piece, -half); areaOf(outside) >= leastArea) {
        kept.push_back(std::move(outside));
      }
      piece = within(piece, half);
    }
  }
  pieces = std::move(kept);
}

std::vector<Polygon> outlinesOf(const std::vector<Polygon>& pieces) {
  using Corner = std::pair<long, long>;
  const auto cornerAt = [](const glm::dvec2& point) {
    return Corner(std::lround(point.x / grain), std::lround(point.y / grain));
  };
  std::multimap<Corner, Corner> sides;
  const auto addSide = [&](const Corner& from, const Corner& to) {
    for (auto [back, end] = sides.equal_range(to); back != end; ++back) {
      if (back->second == from) {
        sides.erase(back);
        return;
      }
    }
    if (from != to) {
      sides.emplace(from, to);
    }
  };
  for (const Polygon& piece : pieces) {
    for (std::size_t index = 0; index < piece.size(); ++index) {
      addSide(cornerAt(piece[index]), cornerAt(piece[(index + 1) % piece.size()]));
    }
  }

  // As many sides leave each corner as arrive, so a walk ends where it began.
  std::vector<Polygon> outlines;
  while (!sides.empty()) {
    Polygon& outline = outlines.emplace_back();
    for (auto side = sides.begin(); side != sides.end();) {
      const Corner next = side->second;
      outline.push_back(grain * glm::dvec2(next.first, next.second));
      sides.erase(side);
      side = sides.find(next);
    }
  }
  return outlines;
}

}  // namespace pivotry::convex
