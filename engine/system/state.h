#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "engine/core/geometry.h"
#include "engine/system/constraint_row.h"

namespace pivotry {

/// Translation is in world axes, and rotation in the node's axes.
struct NodeState {
  Vec6 velocity = Vec6::Zero();
  Vec6 acceleration = Vec6::Zero();
  Vec6 pseudoAcceleration = Vec6::Zero();  ///< The integrator's history.
  Quat q_WN = Quat::Identity();
  Vec3 p_WC = Vec3::Zero();  ///< A one-coordinate node keeps its coordinate in x.
};

/// Equal steps. Times are multiples and not sums, so they do not drift.
struct StepGrid {
  double start = 0;
  double end = 0;
  double stepSize = 0;
  std::int64_t stepCount = 0;
  std::int64_t stepsTaken = 0;

  double timeOf(std::int64_t step) const {
    return step == stepCount ? end : start + static_cast<double>(step) * stepSize;
  }
};

/// Everything that is needed to go on from an instant.
struct State {
  double time = 0;
  std::vector<NodeState> nodes;
  std::vector<Vec6> multipliers;  ///< By constraint group.
  std::vector<std::array<RowMode, 6>> rowModes;
  StepGrid grid;
};

}  // namespace pivotry
