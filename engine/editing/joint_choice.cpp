#include "engine/editing/joint_choice.h"

#include <algorithm>
#include <numeric>
#include <optional>
#include <set>
#include <tuple>

namespace pivotry {
namespace {

using items::JointLine;
using Freedoms = std::vector<CoupledFreedom>;

// Every combination is tried, so only the nearest joints take part.
constexpr std::size_t mostCandidates = 20;

// Which joints the couplers tie already.
class Ties {
 public:
  explicit Ties(const System& system) : trains_(system.model.idLimit()) {
    std::iota(trains_.begin(), trains_.end(), 0);
    for (const auto* couplers : {&system.couplers, &system.idleCouplers}) {
      for (const Coupler& coupler : *couplers) {
        add(coupler.freedoms);
      }
    }
  }

  // 2 if one coupler has them both, and 1 if a train of couplers does.
  int between(ItemId first, ItemId second) const {
    if (pairs_.contains({first.index, second.index})) {
      return 2;
    }
    return trains_[first.index] == trains_[second.index] ? 1 : 0;
  }

 private:
  void add(const Freedoms& freedoms) {
    for (const CoupledFreedom& first : freedoms) {
      for (const CoupledFreedom& second : freedoms) {
        pairs_.emplace(first.joint.item.index, second.joint.item.index);
      }
      const std::uint32_t joining = trains_[first.joint.item.index];
      const std::uint32_t joined = trains_[freedoms[0].joint.item.index];
      std::ranges::replace(trains_, joining, joined);
    }
  }

  std::vector<std::uint32_t> trains_;  // By item index.
  std::set<std::pair<std::uint32_t, std::uint32_t>> pairs_;
};

Vec3 placeOf(const System& system, const CoupledFreedom& freedom) {
  return System::poseOf(freedom.joint.second, system.start).position;
}

Freedoms allFreedoms(const System& system) {
  Freedoms freedoms;
  for (const Joint& joint : system.joints) {
    if (system.model.at(joint.item).type->has(Feature::AxialMotion)) {
      for (int index = 0; index < joint.size(); ++index) {
        freedoms.push_back({joint, index, joint.freedoms[index].isTurn});
      }
    }
  }
  return freedoms;
}

class Search {
 public:
  Search(const System& system, const JointWish& wish, ItemId selected)
      : system_(system), wish_(wish), selected_(selected), ties_(system) {
    const Freedoms freedoms = nearestFirst(allFreedoms(system));
    for (const JointMotion motion : wish.motions) {
      Freedoms& fitting = candidates_.emplace_back();
      for (const CoupledFreedom& freedom : freedoms) {
        const bool fits =
            motion == JointMotion::Any || freedom.isTurn == (motion == JointMotion::Turn);
        if (fits && fitting.size() < mostCandidates) {
          fitting.push_back(freedom);
        }
      }
    }
    Freedoms chosen;
    extend(chosen);
  }

  const Freedoms& best() const { return best_; }

 private:
  using Cost = std::tuple<bool, int, int, int, int, bool, double>;

  Freedoms nearestFirst(Freedoms freedoms) const {
    const auto isSelected = [&](const CoupledFreedom& each) {
      return each.joint.item == selected_;
    };
    if (const auto own = std::ranges::find_if(freedoms, isSelected); own != freedoms.end()) {
      const Vec3 centre_W = placeOf(system_, *own);
      std::ranges::stable_sort(freedoms, {}, [&](const CoupledFreedom& each) {
        return std::pair(!isSelected(each), (placeOf(system_, each) - centre_W).norm());
      });
    }
    return freedoms;
  }

  void extend(Freedoms& chosen) {
    if (chosen.size() == candidates_.size()) {
      if (const Cost cost = costOf(chosen); !leastCost_ || cost < *leastCost_) {
        leastCost_ = cost;
        best_ = chosen;
      }
      return;
    }
    for (const CoupledFreedom& candidate : candidates_[chosen.size()]) {
      if (!includes(chosen, candidate.joint.item)) {
        chosen.push_back(candidate);
        extend(chosen);
        chosen.pop_back();
      }
    }
  }

  static bool includes(const Freedoms& freedoms, ItemId joint) {
    return std::ranges::any_of(
        freedoms, [joint](const CoupledFreedom& each) { return each.joint.item == joint; });
  }

  Cost costOf(const Freedoms& chosen) const {
    const std::vector<JointLine> lines = items::linesOf(system_, chosen);
    int tied = 0;
    int held = 0;
    int strangers = 0;  // Whose parent is not the first joint's.
    double distance = 0;
    for (std::size_t index = 0; index < chosen.size(); ++index) {
      const Joint& joint = chosen[index].joint;
      held += system_.model.at(joint.item).values.at("mode") == Value("dynamic") ? 0 : 1;
      strangers += joint.first.node == chosen[0].joint.first.node ? 0 : 1;
      if (index + 1 < chosen.size()) {
        tied += ties_.between(joint.item, chosen.back().joint.item);
        distance += (lines[index].point_W - lines.back().point_W).norm();
      }
    }
    return {!includes(chosen, selected_),
            tied,
            held,
            wish_.misfit(lines, system_.length),
            strangers + (items::haveOneCarrier(lines) ? 0 : 1),
            chosen[0].joint.item != selected_,
            std::round(1e6 * distance / system_.length)};
  }

  const System& system_;
  const JointWish& wish_;
  ItemId selected_;
  Ties ties_;
  std::vector<Freedoms> candidates_;  // For each joint of the wish.
  std::optional<Cost> leastCost_;
  Freedoms best_;
};

}  // namespace

Freedoms chooseJoints(const System& system, const JointWish& wish, ItemId selected) {
  return Search(system, wish, selected).best();
}

}  // namespace pivotry
