#pragma once

#include "engine/editing/spot.h"
#include "render/pick/projection.h"

namespace pivotry {

struct SnapRequest {
  Pixel pixel;
  WorkPlane plane;
  ItemId except;      ///< A body that is looked through.
  bool snaps = true;  ///< Otherwise it is the very point under the cursor.
};

/// In this order: an end, a centre, a face, an edge, a corner, a marker or a joint that is near the
/// cursor; a point of the body under it; a point of the plane. None if even that is not in sight.
std::optional<Spot> findSpot(const Snapshot& snapshot, const ViewSettings& view,
                             const Projection& projection, const SnapRequest& request);

/// The vector, turned about the z axis of P to the nearest multiple of 15°.
Vec3 turnedToStep(const Vec3& vector_W, const Mat3& R_WP);

/// Whether the plane is seen from straight ahead, as a drawing is.
bool isSquareOn(const Projection& projection, const WorkPlane& plane);

}  // namespace pivotry
