#pragma once

#include <memory>

#include "engine/run/snapshot.h"

namespace pivotry {

/// The look of the items that `edited` has and `shown` lacks, translucent and fixed in the world.
/// Throws InputError if the edit would be refused.
std::shared_ptr<const Appearance> ghostsOf(const Snapshot& shown, const Model& edited);

}  // namespace pivotry
