#pragma once

#include <vector>

#include "engine/run/snapshot.h"
#include "render/scene/emphasis.h"
#include "render/scene/scene.h"

namespace pivotry {

/// The geometry of one snapshot. Without `toEye_W`, nothing counts as seen end-on.
Scene buildScene(const Snapshot& snapshot, const ViewSettings& view,
                 const glm::dvec3& origin = glm::dvec3(0), const Emphasis& emphasis = {},
                 const Vec3& toEye_W = Vec3::Zero(), const Detail& detail = {});

/// Three unit arrows from the origin, with their names.
Scene buildAxesScene();

/// Only the solids of another instant, as faint as `opacity` says.
void addFaintPose(Scene& scene, const Snapshot& snapshot, const ViewSettings& view, float opacity);

}  // namespace pivotry
