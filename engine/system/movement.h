#pragma once

#include "engine/system/state.h"

namespace pivotry {

/// The translation and the rotation vector that take a node from one pose to another.
inline Vec6 movementInWorld(const NodeState& from, const NodeState& to) {
  return stack(to.p_WC - from.p_WC, vectorFromRotation(to.q_WN * from.q_WN.conjugate()));
}

}  // namespace pivotry
