#pragma once

#include <vector>

#include "engine/run/snapshot.h"
#include "render/scene/camera.h"
#include "render/scene/emphasis.h"
#include "render/scene/scene.h"

namespace pivotry {

/// The geometry of one snapshot. Without `toEye_W`, nothing counts as seen end-on.
Scene buildScene(const Snapshot& snapshot, const ViewSettings& view,
                 const glm::dvec3& origin = glm::dvec3(0), const Emphasis& emphasis = {},
                 const Vec3& toEye_W = Vec3::Zero());

/// Three unit arrows from the origin, with their names.
Scene buildAxesScene();

/// Makes `camera` show everything that is drawn.
void fitCamera(Camera& camera, const Snapshot& snapshot, const ViewSettings& view, double aspect);

/// The model's own camera, fitted if its distance is automatic.
Camera cameraOf(const Snapshot& snapshot, double aspect);

}  // namespace pivotry
