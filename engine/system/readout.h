#pragma once

#include <vector>

#include "engine/core/geometry.h"

namespace pivotry {

/// What a joint or a connector applies at its second marker, or a load at its only one.
struct Effort {
  Vec3 force_W = Vec3::Zero();
  Vec3 torque_W = Vec3::Zero();  ///< About the marker.
  double power = 0;              ///< Given to all that the item acts on.
};

/// The three values by which a load may be drawn. A scalar load has them in x.
struct LoadValue {
  Vec3 applied_W = Vec3::Zero();   ///< What the solver used.
  Vec3 unscaled_W = Vec3::Zero();  ///< The same without the load factor.
  Vec3 stored_W = Vec3::Zero();    ///< The same without the user function too.
};

/// What is reported of one instant.
struct Readout {
  std::vector<Vec6> accelerations_W;  ///< By node.
  std::vector<Vec6> multipliers;      ///< By constraint group.
  std::vector<Effort> efforts;        ///< In the order of System::effortOwners.
  std::vector<LoadValue> loads;       ///< By load index.
  std::vector<double> sensors;        ///< In the order of System::channels.
};

}  // namespace pivotry
