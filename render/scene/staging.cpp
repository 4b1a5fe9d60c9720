#include "render/scene/staging.h"

#include <glm/ext/matrix_clip_space.hpp>
#include <glm/ext/matrix_transform.hpp>

#include "render/scene/build_scene.h"
#include "render/scene/framing.h"

namespace pivotry {
namespace {

constexpr float faintestStrobe = 0.14F;
constexpr float strongestStrobe = 0.45F;

glm::dmat4 axesInCorner(const View& view) {
  constexpr double half = axesHalfSide;
  const glm::dvec2 share = glm::dvec2(view.axesSide()) / glm::dvec2(view.width, view.height);
  const glm::dmat4 corner =
      glm::scale(glm::translate(glm::dmat4(1), {share - 1.0, 0}), glm::dvec3(share, 1));
  return corner * glm::ortho(-half, half, -half, half, -half, half) *
         glm::dmat4(glm::transpose(view.camera.axes()));
}

}  // namespace

Staging::Staging(const Snapshot& snapshot, const View& wanted, EdgeFinder& edges)
    : view(wanted), clipFromAxes(axesInCorner(wanted)) {
  const Snapshot& drawn = wanted.emphasis.standIn ? *wanted.emphasis.standIn : snapshot;
  view.camera = followed(view.camera, snapshot, view.settings);
  const glm::dvec3 toEye = view.camera.axes()[2];
  scene = buildScene(drawn, view.settings, view.camera.target(), view.emphasis,
                     {toEye.x, toEye.y, toEye.z}, Detail(view));
  for (std::size_t index = 0; index < view.strobe.size(); ++index) {
    const float share = static_cast<float>(index + 1) / static_cast<float>(view.strobe.size());
    addFaintPose(scene, *view.strobe[index], view.settings,
                 std::lerp(faintestStrobe, strongestStrobe, share));
  }
  if (view.settings.edges && view.quality != Quality::Rough) {
    edges.addEdges(scene, view, edgeWidth());
  }
  reach = std::max(1.1 * scene.reach(), 1.5 * view.camera.distance() + std::abs(groundHeight()));
  clipFromScene = view.camera.clipFromTarget(view.aspect(), reach);
}

glm::vec3 Staging::toKeyLight() const {
  return view.camera.axes() * glm::normalize(glm::dvec3(-0.45, 0.65, 0.6));
}

const Scene& axesScene() {
  static const Scene axes = buildAxesScene();
  return axes;
}

}  // namespace pivotry
