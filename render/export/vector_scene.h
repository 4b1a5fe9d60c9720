#pragma once

#include <vector>

#include "render/export/convex_polygon.h"
#include "render/export/export_job.h"
#include "render/scene/staging.h"

namespace pivotry {

/// A scene as plane shapes in pixels, with all that is hidden cut away or painted over.
struct VectorScene {
  /// The area of one colour.
  struct Patch {
    glm::vec3 color;
    std::vector<convex::Polygon> outlines;
  };

  struct Body {
    std::vector<Patch> patches;
    float opacity = 1;
  };

  struct Lines {
    glm::vec4 color;
    double width = 0;
    std::vector<convex::Polygon> paths;  ///< They are open.
  };

  // In the order of painting.
  std::vector<Body> bodies;
  std::vector<Lines> lines;
};

/// Throws InputError if it has too many triangles.
VectorScene flatten(const Staging& staging, const Scene& scene, const glm::dmat4& clipFromScene,
                    const Progress& progress);

}  // namespace pivotry
