#include "engine/system/elimination.h"

#include <algorithm>
#include <deque>

#include "engine/sparse/loose_ends.h"
#include "engine/sparse/minimum_degree.h"
#include "engine/system/kinematics.h"

// The saddle-point matrix is factorized without exchanging blocks, so the order must keep every
// pivot regular. Two rules do:
//
// 1. Trees go first, from their leaves: a node, then the one joint that it still has. That joint's
//    rows are independent on that node, and a tree makes no fill.
// 2. What is left holds the strands, the loops and the meshes. Its nodes go from the loose ends and
//    then by minimum degree, and each group after the last of its nodes. A zero pivot then means a
//    truly redundant row.

namespace pivotry {
namespace {

// A node with more springs left than this is part of a mesh, which minimum degree orders better.
constexpr std::ptrdiff_t mostSpringsOfALeaf = 2;

class Orderer {
 public:
  explicit Orderer(const Topology& topology)
      : topology_(topology),
        nodeCount_(static_cast<int>(topology.isLight.size())),
        groupsOfNode_(nodeCount_),
        springNeighbours_(nodeCount_),
        isEliminated_(topology.pattern.sizes.size(), false) {
    isEliminated_[groundNode] = true;
    for (std::size_t group = 0; group < topology.groups.size(); ++group) {
      for (const int node : topology.groups[group].nodes) {
        groupsOfNode_[node].push_back(static_cast<int>(group));
      }
    }
    for (const BlockPattern::Link& link : topology.pattern.links) {
      if (!link.isOptional && isMovingNode(link.first) && isMovingNode(link.second)) {
        springNeighbours_[link.first].push_back(link.second);
        springNeighbours_[link.second].push_back(link.first);
      }
    }
    for (const std::vector<int>& groups : groupsOfNode_) {
      groupsLeft_.push_back(static_cast<int>(groups.size()));
    }
  }

  // Breadth first, so that the work on separate branches interleaves in the processor.
  void eliminateTrees() {
    std::deque<int> candidates;
    for (int node = 1; node < nodeCount_; ++node) {
      candidates.push_back(node);
    }
    for (; !candidates.empty(); candidates.pop_front()) {
      const int node = candidates.front();
      if (isEliminated_[node] || groupsLeft_[node] != 1 ||
          std::ranges::count_if(springNeighbours_[node], [this](int neighbour) {
            return !isEliminated_[neighbour];
          }) > mostSpringsOfALeaf) {
        continue;
      }
      const int group = *std::find_if(groupsOfNode_[node].begin(), groupsOfNode_[node].end(),
                                      [this](int each) { return isLeft(each); });
      if (!topology_.groups[group].isJoint) {
        continue;
      }
      eliminate(node);
      eliminate(nodeCount_ + group);
      for (const int parent : topology_.groups[group].nodes) {
        --groupsLeft_[parent];
        candidates.push_back(parent);
      }
    }
  }

  // A node stays if one of its groups would have to wait for another node, and so make fill.
  void eliminateLooseEnds() {
    std::vector<ChainVertex> vertices;
    for (std::vector<int>& neighbours : neighboursLeft()) {
      const std::vector<int>& groups = groupsOfNode_[vertices.size()];
      ChainVertex& vertex = vertices.emplace_back(ChainVertex{std::move(neighbours)});
      for (const int group : groups) {
        if (isLeft(group)) {
          vertex.followers.push_back(nodeCount_ + group);
          vertex.mustStay = vertex.mustStay || countNodesLeft(group) > 1;
        }
      }
    }
    for (const int block : looseEndsInTurns(vertices)) {
      eliminate(block);
    }
  }

  void eliminateRest() {
    for (const int node : minimumDegreeOrder(neighboursLeft())) {
      if (!isEliminated_[node]) {
        eliminate(node);
      }
      for (const int group : groupsOfNode_[node]) {
        if (isLeft(group) && countNodesLeft(group) == 0) {
          eliminate(nodeCount_ + group);
        }
      }
    }
  }

  bool isMovingNode(int block) const { return block != groundNode && block < nodeCount_; }
  bool isLeft(int group) const { return !isEliminated_[nodeCount_ + group]; }
  const std::vector<int>& order() const { return order_; }

 private:
  void eliminate(int block) {
    isEliminated_[block] = true;
    order_.push_back(block);
  }

  std::ptrdiff_t countNodesLeft(int group) const {
    return std::ranges::count_if(topology_.groups[group].nodes,
                                 [this](int node) { return !isEliminated_[node]; });
  }

  std::vector<std::vector<int>> neighboursLeft() const {
    std::vector<std::vector<int>> neighbours(nodeCount_);
    for (const BlockPattern::Link& link : topology_.pattern.links) {
      if (isMovingNode(link.first) && isMovingNode(link.second) && !isEliminated_[link.first] &&
          !isEliminated_[link.second]) {
        neighbours[link.first].push_back(link.second);
      }
    }
    return neighbours;
  }

  const Topology& topology_;
  int nodeCount_;
  std::vector<std::vector<int>> groupsOfNode_;
  std::vector<std::vector<int>> springNeighbours_;
  std::vector<int> groupsLeft_;
  std::vector<bool> isEliminated_;
  std::vector<int> order_;
};

}  // namespace

Elimination::Elimination(Topology analysed) : topology(std::move(analysed)) {
  Orderer orderer(topology);
  orderer.eliminateTrees();

  BlockPattern pattern = topology.pattern;
  for (std::size_t index = 0; index < topology.groups.size(); ++index) {
    const Topology::Group& group = topology.groups[index];
    const bool touchesLightNode = std::any_of(group.nodes.begin(), group.nodes.end(),
                                              [this](int node) { return topology.isLight[node]; });
    mayDrop.push_back(orderer.isLeft(static_cast<int>(index)));
    isAugmented.push_back(mayDrop.back() || touchesLightNode);
    const std::size_t pairCount = group.nodes.size() * (group.nodes.size() - 1) / 2;
    for (std::size_t pair = 0; pair < pairCount; ++pair) {
      pattern.links[group.firstPairLink + pair].isOptional = !isAugmented.back();
    }
  }

  orderer.eliminateLooseEnds();
  orderer.eliminateRest();
  order = orderer.order();
  layout = std::make_shared<BlockLayout>(pattern, order, false);

  std::vector<bool> hasMass(pattern.links.size(), false);
  for (const int link : topology.massLinks) {
    hasMass[link] = true;
  }
  bool hasSpringLink = false;
  for (std::size_t index = 0; index < pattern.links.size(); ++index) {
    const auto& [first, second, isOptional] = topology.pattern.links[index];
    if (!isOptional && !hasMass[index] && orderer.isMovingNode(first) &&
        orderer.isMovingNode(second)) {
      pattern.links[index].isOptional = true;
      hasSpringLink = true;
    }
  }
  if (hasSpringLink) {
    massLayout = std::make_shared<BlockLayout>(pattern, order, false);
  }
}

}  // namespace pivotry
