#pragma once

#include <vector>

#include "engine/system/applied_loads.h"

namespace pivotry {

/// A body, with any others on its nodes, cut free of all that acts on it.
struct FreeBody {
  std::vector<bool> hasNode;  ///< By node.
  std::vector<AppliedLoad> loads;
  Vec3 p_WC;       ///< The centre of mass. Moments are about it.
  Vec6 sum_W;      ///< Of the loads.
  Vec6 inertia_W;  ///< m a, and J α + ω × J ω. It comes from the motion, and not from the loads.

  /// The force, and its moment together with the torque.
  Vec6 aboutCentre(const AppliedLoad& load) const {
    return stack(load.force_W, load.torque_W + (load.p_W - p_WC).cross(load.force_W));
  }
};

/// By node: whether it belongs to the free body. Flexible bodies that share a node are not cut.
std::vector<bool> nodesOfFreeBody(const System& system, ItemId body);

FreeBody freeBodyOf(const System& system, const Readout& now, ItemId body);

}  // namespace pivotry
