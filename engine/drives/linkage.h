#pragma once

#include <vector>

#include "engine/system/system.h"

namespace pivotry {

/// Which bodies hang from which joints. A block is a joint that lies in no loop, or all the joints
/// of loops that share one. Masters and springs tie nothing here.
class Linkage {
 public:
  static constexpr int noCarrier = -1;

  struct Block {
    bool isLoop = false;
    std::vector<int> groups;

    /// Its node on the side of the ground. Without a ground, the parent of the joint that was asked
    /// for.
    int root = groundNode;

    /// By node: the node of the block that it is, or hangs from.
    std::vector<int> carriers;
  };

  explicit Linkage(const System& system);

  Block blockOf(int group) const;

 private:
  struct Edge {
    int first = 0;
    int second = 0;
    int group = 0;

    int other(int node) const { return node == first ? second : first; }
  };

  void addEdge(const Edge& edge);
  void joinLoops();
  int leaderOf(int group) const;
  void join(int group, int other);

  const System& system_;
  std::vector<Edge> edges_;
  std::vector<std::vector<int>> edgesOfNode_;
  std::vector<int> leaders_;  // By group: a forest, with one tree for each block.
};

}  // namespace pivotry
