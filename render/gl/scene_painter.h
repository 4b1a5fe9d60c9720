#pragma once

#include "render/gl/geometry_buffers.h"
#include "render/gl/program.h"
#include "render/gl/shadows.h"
#include "render/scene/staging.h"

namespace pivotry {

/// A part of a picture, in its pixels from the top left. It may reach beyond the picture.
struct Tile {
  int left = 0;
  int top = 0;
  int width = 0;
  int height = 0;
};

/// Draws scenes with OpenGL. Alpha is premultiplied.
class ScenePainter {
 public:
  ScenePainter();

  /// Once for each picture. It changes the framebuffer.
  void prepare(const Staging& staging);

  /// Into the bound framebuffer, which must have the tile's size.
  void paint(const Staging& staging, const Tile& tile);

 private:
  void paintBackground(const View& view, const Tile& tile) const;
  void useSolid(double opacity, bool isShaded) const;
  void paintLines(const DrawList& list, double width, double opacity = 1) const;
  void paintGrid(const Staging& staging, const WorkPlane& plane, bool isShaded) const;
  void paintArrows(const Scene& scene, double lineWidth) const;

  Program background_{"background.vert", "flat.frag"};
  Program solid_{"solid.vert", "solid.frag"};
  Program shadedSolid_{"solid.vert", "solid.frag", {}, "#define HAS_SHADOWS\n"};
  Program plainLine_{"line.vert", "flat.frag"};
  Program smoothLine_{"line.vert", "line.frag", "line.geom"};
  Program grid_{"grid.vert", "grid.frag"};
  GeometryBuffers geometry_;
  Shadows shadows_;

  // Of the tile that is being painted.
  glm::mat4 clipFromScene_{1};
  glm::vec2 tileSize_{1};
  bool smoothsLines_ = true;
};

}  // namespace pivotry
