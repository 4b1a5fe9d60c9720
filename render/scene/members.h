#pragma once

#include <optional>
#include <vector>

#include "engine/system/system.h"

// What holds each flexible body, and what only hangs from it.

namespace pivotry {

/// A joint, as seen from one of its nodes.
struct Tie {
  int node = groundNode;
  int other = groundNode;
  Vec3 p_OP = Vec3::Zero();  ///< Where it is, in the frame of the other node.
  bool holdsTurn = false;
};

/// One rigid node, or the nodes of strands that share knots or are welded to each other.
struct Member {
  std::vector<int> nodes;
  std::vector<Tie> welds;    ///< Among those, each from both sides.
  std::vector<Tie> holds;    ///< Those through which it leans on the root of its island.
  std::optional<Tie> reach;  ///< To the earlier member from which it was reached. A root has none.
  bool hangs = false;        ///< Without that member, nothing would tie it to the root.
};

/// Island by island, each from its root outwards. The first root is the ground, and any other is
/// the heaviest member of its island.
std::vector<Member> membersOutwards(const System& system);

}  // namespace pivotry
