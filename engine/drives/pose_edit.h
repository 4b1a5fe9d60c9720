#pragma once

#include "engine/model/model_edit.h"
#include "engine/system/system.h"

namespace pivotry {

/// A wish for one coordinate of a joint.
struct JointMove {
  ItemId joint;
  int index = 0;
  Value coordinates;  ///< All of the joint's, as they are to be stored if nothing hinders it.
};

/// Sets a joint's `coordinate`, and keeps the model in agreement with itself. A loop is led from
/// the pose `now` of `system`. Then each of its joints that has a coordinate gets the one that it
/// reached, and so does this one, if it was stopped short. Throws InputError.
void poseJoint(ModelEdit& edit, const System& system, const Kinematics& now, const JointMove& move);

}  // namespace pivotry
