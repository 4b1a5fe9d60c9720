#pragma once

#include "engine/model/model_edit.h"

// Couplers that are ready to run, and edits that keep one whole. All throw InputError.

namespace pivotry {

enum class CouplerPreset {
  Gear,           ///< The second wheel turns half as fast, against the first.
  Belt,           ///< The same, but with the first.
  RackAndPinion,  ///< Its pitch radius is the distance from the pinion's axis to the slider.
  Differential,   ///< The third joint turns by the mean of the others.
  Cam,            ///< A smooth lift and return in each turn.
  Linear,
  Expression,
  VariableRatio,
  Subroutine,  ///< It ties nothing until it is given a file.
};

/// Chooses the joints that suit it best, with `selected` if that is one that fits. Their signs
/// follow from the directions of their axes, and it takes their present pose as zero.
ItemId createCoupler(ModelEdit& edit, CouplerPreset preset, ItemId selected = {});

/// With an id that no other spline has.
ItemId createSpline(ModelEdit& edit);

/// Sets joint 1, 2 or 3 of a coupler, or clears the third. The joint's freedom and the number of
/// scales follow. A joint that the coupler has elsewhere changes places with the present one.
void setCoupledJoint(ModelEdit& edit, ItemId coupler, int place, ItemId joint);

/// Whether a coupler can take either a turn or a travel from this joint.
bool hasTurnAndTravel(const Item& joint);

}  // namespace pivotry
