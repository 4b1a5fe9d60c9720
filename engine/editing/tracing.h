#pragma once

#include <optional>

#include "engine/model/model_edit.h"
#include "engine/system/system.h"

namespace pivotry {

/// Whether it is a point that moves, has one, or is a sensor of one.
bool canBeTraced(const System& system, ItemId item);

/// Adds a position sensor that draws its path: at `p_BP` or the centre of mass of a body, at a
/// marker, or at a joint's second marker. A sensor that is there already has its trace switched.
void toggleTrace(ModelEdit& edit, const System& system, ItemId item,
                 const std::optional<Vec3>& p_BP = {});

}  // namespace pivotry
