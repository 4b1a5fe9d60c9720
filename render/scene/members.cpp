#include "render/scene/members.h"

#include <algorithm>
#include <numeric>

#include "engine/system/strand.h"

namespace pivotry {
namespace {

constexpr int unvisited = -1;

// A hinge with a motor, or with anything else on its coordinate, counts as a clamp.
bool holdsTurn(const System& system, const ConstraintGroup& group) {
  if (const int index = system.sites[group.item.index].joint; index != noJoint) {
    const Joint& joint = system.joints[index];
    return joint.drive != noDrive || std::ranges::none_of(joint.freedoms, &Freedom::isTurn);
  }
  const auto measuresTurn = [&](ItemId marker) {
    return system.sites[marker.index].rotation != nullptr;
  };
  return group.rowCount > 3 ||
         std::ranges::any_of(system.model.at(group.item).references(), measuresTurn);
}

Vec3 pointOn(int node, const System& system, ItemId joint) {
  for (const ItemId marker : system.model.at(joint).references()) {
    if (const Anchor& anchor = system.sites[marker.index].anchor; anchor.node == node) {
      return anchor.X_NA.position;
    }
  }
  return Vec3::Zero();
}

// Tarjan's search for the blocks of a graph: the parts that no one member's removal cuts in two.
class MemberSearch {
 public:
  explicit MemberSearch(const System& system) : system_(system), vertices_(system.nodes.size()) {
    leaders_.resize(system.nodes.size());
    std::iota(leaders_.begin(), leaders_.end(), 0);
    for (const auto& strand : system.strands) {
      for (const Strand::Knot& knot : strand->knots) {
        leaders_[leaderOf(knot.section.node)] = leaderOf(strand->knots.front().section.node);
      }
    }
    collectTies();
    for (int node = 0; node < std::ssize(leaders_); ++node) {
      vertexOf(node).member.nodes.push_back(node);
      vertexOf(node).mass += system.nodes[node].mass_N.mass;
    }
  }

  std::vector<Member> outwards() {
    std::vector<int> roots(vertices_.size());
    std::iota(roots.begin(), roots.end(), 0);
    std::ranges::stable_sort(roots.begin() + 1, roots.end(), std::greater(),
                             [&](int node) { return vertexOf(node).mass; });
    for (const int root : roots) {
      if (vertexOf(root).order == unvisited) {
        searchFrom(vertexOf(root));
      }
    }
    for (Vertex* vertex : visited_) {
      if (const std::optional<Tie>& reach = vertex->member.reach) {
        const Vertex& parent = vertexOf(reach->other);
        vertex->member.hangs = vertex->earliestReached >= parent.order;
        vertex->block = vertex->member.hangs ? vertex->order : parent.block;
      }
    }
    std::vector<Member> members;
    for (Vertex* vertex : visited_) {
      for (const Tie& tie : vertex->ties) {
        const Vertex& other = vertexOf(tie.other);
        if (other.order < vertex->order || (&other != vertex && other.block == vertex->block)) {
          vertex->member.holds.push_back(tie);
        }
      }
      members.push_back(std::move(vertex->member));
    }
    return members;
  }

 private:
  struct Vertex {
    Member member;
    double mass = 0;
    std::vector<Tie> ties;
    std::size_t tiesFollowed = 0;
    int order = unvisited;
    int earliestReached = 0;  // By any tie of its own or of those that were reached from it.
    int block = unvisited;    // That of the tie by which it was reached.
  };

  int leaderOf(int node) {
    while (leaders_[node] != node) {
      node = leaders_[node] = leaders_[leaders_[node]];
    }
    return node;
  }

  Vertex& vertexOf(int node) { return vertices_[leaderOf(node)]; }

  // A group with more sides, as one that keeps a marker on a cable has, ties its first two.
  void collectTies() {
    std::vector<Tie> ties;
    std::vector<Tie> welds;
    for (const ConstraintGroup& group : system_.groups) {
      if (system_.couplerOf(group.item) != noCoupler) {
        continue;
      }
      const int first = system_.sides[group.firstSide].node;
      const int second = group.sideCount > 1 ? system_.sides[group.firstSide + 1].node : groundNode;
      const bool isWeld = group.rowCount == 6 && system_.sites[group.item.index].joint == noJoint &&
                          system_.nodes[first].strand != noStrand &&
                          system_.nodes[second].strand != noStrand;
      const bool isStiff = holdsTurn(system_, group);
      std::vector<Tie>& list = isWeld ? welds : ties;
      list.push_back({first, second, pointOn(second, system_, group.item), isStiff});
      list.push_back({second, first, pointOn(first, system_, group.item), isStiff});
      if (isWeld) {
        leaders_[leaderOf(first)] = leaderOf(second);
      }
    }
    for (const Tie& tie : ties) {
      vertexOf(tie.node).ties.push_back(tie);
    }
    for (const Tie& weld : welds) {
      vertexOf(weld.node).member.welds.push_back(weld);
    }
  }

  void searchFrom(Vertex& root) {
    std::vector<Vertex*> path;
    const auto enter = [&](Vertex& vertex) {
      vertex.order = vertex.earliestReached = static_cast<int>(visited_.size());
      visited_.push_back(&vertex);
      path.push_back(&vertex);
    };
    for (enter(root); !path.empty();) {
      Vertex& here = *path.back();
      if (here.tiesFollowed == here.ties.size()) {
        path.pop_back();
        Vertex& parent = path.empty() ? here : *path.back();
        parent.earliestReached = std::min(parent.earliestReached, here.earliestReached);
        continue;
      }
      Vertex& next = vertexOf(here.ties[here.tiesFollowed++].other);
      if (next.order != unvisited) {
        here.earliestReached = std::min(here.earliestReached, next.order);
        continue;
      }
      next.member.reach = *std::ranges::find_if(
          next.ties, [&](const Tie& back) { return &vertexOf(back.other) == &here; });
      enter(next);
    }
  }

  const System& system_;
  std::vector<int> leaders_;
  std::vector<Vertex> vertices_;  // By leader.
  std::vector<Vertex*> visited_;
};

}  // namespace

std::vector<Member> membersOutwards(const System& system) {
  return MemberSearch(system).outwards();
}

}  // namespace pivotry
