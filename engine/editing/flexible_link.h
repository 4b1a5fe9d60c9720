#pragma once

#include <string>

#include "engine/model/model_edit.h"
#include "engine/system/system.h"

namespace pivotry {

/// Puts a beam in the place of a link: a rigid body whose one shape is a capsule, a cylinder or a
/// box, at least twice as long as it is thick. The beam has that body's id, name, colour and mass,
/// and all that was attached to it. `system` is that of the model before the edit.
///
/// Returns what had to be assumed, for the user to read. Throws InputError.
std::string makeFlexible(ModelEdit& edit, const System& system, ItemId link);

}  // namespace pivotry
