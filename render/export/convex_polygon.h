#pragma once

#include <span>
#include <vector>

#include <glm/geometric.hpp>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>

// Plane geometry for hiding one face behind another.

namespace pivotry::convex {

using Polygon = std::vector<glm::dvec2>;

/// The points where  x · [0] + y · [1] + [2]  is positive.
using HalfPlane = glm::dvec3;

inline double valueAt(const HalfPlane& half, const glm::dvec2& point) {
  return glm::dot(half, glm::dvec3(point, 1));
}

/// The part where `measure` is positive. That must be linear. It suits points of any dimension.
template <class Point, class Measure>
std::vector<Point> clipped(const std::vector<Point>& corners, const Measure& measure) {
  std::vector<Point> kept;
  for (std::size_t index = 0; index < corners.size(); ++index) {
    const Point& from = corners[index];
    const Point& to = corners[(index + 1) % corners.size()];
    const double ofFrom = measure(from);
    const double ofTo = measure(to);
    if (ofFrom > 0) {
      kept.push_back(from);
    }
    if ((ofFrom > 0) != (ofTo > 0)) {
      kept.push_back(from + (to - from) * (ofFrom / (ofFrom - ofTo)));
    }
  }
  return kept;
}

/// Positive if it turns from x towards y.
double areaOf(const Polygon& polygon);

/// Those whose common part is a polygon of positive area.
std::vector<HalfPlane> sidesOf(const Polygon& polygon);

/// Takes the common part of the half-planes out of each piece.
void subtract(std::vector<Polygon>& pieces, std::span<const HalfPlane> region);

/// Closed paths that enclose the same area, without the sides that two pieces share.
std::vector<Polygon> outlinesOf(const std::vector<Polygon>& pieces);

}  // namespace pivotry::convex
