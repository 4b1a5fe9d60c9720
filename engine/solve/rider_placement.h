#pragma once

#include "engine/system/system.h"

namespace pivotry {

/// Puts each rider on its curve, moving with that, for a state whose other nodes have been set.
void placeRiders(const System& system, State& state);

}  // namespace pivotry
