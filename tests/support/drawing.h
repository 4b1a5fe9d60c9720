#pragma once

#include <vector>

#include "engine/editing/spot.h"
#include "engine/run/snapshot.h"

namespace pivotry::test {

/// "link 1" and so on through these points, as the link tool draws them. "hinge 1" pins the first
/// to the ground, and each further hinge joins the next link. If `isClosed`, one pins the last end.
Model drawnChain(const std::vector<Vec3>& points, bool isClosed);

/// The assembled start. Throws if the model fails, or if assembly has anything to warn of.
SnapshotPointer startOf(const Model& model);

/// Where the second marker of a joint is.
Vec3 placeOf(const Snapshot& snapshot, std::string_view joint);

/// The point at the distances `fromFirst` and `fromSecond` from two points of the x-y plane, on the
/// left of the way from the first to the second.
Vec3 apexOver(const Vec3& first, double fromFirst, const Vec3& second, double fromSecond);

}  // namespace pivotry::test
