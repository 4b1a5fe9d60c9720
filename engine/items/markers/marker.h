#pragma once

#include "engine/system/system_builder.h"

// What markers at a point or a frame have in common.

namespace pivotry::items {

Parameter markerRotationParameter();

/// `X_CM` is the marker's pose on its carrier, which is a body or a node.
void addFrameMarker(const ResolvedItem& item, SystemBuilder& builder, ItemId carrier,
                    const Pose& X_CM);

}  // namespace pivotry::items
