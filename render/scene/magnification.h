#pragma once

#include "engine/run/snapshot.h"

namespace pivotry {

/// How many times as large the deflections of this snapshot's strands are drawn. A mode is enlarged
/// already, and only strands with rigid knots have a shape to compare with.
double magnificationOf(const Snapshot& snapshot, const ViewSettings& view);

/// With its poses as the picture has them, and its readout as it is. Without magnification that is
/// the snapshot itself, which must then outlive the result.
SnapshotPointer asDrawn(const Snapshot& snapshot, const ViewSettings& view);

/// Where the picture has a point of a node, which the readout has at `p_W`.
Vec3 drawnPlaceOf(const Vec3& p_W, int node, const Snapshot& drawn);

}  // namespace pivotry
