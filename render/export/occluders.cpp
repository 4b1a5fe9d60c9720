#include "render/export/occluders.h"

#include <algorithm>
#include <cmath>

#include <glm/common.hpp>
#include <glm/vector_relational.hpp>

namespace pivotry {
namespace {

// In pixels. A line on the border of two faces is hidden by both, and not by neither.
constexpr double overlapOfSides = 1e-4;

}  // namespace

Occluders::Occluders(const std::vector<Face>& faces, const glm::dvec2& pictureSize,
                     double tolerance)
    : faces_(faces),
      tolerance_(tolerance),
      cellsASide_(std::clamp(static_cast<int>(std::sqrt(faces.size())), 1, 512)),
      cellSize_(pictureSize / static_cast<double>(cellsASide_)),
      cells_(static_cast<std::size_t>(cellsASide_) * cellsASide_) {
  for (std::size_t index = 0; index < faces.size(); ++index) {
    bounds_.push_back(boundsOf(faces[index].corners));
    for (const std::size_t cell : cellsOf(bounds_.back())) {
      cells_[cell].push_back(index);
    }
  }
}

Occluders::Bounds Occluders::boundsOf(const convex::Polygon& points) {
  Bounds bounds{points.front(), points.front()};
  for (const glm::dvec2& point : points) {
    bounds = {glm::min(bounds.low, point), glm::max(bounds.high, point)};
  }
  return bounds;
}

std::vector<std::size_t> Occluders::cellsOf(const Bounds& bounds) const {
  const glm::ivec2 first = glm::clamp(bounds.low / cellSize_, 0.0, cellsASide_ - 1.0);
  const glm::ivec2 last = glm::clamp(bounds.high / cellSize_, 0.0, cellsASide_ - 1.0);
  std::vector<std::size_t> cells;
  for (int row = first.y; row <= last.y; ++row) {
    for (int column = first.x; column <= last.x; ++column) {
      cells.push_back(row * cellsASide_ + column);
    }
  }
  return cells;
}

std::vector<std::size_t> Occluders::facesNear(const convex::Polygon& points) const {
  const Bounds bounds = boundsOf(points);
  std::vector<std::size_t> near;
  for (const std::size_t cell : cellsOf(bounds)) {
    for (const std::size_t face : cells_[cell]) {
      if (glm::all(glm::lessThanEqual(bounds.low, bounds_[face].high)) &&
          glm::all(glm::lessThanEqual(bounds_[face].low, bounds.high))) {
        near.push_back(face);
      }
    }
  }
  std::ranges::sort(near);
  near.erase(std::unique(near.begin(), near.end()), near.end());
  return near;
}

std::vector<convex::Polygon> Occluders::visibleParts(const Face& face, int lastSolid) const {
  std::vector<convex::Polygon> pieces = {face.corners};
  for (const std::size_t index : facesNear(face.corners)) {
    const Face& other = faces_[index];
    const convex::HalfPlane behind = face.depth - other.depth - glm::dvec3(0, 0, tolerance_);
    const auto isBehind = [&](const glm::dvec2& point) {
      return convex::valueAt(behind, point) > 0;
    };
    if (other.solid <= lastSolid && std::ranges::any_of(face.corners, isBehind) &&
        std::ranges::any_of(other.corners, isBehind)) {
      std::vector<convex::HalfPlane> hidden = convex::sidesOf(other.corners);
      hidden.push_back(behind);
      convex::subtract(pieces, hidden);
    }
  }
  return pieces;
}

std::vector<std::array<double, 2>> Occluders::visibleParts(const glm::dvec3& from,
                                                           const glm::dvec3& to) const {
  std::vector<std::array<double, 2>> hidden;
  for (const std::size_t index : facesNear({from, to})) {
    std::array<double, 2> part = {0, 1};
    const auto keepPositive = [&](double atFrom, double atTo) {
      if (atFrom <= 0 && atTo <= 0) {
        part = {1, 0};
      } else if (atFrom <= 0) {
        part[0] = std::max(part[0], atFrom / (atFrom - atTo));
      } else if (atTo <= 0) {
        part[1] = std::min(part[1], atFrom / (atFrom - atTo));
      }
    };
    const Face& face = faces_[index];
    keepPositive(from.z - convex::valueAt(face.depth, from) - tolerance_,
                 to.z - convex::valueAt(face.depth, to) - tolerance_);
    for (const convex::HalfPlane& side : convex::sidesOf(face.corners)) {
      keepPositive(convex::valueAt(side, from) + overlapOfSides,
                   convex::valueAt(side, to) + overlapOfSides);
    }
    if (part[0] < part[1]) {
      hidden.push_back(part);
    }
  }
  std::ranges::sort(hidden);
  hidden.push_back({1, 1});
  std::vector<std::array<double, 2>> visible;
  double reached = 0;
  for (const auto& [start, end] : hidden) {
    if (start > reached) {
      visible.push_back({reached, start});
    }
    reached = std::max(reached, end);
  }
  return visible;
}

}  // namespace pivotry
