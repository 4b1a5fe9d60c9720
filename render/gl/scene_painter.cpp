#include "render/gl/scene_painter.h"

#include <glm/ext/matrix_transform.hpp>

namespace pivotry {
namespace {

bool hasGroundShadows(const View& view) {
  return view.settings.shadows && view.settings.showGrid && !view.emphasis.plane;
}

bool hasShadowsOnSolids(const View& view) {
  return view.settings.shadows && view.quality == Quality::Best;
}

// Stretches the tile's part of clip space over all of it.
glm::dmat4 tileFromClip(const View& view, const Tile& tile) {
  const glm::dvec2 picture(view.width, view.height);
  const glm::dvec2 size(tile.width, tile.height);
  const glm::dvec2 centre = 2.0 * (glm::dvec2(tile.left, tile.top) + size / 2.0) / picture - 1.0;
  return glm::translate(glm::scale(glm::dmat4(1), {picture / size, 1}), {-centre.x, centre.y, 0});
}

}  // namespace

ScenePainter::ScenePainter() {
  shadedSolid_.use();
  shadedSolid_.setSampler("nearestToSun", Shadows::depthUnit);
  grid_.use();
  grid_.setSampler("shadow", Shadows::groundUnit);
}

void ScenePainter::prepare(const Staging& staging) {
  const View& view = staging.view;
  geometry_.setArrowTiling(view.settings.axesTiling);
  geometry_.setSurfaces(staging.scene);
  geometry_.setSweeps(staging.scene);
  if (hasGroundShadows(view)) {
    shadows_.castOnGround(staging, geometry_);
  }
  if (hasShadowsOnSolids(view)) {
    shadows_.castOnSolids(staging, geometry_, shadedSolid_);
  }
  for (const Program* program : {&solid_, &shadedSolid_}) {
    program->use();
    program->set("up", unitAlong(view.settings.upAxis));
    program->set("toEye", glm::vec3(view.camera.axes()[2]));
    program->set("toKeyLight", staging.toKeyLight());
    program->set("flatness", view.settings.isPrintStyle ? printFlatness : 0);
  }
}

void ScenePainter::paint(const Staging& staging, const Tile& tile) {
  const View& view = staging.view;
  const ViewSettings& settings = view.settings;
  const Scene& scene = staging.scene;
  clipFromScene_ = tileFromClip(view, tile) * staging.clipFromScene;
  tileSize_ = {tile.width, tile.height};
  smoothsLines_ = settings.antialiasing && view.quality != Quality::Rough;

  glDisable(GL_BLEND);
  glDepthMask(GL_TRUE);
  glClear(GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT);
  paintBackground(view, tile);
  glEnable(GL_DEPTH_TEST);
  glDepthFunc(GL_LEQUAL);
  glPolygonOffset(1, 2);  // Lines and the grid win over a face that they lie in.
  glEnable(GL_POLYGON_OFFSET_FILL);
  useSolid(1, hasShadowsOnSolids(view));
  geometry_.drawMeshes(scene.opaque, scene.detail());
  glDisable(GL_POLYGON_OFFSET_FILL);

  glEnable(GL_BLEND);
  glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
  glDepthMask(GL_FALSE);
  if (view.emphasis.plane) {
    paintGrid(staging, *view.emphasis.plane, false);
  } else if (settings.showGrid) {
    paintGrid(staging, {settings.upAxis, settings.gridHeight, view.gridSpacing()},
              hasGroundShadows(view));
  }
  paintLines(scene.opaque, staging.lineWidth());
  useSolid(1, false);
  geometry_.drawInOrder(solidsFromBehind(scene.translucent, view.camera.axes()[2]), scene.detail());
  paintLines(scene.translucent, staging.lineWidth());
  paintLines(scene.edges, staging.edgeWidth());
  paintArrows(scene, staging.lineWidth());

  if (settings.showAxes) {
    clipFromScene_ = tileFromClip(view, tile) * staging.clipFromAxes;
    glClear(GL_DEPTH_BUFFER_BIT);
    useSolid(1, false);
    geometry_.drawMeshes(axesScene().arrows, {});
  }
}

void ScenePainter::paintBackground(const View& view, const Tile& tile) const {
  if (view.isTransparent) {
    glClearColor(0, 0, 0, 0);
    glClear(GL_COLOR_BUFFER_BIT);
    return;
  }
  const auto colorAt = [&](int row) {
    return glm::vec3(glm::mix(toGlm(view.settings.backgroundTop),
                              toGlm(view.settings.backgroundBottom),
                              static_cast<float>(row) / static_cast<float>(view.height)));
  };
  glDisable(GL_DEPTH_TEST);
  background_.use();
  background_.set("topColor", colorAt(tile.top));
  background_.set("bottomColor", colorAt(tile.top + tile.height));
  geometry_.drawStrip(3);
}

void ScenePainter::useSolid(double opacity, bool isShaded) const {
  const Program& program = isShaded ? shadedSolid_ : solid_;
  program.use();
  program.set("clipFromScene", clipFromScene_);
  program.set("opacity", opacity);
}

void ScenePainter::paintLines(const DrawList& list, double width, double opacity) const {
  const Program& program = smoothsLines_ ? smoothLine_ : plainLine_;
  program.use();
  program.set("clipFromScene", clipFromScene_);
  program.set("opacity", opacity);
  if (smoothsLines_) {
    program.set("pixelsInHalf", tileSize_ / 2.0F);
    program.set("halfWidth", width / 2);
  } else {
    glLineWidth(static_cast<float>(width));
  }
  geometry_.drawLines(list);
}

// It leaves the depth buffer open for writing.
void ScenePainter::paintArrows(const Scene& scene, double lineWidth) const {
  const DrawList& arrows = scene.arrows;
  glDepthFunc(GL_GREATER);
  glEnable(GL_STENCIL_TEST);  // A pixel is tinted once, however often a hidden trace passes it.
  glStencilFunc(GL_EQUAL, 0, 0xFF);
  glStencilOp(GL_KEEP, GL_KEEP, GL_INCR);
  useSolid(hiddenArrowOpacity, false);
  geometry_.drawMeshes(arrows, scene.detail());
  paintLines(arrows, lineWidth, hiddenArrowOpacity);
  glDisable(GL_STENCIL_TEST);
  glDepthFunc(GL_LEQUAL);
  paintLines(arrows, lineWidth);
  glDepthMask(GL_TRUE);
  useSolid(1, false);
  geometry_.drawMeshes(arrows, scene.detail());
}

// A round patch next to the camera's target, which fades at its rim.
void ScenePainter::paintGrid(const Staging& staging, const WorkPlane& plane, bool isShaded) const {
  const View& view = staging.view;
  const auto [firstAxis, secondAxis] = axesAcross(plane.normalAxis);
  const glm::dvec3& target = view.camera.target();
  const glm::dvec2 centre(target[firstAxis], target[secondAxis]);
  grid_.use();
  grid_.set("clipFromScene", clipFromScene_);
  grid_.set("centre", static_cast<float>(plane.offset - target[plane.normalAxis]) *
                          unitAlong(plane.normalAxis));
  grid_.set("firstAxis", unitAlong(firstAxis));
  grid_.set("secondAxis", unitAlong(secondAxis));
  grid_.set("radius", gridRadiusInDistances * view.camera.distance());
  grid_.set("spacing", plane.spacing);
  grid_.set("phase", glm::vec2(glm::mod(centre, 5 * plane.spacing)));
  grid_.set("worldOrigin", glm::vec2(-centre));
  grid_.set("firstColor", glm::vec3(toGlm(axisColors.at(firstAxis))));
  grid_.set("secondColor", glm::vec3(toGlm(axisColors.at(secondAxis))));
  grid_.set("lineWidth", view.scale);
  grid_.set("shadowDepth", isShaded ? 0.24 : 0);
  geometry_.drawStrip(4);
}

}  // namespace pivotry
