#pragma once

#include <functional>
#include <vector>

#include "engine/items/couplers/joint_line.h"

namespace pivotry {

enum class JointMotion { Turn, Travel, Any };

/// What a preset asks of its joints.
struct JointWish {
  std::vector<JointMotion> motions;  ///< One for each joint.

  /// 0 if they lie as in the real thing, and more the less they do. `length` is the size of a part.
  std::function<int(const std::vector<items::JointLine>& lines, double length)> misfit;
};

/// The best joints, in the order of the wish, or none if the model has too few. It prefers, in this
/// order: the selected joint, joints that are free and not yet tied to each other, those that lie
/// well, and near ones.
std::vector<CoupledFreedom> chooseJoints(const System& system, const JointWish& wish,
                                         ItemId selected);

}  // namespace pivotry
