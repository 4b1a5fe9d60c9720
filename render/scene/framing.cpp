#include "render/scene/framing.h"

#include "engine/system/mass_spread.h"
#include "render/scene/build_scene.h"

namespace pivotry {
namespace {

// They are where the camera sees them, if it stands still.
void addDrawnPoints(std::vector<glm::dvec3>& points, const Snapshot& snapshot,
                    const ViewSettings& view, const glm::dvec3& near) {
  const glm::dvec3 shift = followedShift(snapshot, view);
  const Scene scene = buildScene(snapshot, view, near + shift);
  const auto addCorners = [&](const Instance& instance, const glm::vec3& size) {
    for (unsigned corner = 0; corner < 8; ++corner) {
      const glm::vec3 side = glm::vec3(corner & 1U, corner >> 1U & 1U, corner >> 2U) - 0.5F;
      const glm::vec3 point =
          instance.origin + instance.axes * (size * side) + side.z * instance.stretch;
      points.push_back(near + glm::dvec3(point));
    }
  };
  for (const DrawList* list : {&scene.opaque, &scene.translucent, &scene.arrows}) {
    if (view.forces.freeBody && list != &scene.opaque) {
      continue;
    }
    for (const std::vector<Instance>& instances : list->instances) {
      for (const Instance& instance : instances) {
        addCorners(instance, glm::vec3(1));
      }
    }
    for (const SurfaceInstance& placed : list->surfaces) {
      addCorners(placed.instance, toGlm(placed.surface->bounds.sizes()));
    }
    for (const Sweep& sweep : list->sweeps) {
      const glm::vec2 half(sweep.section.sizeY / 2, sweep.section.sizeZ / 2);
      for (const Sweep::Ring& ring : sweep.rings) {
        for (const glm::vec2& corner : {half, -half, {half.x, -half.y}, {-half.x, half.y}}) {
          points.push_back(near + glm::dvec3(ring.centre + ring.across(corner)));
        }
      }
    }
    for (const LineVertex& vertex : list->lines) {
      points.push_back(near + glm::dvec3(vertex.position));
    }
  }
  for (const ForceArrow& arrow : scene.forces.arrows) {
    points.push_back(toGlm(arrow.p_W) - shift);
    points.push_back(toGlm(scene.forces.farEndOf(arrow)) - shift);
  }
}

}  // namespace

glm::dvec3 followedShift(const Snapshot& snapshot, const ViewSettings& view) {
  const System& system = *snapshot.system;
  if (system.model.find(view.followedBody) == nullptr) {
    return glm::dvec3(0);
  }
  const Site& site = system.sites[view.followedBody.index];
  if (site.strand != noStrand) {
    const MassSpread spread(system, site);
    return toGlm(spread.meanOf([&](const Attachment& place) -> Vec3 {
      const Vec3 p_NP = system.nodes[place.node].mass_N.centre + place.lever_N;
      return snapshot.X_WN[place.node] * p_NP - System::poseOf(place, system.start).position;
    }));
  }
  const int node = site.anchor.node;
  return toGlm(snapshot.X_WN[node] * system.nodes[node].mass_N.centre -
               system.start.nodes[node].p_WC);
}

Camera followed(Camera camera, const Snapshot& snapshot, const ViewSettings& view) {
  camera.moveBy(followedShift(snapshot, view));
  return camera;
}

void fitCamera(Camera& camera, const Snapshot& snapshot, const ViewSettings& view, double aspect) {
  std::vector<glm::dvec3> points;
  addDrawnPoints(points, snapshot, view, camera.target());
  camera.fit(points, aspect);
}

Camera cameraOf(std::span<const Snapshot> instants, double aspect) {
  const Settings& settings = instants.back().system->settings;
  Camera camera(settings.camera, settings.view.upAxis);
  if (settings.camera.distance == automatic) {
    std::vector<glm::dvec3> points;
    for (const Snapshot& instant : instants) {
      addDrawnPoints(points, instant, settings.view, camera.target());
    }
    camera.fit(points, aspect);
  }
  return camera;
}

}  // namespace pivotry
