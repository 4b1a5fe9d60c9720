#pragma once

#include <string>
#include <vector>

#include "render/gl/geometry_buffers.h"
#include "render/gl/program.h"
#include "render/view.h"

namespace pivotry {

/// Text for the overlay to write, at a pixel from the top left.
struct PlacedLabel {
  glm::vec2 pixel;
  glm::vec2 side;  ///< The unit direction in which the text lies from there.
  std::string text;
  bool isAxisName = false;
};

/// Draws scenes into the bound framebuffer.
class ScenePainter {
 public:
  /// The scene's origin must be the camera's target.
  std::vector<PlacedLabel> paint(const Scene& scene, const View& view);

 private:
  void paintBackground(const ViewSettings& settings) const;
  void paintList(const DrawList& list, const glm::mat4& clipFromScene, double opacity = 1) const;
  void paintShadows(const Scene& scene, const View& view, const glm::mat4& clipFromScene) const;
  void paintGrid(const View& view, const WorkPlane& plane, const glm::mat4& clipFromScene) const;
  void paintAxes(const View& view, std::vector<PlacedLabel>& labels) const;

  Program background_{"background.vert", "flat.frag"};
  Program solid_{"solid.vert", "solid.frag"};
  Program line_{"line.vert", "flat.frag"};
  Program shadow_{"shadow.vert", "flat.frag"};
  Program grid_{"grid.vert", "grid.frag"};
  GeometryBuffers geometry_;
};

}  // namespace pivotry
