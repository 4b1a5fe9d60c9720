#pragma once

#include <memory>
#include <vector>

#include "engine/sparse/block_layout.h"

namespace pivotry {

/// What the order of elimination depends on. The blocks are the nodes, then the constraint groups.
struct Topology {
  struct Group {
    std::vector<int> nodes;
    int firstPairLink = 0;

    /// Its rows are independent on either node alone, as a joint's are.
    bool isJoint = false;

    bool operator==(const Group&) const = default;
  };

  BlockPattern pattern;
  std::vector<Group> groups;
  std::vector<bool> isLight;   ///< By node: its own inertia would be too poor a pivot.
  std::vector<int> massLinks;  ///< Those that a matrix of masses has too.

  bool operator==(const Topology&) const = default;
};

/// The analysis of a topology. Systems that differ only in values share one.
struct Elimination {
  explicit Elimination(Topology analysed);

  Topology topology;
  std::vector<int> order;

  /// By group: it may be part of a loop, so its rows may be redundant.
  std::vector<bool> mayDrop;

  /// By group: ρ Bᵀ B is added to the mass blocks of its nodes.
  std::vector<bool> isAugmented;

  /// Without the links that only the geometric stiffness of a tree needs.
  std::shared_ptr<const BlockLayout> layout;

  /// Without those of springs either, for a matrix of masses. Null if no spring makes a link.
  std::shared_ptr<const BlockLayout> massLayout;
};

}  // namespace pivotry
