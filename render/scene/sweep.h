#pragma once

#include <cstdint>
#include <vector>

#include <glm/mat3x3.hpp>
#include <glm/vec2.hpp>

#include "engine/core/cross_section.h"
#include "render/scene/meshes.h"

namespace pivotry {

/// A section that is drawn along a curve. A long curve is made of several.
struct Sweep {
  struct Ring {
    glm::vec3 centre;
    glm::mat3 axes;  ///< x runs along the curve.
    glm::vec4 color;

    /// From the centre, for a y and a z.
    glm::vec3 across(const glm::vec2& point) const { return point.x * axes[1] + point.y * axes[2]; }
  };

  CrossSection section;
  std::vector<Ring> rings;  ///< At least two.
  Fineness fineness = Fineness::Fine;
  bool hasStartCap = true;
  bool hasEndCap = true;
  bool hasEdges = true;
  bool isInsideOut = false;  ///< Only its far side is seen, as a rim around what lies within.

  const Ring& middle() const { return rings[rings.size() / 2]; }

  /// The y and z of the corners of its outer side, anticlockwise about x.
  std::vector<glm::vec2> outline() const;

  /// The inner diameter over the outer. It is 0 unless the section is a tube.
  float hollowShare() const;
};

/// Triangles with a colour at each corner.
struct SweptMesh {
  struct Vertex {
    glm::vec3 position;
    glm::vec3 normal;
    glm::vec4 color;
  };

  void add(const Sweep& sweep);

  std::vector<Vertex> vertices;

  /// Anticlockwise from outside. Both triangles of a four-sided face begin with its diagonal.
  std::vector<std::uint32_t> indices;
};

}  // namespace pivotry
