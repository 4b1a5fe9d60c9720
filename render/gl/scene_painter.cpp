#include "render/gl/scene_painter.h"

#include <algorithm>
#include <cmath>

#include <glm/ext/matrix_clip_space.hpp>

#include "render/scene/build_scene.h"

namespace pivotry {
namespace {

constexpr double hiddenArrowOpacity = 0.35;
constexpr double leastShadingHeight = 1e-5;  // In distances of the camera.
constexpr double gridRadiusInDistances = 0.62;

glm::vec3 unit(int axis) {
  glm::vec3 vector(0);
  vector[axis] = 1;
  return vector;
}

// The grid's height, relative to the camera's target.
double groundHeight(const View& view) {
  return view.settings.gridHeight - view.camera.target()[view.settings.upAxis];
}

// Adds the labels that fall inside a viewport, given by its top left corner and its size.
void placeLabels(const Scene& scene, const glm::mat4& clipFromScene, const glm::vec2& corner,
                 const glm::vec2& size, bool areAxisNames, std::vector<PlacedLabel>& placed) {
  const auto pixelOf = [&](const glm::vec4& clip) {
    return corner + size * (0.5F + 0.5F * glm::vec2(clip.x, -clip.y) / clip.w);
  };
  for (const Label& label : scene.labels) {
    const glm::vec4 clip = clipFromScene * glm::vec4(label.position, 1);
    if (std::abs(clip.x) < clip.w && std::abs(clip.y) < clip.w) {
      const glm::vec2 along = pixelOf(clip) - pixelOf(clipFromScene * glm::vec4(label.from, 1));
      const glm::vec2 side = glm::length(along) > 1 ? glm::normalize(along) : glm::vec2(1, 0);
      placed.push_back({pixelOf(clip), side, label.text, areAxisNames});
    }
  }
}

}  // namespace

std::vector<PlacedLabel> ScenePainter::paint(const Scene& scene, const View& view) {
  const ViewSettings& settings = view.settings;
  const double reach =
      std::max(1.1 * scene.reach(), 1.5 * view.camera.distance() + std::abs(groundHeight(view)));
  const glm::mat4 clipFromScene = view.camera.clipFromTarget(view.aspect(), reach);
  const glm::mat3 cameraAxes = view.camera.axes();
  geometry_.setArrowTiling(settings.axesTiling);
  geometry_.setSurfaces(scene);
  solid_.use();
  solid_.set("up", unit(settings.upAxis));
  solid_.set("toEye", cameraAxes[2]);
  solid_.set("toKeyLight", cameraAxes * glm::normalize(glm::vec3(-0.45F, 0.65F, 0.6F)));
  glLineWidth(static_cast<float>(settings.lineWidth * view.scale));

  glDepthMask(GL_TRUE);
  glClear(GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT);
  glDisable(GL_BLEND);
  glDisable(GL_DEPTH_TEST);
  paintBackground(settings);
  glEnable(GL_DEPTH_TEST);
  glDepthFunc(GL_LEQUAL);
  glPolygonOffset(1, 2);  // Lines, the grid and shadows win over a face that they lie in.
  glEnable(GL_POLYGON_OFFSET_FILL);
  paintList(scene.opaque, clipFromScene);
  glDisable(GL_POLYGON_OFFSET_FILL);

  // From here on things are blended, and the picture stays opaque.
  glEnable(GL_BLEND);
  glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
  glDepthMask(GL_FALSE);
  if (view.emphasis.plane) {
    paintGrid(view, *view.emphasis.plane, clipFromScene);
  } else if (settings.showGrid) {
    paintGrid(view, {settings.upAxis, settings.gridHeight, view.gridSpacing()}, clipFromScene);
    paintShadows(scene, view, clipFromScene);
  }
  paintList(scene.translucent, clipFromScene);
  glDepthFunc(GL_GREATER);
  paintList(scene.arrows, clipFromScene, hiddenArrowOpacity);
  glDepthFunc(GL_LEQUAL);
  glDepthMask(GL_TRUE);
  paintList(scene.arrows, clipFromScene);

  std::vector<PlacedLabel> labels;
  placeLabels(scene, clipFromScene, {0, 0}, {view.width, view.height}, false, labels);
  if (settings.showAxes) {
    paintAxes(view, labels);
  }
  return labels;
}

void ScenePainter::paintBackground(const ViewSettings& settings) const {
  background_.use();
  background_.set("topColor", glm::vec3(toGlm(settings.backgroundTop)));
  background_.set("bottomColor", glm::vec3(toGlm(settings.backgroundBottom)));
  geometry_.drawStrip(3);
}

void ScenePainter::paintList(const DrawList& list, const glm::mat4& clipFromScene,
                             double opacity) const {
  const auto use = [&](const Program& program) {
    program.use();
    program.set("clipFromScene", clipFromScene);
    program.set("opacity", opacity);
  };
  use(solid_);
  geometry_.drawMeshes(list);
  use(line_);
  geometry_.drawLines(list);
}

// Solids are flattened onto the ground, and the stencil lets each pixel darken only once.
void ScenePainter::paintShadows(const Scene& scene, const View& view,
                                const glm::mat4& clipFromScene) const {
  if (!view.settings.shadows) {
    return;
  }
  const glm::vec3 up = unit(view.settings.upAxis);
  shadow_.use();
  shadow_.set("clipFromScene", clipFromScene);
  shadow_.set("up", up);
  shadow_.set("groundHeight", groundHeight(view));
  shadow_.set("leastHeight", leastShadingHeight * view.camera.distance());
  shadow_.set("toSun", up - 0.12F * unit(0) + 0.2F * glm::cross(unit(0), up));
  glEnable(GL_CLIP_DISTANCE0);
  glEnable(GL_STENCIL_TEST);
  glStencilFunc(GL_EQUAL, 0, 0xFF);
  glStencilOp(GL_KEEP, GL_KEEP, GL_INCR);
  geometry_.drawMeshes(scene.opaque);
  geometry_.drawMeshes(scene.translucent);
  glDisable(GL_STENCIL_TEST);
  glDisable(GL_CLIP_DISTANCE0);
}

// A round patch next to the camera's target, which fades at its rim.
void ScenePainter::paintGrid(const View& view, const WorkPlane& plane,
                             const glm::mat4& clipFromScene) const {
  const int firstAxis = plane.normalAxis == 0 ? 1 : 0;
  const int secondAxis = 3 - plane.normalAxis - firstAxis;
  const glm::dvec3& target = view.camera.target();
  const glm::dvec2 centre(target[firstAxis], target[secondAxis]);
  grid_.use();
  grid_.set("clipFromScene", clipFromScene);
  grid_.set("centre",
            static_cast<float>(plane.offset - target[plane.normalAxis]) * unit(plane.normalAxis));
  grid_.set("firstAxis", unit(firstAxis));
  grid_.set("secondAxis", unit(secondAxis));
  grid_.set("radius", gridRadiusInDistances * view.camera.distance());
  grid_.set("spacing", plane.spacing);
  grid_.set("phase", glm::vec2(glm::mod(centre, 5 * plane.spacing)));
  grid_.set("worldOrigin", glm::vec2(-centre));
  grid_.set("firstColor", glm::vec3(toGlm(axisColors.at(firstAxis))));
  grid_.set("secondColor", glm::vec3(toGlm(axisColors.at(secondAxis))));
  grid_.set("lineWidth", view.scale);
  geometry_.drawStrip(4);
}

void ScenePainter::paintAxes(const View& view, std::vector<PlacedLabel>& labels) const {
  static const Scene axes = buildAxesScene();
  constexpr float half = axesHalfSide;
  const int side = view.axesSide();
  const glm::mat4 clipFromScene = glm::ortho(-half, half, -half, half, -half, half) *
                                  glm::mat4(glm::transpose(view.camera.axes()));
  glClear(GL_DEPTH_BUFFER_BIT);
  glViewport(0, 0, side, side);
  paintList(axes.arrows, clipFromScene);
  glViewport(0, 0, view.width, view.height);
  placeLabels(axes, clipFromScene, {0, view.height - side}, {side, side}, true, labels);
}

}  // namespace pivotry
