#pragma once

#include <vector>

#include "engine/system/system_builder.h"

// See engine/system/slope.h for what a rider is.

namespace pivotry::items {

/// What one node of the system gives to a point r of a planar curve, and to the slope r' there.
struct CurveShare {
  int node = groundNode;
  double ofPosition = 0;
  double ofSlope = 0;
};

/// Adds the marker's rider, with its x axis along the slope, and returns its frame.
Anchor addRider(const ResolvedItem& marker, std::vector<CurveShare> shares, SystemBuilder& builder);

/// The same on the slope node whose position is `node`.
Anchor addRiderOn(int node, const ResolvedItem& marker, SystemBuilder& builder);

/// Gives the site of a node item a frame that turns with it. Only a slope node's has none yet.
Site withTurningFrame(Site ofNode, const ResolvedItem& marker, SystemBuilder& builder);

}  // namespace pivotry::items
