#pragma once

#include "engine/model/model_edit.h"
#include "engine/system/system.h"

namespace pivotry {

/// Sets a joint's `coordinate` in an edit of the model of `system`, and keeps the model in
/// agreement with itself. If loops or limits stop the joint short, it gets the value that it
/// reached. Each other joint that has a coordinate and is moved along gets its new one. Throws
/// InputError.
void poseJoint(ModelEdit& edit, const System& system, ItemId joint, const Value& coordinate);

}  // namespace pivotry
