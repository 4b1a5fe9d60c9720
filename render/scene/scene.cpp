#include "render/scene/scene.h"

#include <algorithm>

#include <glm/geometric.hpp>

#include "engine/system/appearance.h"

namespace pivotry {

std::vector<DrawnSolid> solidsFromBehind(const DrawList& list, const glm::vec3& toEye) {
  std::vector<DrawnSolid> solids;
  for (int kind = 0; kind < meshKindCount; ++kind) {
    for (const Instance& instance : list.instances.at(kind)) {
      solids.push_back({&instance, static_cast<MeshKind>(kind)});
    }
  }
  for (const SurfaceInstance& placed : list.surfaces) {
    solids.push_back({.instance = &placed.instance, .surface = placed.surface});
  }
  for (const Sweep& sweep : list.sweeps) {
    solids.push_back({.sweep = &sweep});
  }
  std::ranges::stable_sort(
      solids, {}, [&](const DrawnSolid& solid) { return glm::dot(solid.centre(), toEye); });
  return solids;
}

glm::vec3 Scene::place(const Vec3& position_W, double radius) {
  const glm::dvec3 offset = fromOrigin(position_W);
  reach_ = std::max(reach_, glm::length(offset) + radius);
  return offset;
}

void Scene::addMesh(DrawList& list, MeshKind kind, const Pose& X_WM, const Vec3& size,
                    const Color& color, double stretch) {
  Instance instance{.origin = place(X_WM.position, size.norm() + stretch),
                    .stretch = stretch * toGlm(X_WM.rotation.col(2)),
                    .color = toGlm(color)};
  for (int axis = 0; axis < 3; ++axis) {
    instance.axes[axis] = size[axis] * toGlm(X_WM.rotation.col(axis));
  }
  list.instances.at(static_cast<std::size_t>(kind)).push_back(instance);
}

void Scene::addSurface(DrawList& list, const Surface& surface, const Pose& X_WS,
                       const Color& color) {
  Instance instance{.origin = place(X_WS * surface.bounds.center(), surface.bounds.sizes().norm()),
                    .stretch = glm::vec3(0),
                    .color = toGlm(color)};
  for (int axis = 0; axis < 3; ++axis) {
    instance.axes[axis] = toGlm(X_WS.rotation.col(axis));
  }
  list.surfaces.push_back({&surface, instance});
}

void Scene::addSweep(Sweep sweep) {
  for (const Sweep::Ring& ring : sweep.rings) {
    reach_ = std::max(reach_, glm::length(ring.centre) + sweep.section.sizeY + sweep.section.sizeZ);
  }
  (sweep.middle().color.a < 1 ? translucent : opaque).sweeps.push_back(std::move(sweep));
}

void Scene::addLine(DrawList& list, const Vec3& from_W, const Vec3& to_W, const Color& color) {
  list.lines.push_back({place(from_W), toGlm(color)});
  list.lines.push_back({place(to_W), toGlm(color)});
}

void Scene::addLabel(const Vec3& from_W, const Vec3& position_W, std::string text) {
  labels.push_back({place(from_W), place(position_W), std::move(text)});
}

}  // namespace pivotry
