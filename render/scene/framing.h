#pragma once

#include <span>

#include "engine/run/snapshot.h"
#include "render/scene/camera.h"

// Where the camera is for a snapshot.

namespace pivotry {

/// How far the followed body, if any, has moved from its start. A camera is stored without this.
glm::dvec3 followedShift(const Snapshot& snapshot, const ViewSettings& view);

/// The camera as it sees this snapshot.
Camera followed(Camera camera, const Snapshot& snapshot, const ViewSettings& view);

/// Makes `camera` show everything that is drawn, or only the free body if there is one.
void fitCamera(Camera& camera, const Snapshot& snapshot, const ViewSettings& view, double aspect);

/// The model's own camera. If its distance is automatic, it is fitted to all these instants.
Camera cameraOf(std::span<const Snapshot> instants, double aspect);

inline Camera cameraOf(const Snapshot& snapshot, double aspect) {
  return cameraOf({&snapshot, 1}, aspect);
}

}  // namespace pivotry
