#pragma once

#include <array>
#include <vector>

#include <glm/vec3.hpp>

#include "render/export/convex_polygon.h"

namespace pivotry {

/// A flat face as the picture has it, in pixels.
struct Face {
  convex::Polygon corners;  ///< Its area is positive.
  glm::dvec3 depth;         ///< As a linear function, like a HalfPlane. It grows away from the eye.
  int solid = 0;            ///< In the order of painting.
  glm::vec3 color;
};

/// The opaque faces of a picture, sorted into cells to find those that may hide something.
class Occluders {
 public:
  /// The faces must outlive it. Depths that differ by less than `tolerance` are equal.
  Occluders(const std::vector<Face>& faces, const glm::dvec2& pictureSize, double tolerance);

  /// What is left of a face by those of the solids up to `lastSolid`.
  std::vector<convex::Polygon> visibleParts(const Face& face, int lastSolid) const;

  /// The ends are a pixel and a depth. The parts are pairs of shares of its length.
  std::vector<std::array<double, 2>> visibleParts(const glm::dvec3& from,
                                                  const glm::dvec3& to) const;

 private:
  struct Bounds {
    glm::dvec2 low;
    glm::dvec2 high;
  };

  static Bounds boundsOf(const convex::Polygon& points);
  std::vector<std::size_t> cellsOf(const Bounds& bounds) const;
  std::vector<std::size_t> facesNear(const convex::Polygon& points) const;

  const std::vector<Face>& faces_;
  double tolerance_;
  int cellsASide_;
  glm::dvec2 cellSize_;
  std::vector<Bounds> bounds_;                   // By face.
  std::vector<std::vector<std::size_t>> cells_;  // Row by row.
};

}  // namespace pivotry
