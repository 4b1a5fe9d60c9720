#include "engine/import/urdf/robot_tree.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <ranges>
#include <utility>

#include <fmt/core.h>

#include "engine/core/text.h"

namespace pivotry::urdf {
namespace {

// A mimic's limits are often its leader's, rounded: they may be passed by this share of its range.
constexpr double roundedLimitShare = 1e-3;

// A hinge turns no mass if the inertia about its axis is below this share of that across it.
constexpr double negligibleShare = 1e-12;

using Places = std::map<std::string, int>;

template <class Part>
Places placesOf(const std::vector<Part>& parts, const char* kind, Findings& findings) {
  Places places;
  for (const Part& part : parts) {
    const auto [first, isNew] = places.emplace(part.name, static_cast<int>(&part - parts.data()));
    if (!isNew) {
      findings.error(part.line, part.name,
                     fmt::format("the {} of line {} has this name too. Rename one of them.", kind,
                                 parts[first->second].line));
    }
  }
  return places;
}

std::string suggestAmong(const Places& places, const std::string& name) {
  std::vector<std::string> names;
  for (const auto& [known, place] : places) {
    names.push_back(known);
  }
  return suggest(name, names, "Add it, or name another.");
}

Pose displacementOf(const Joint& joint, double coordinate) {
  if (joint.isHinge()) {
    return {Vec3::Zero(), rotationFromVector(coordinate * joint.axis_L).toRotationMatrix()};
  }
  return {coordinate * joint.axis_L};
}

class TreeGrower {
 public:
  TreeGrower(Robot& robot, Findings& findings)
      : robot_(robot),
        findings_(findings),
        linkPlaces_(placesOf(robot.links, "link", findings)),
        jointPlaces_(placesOf(robot.joints, "joint", findings)) {
    tree_.branches.resize(robot.joints.size());
  }

  RobotTree grow(const ImportOptions& options) {
    addWorldIfImplied();
    findEnds();
    findings_.throwIfErrors();
    findRoot();
    sortOutwards();
    findLeaders(options.keepsMimics);
    findings_.throwIfErrors();
    const std::vector<int> leadersFirst = sortByLeaders();
    chooseStart(leadersFirst);
    placeLinks();
    holdWhatMovesNoMass(leadersFirst);
    tree_.isFloating = options.isFloating && canFloat();
    return std::move(tree_);
  }

 private:
  int jointCount() const { return static_cast<int>(robot_.joints.size()); }

  void addWorldIfImplied() {
    const auto user = std::ranges::find(robot_.joints, "world", &Joint::parentName);
    if (user != robot_.joints.end() &&
        linkPlaces_.emplace("world", static_cast<int>(robot_.links.size())).second) {
      robot_.links.push_back({.name = "world", .line = user->line});
      findings_.note(user->line, user->name,
                     "its parent 'world' is not among the links, so it is added, without mass.");
    }
  }

  int linkNamed(const std::string& name, const Joint& joint, const char* role) {
    const auto found = linkPlaces_.find(name);
    if (found == linkPlaces_.end()) {
      findings_.error(joint.line, joint.name,
                      fmt::format("its {} is {}, but no link has that name. {}", role, quote(name),
                                  suggestAmong(linkPlaces_, name)));
      return none;
    }
    return found->second;
  }

  void findEnds() {
    carrierOf_.assign(robot_.links.size(), none);
    for (int index = 0; index < jointCount(); ++index) {
      const Joint& joint = robot_.joints[index];
      RobotTree::Branch& branch = tree_.branches[index];
      branch.parent = linkNamed(joint.parentName, joint, "parent");
      branch.child = linkNamed(joint.childName, joint, "child");
      if (branch.child == none) {
        continue;
      }
      if (const int other = std::exchange(carrierOf_[branch.child], index); other != none) {
        findings_.error(
            joint.line, joint.name,
            fmt::format("its child {} is also that of {}, in line {}, but a link has one parent "
                        "and URDF has no loops. Remove one, and close the loop after importing.",
                        quote(joint.childName), quote(robot_.joints[other].name),
                        robot_.joints[other].line));
      }
    }
  }

  void findRoot() {
    for (int link = 0; link < std::ssize(robot_.links); ++link) {
      if (carrierOf_[link] != none) {
        continue;
      }
      if (tree_.root == none) {
        tree_.root = link;
        continue;
      }
      findings_.error(robot_.links[link].line, robot_.links[link].name,
                      fmt::format("neither it nor {} is the child of a joint, but a robot has one "
                                  "root link. Join them, or remove one.",
                                  quote(robot_.links[tree_.root].name)));
    }
    findings_.throwIfErrors();
  }

  // Those of the joints that hang from one without `predecessorOf`, each after its predecessor.
  template <class PredecessorOf>
  std::vector<int> sortAfter(const PredecessorOf& predecessorOf) const {
    std::vector<int> order;
    std::vector<std::vector<int>> successors(jointCount());
    for (int joint = 0; joint < jointCount(); ++joint) {
      const int predecessor = predecessorOf(joint);
      (predecessor == none ? order : successors[predecessor]).push_back(joint);
    }
    for (std::size_t next = 0; next < order.size(); ++next) {
      const std::vector<int>& more = successors[order[next]];
      order.insert(order.end(), more.begin(), more.end());
    }
    return order;
  }

  // Some joints are missing from `order`. Going back from one of those ends in a cycle.
  template <class PredecessorOf>
  std::pair<int, std::string> findCycle(const std::vector<int>& order,
                                        const PredecessorOf& predecessorOf) const {
    std::vector<bool> isSeen(jointCount());
    for (const int joint : order) {
      isSeen[joint] = true;
    }
    auto first = static_cast<int>(std::find(isSeen.begin(), isSeen.end(), false) - isSeen.begin());
    for (; !isSeen[first]; first = predecessorOf(first)) {
      isSeen[first] = true;
    }
    std::vector<std::string> names = {robot_.joints[first].name};
    for (int joint = predecessorOf(first); joint != first; joint = predecessorOf(joint)) {
      names.push_back(robot_.joints[joint].name);
    }
    return {first, listNames(names, "and")};
  }

  void sortOutwards() {
    const auto carrierOfParent = [&](int joint) {
      return carrierOf_[tree_.branches[joint].parent];
    };
    tree_.outwards = sortAfter(carrierOfParent);
    if (std::ssize(tree_.outwards) < jointCount()) {
      const auto [first, names] = findCycle(tree_.outwards, carrierOfParent);
      failAt(robot_.joints[first].line, robot_.joints[first].name,
             fmt::format("its child is its own ancestor, by the cycle of {}, but URDF has no "
                         "loops. Check each parent and child.",
                         names));
    }
  }

  void findLeaders(bool keepsMimics) {
    std::vector<std::string> freed;
    for (int index = 0; index < jointCount(); ++index) {
      const Joint& joint = robot_.joints[index];
      if (!joint.mimic) {
        continue;
      }
      if (joint.kind == Joint::Kind::Fixed) {
        findings_.warn(joint.mimic->line, joint.name, "it is fixed, so its <mimic> is ignored.");
      } else if (keepsMimics) {
        findings_.attempt(joint.mimic->line, [&] { findLeader(index); });
      } else {
        freed.push_back(joint.name);
      }
    }
    if (!freed.empty()) {
      findings_.note(0, "",
                     fmt::format("as asked, nothing is coupled by the <mimic> of {}.",
                                 listNames(freed, "and")));
    }
  }

  void findLeader(int index) {
    const Joint& joint = robot_.joints[index];
    const std::string& name = joint.mimic->leaderName;
    const auto found = jointPlaces_.find(name);
    if (found == jointPlaces_.end()) {
      throw InputError(joint.name, fmt::format("it mimics {}, but no joint has that name. {} To "
                                               "open the robot as it is, switch mimics off.",
                                               quote(name), suggestAmong(jointPlaces_, name)));
    }
    const Joint& leader = robot_.joints[found->second];
    if (!joint.hasOneAxis() || (!leader.hasOneAxis() && leader.kind != Joint::Kind::Fixed)) {
      throw InputError(joint.name,
                       fmt::format("it mimics {}, but both must be revolute, continuous or "
                                   "prismatic for that. Remove the <mimic>.",
                                   quote(name)));
    }
    tree_.branches[index].leader = found->second;
  }

  std::vector<int> sortByLeaders() const {
    const auto leaderOf = [&](int joint) { return tree_.branches[joint].leader; };
    std::vector<int> order = sortAfter(leaderOf);
    if (std::ssize(order) < jointCount()) {
      const auto [first, names] = findCycle(order, leaderOf);
      failAt(robot_.joints[first].mimic->line, robot_.joints[first].name,
             fmt::format("it mimics itself, by the cycle of {}. Remove one <mimic>.", names));
    }
    return order;
  }

  void chooseStart(const std::vector<int>& leadersFirst) {
    std::vector<std::optional<Interval>> reach(jointCount());
    for (const int index : leadersFirst) {
      Joint& joint = robot_.joints[index];
      RobotTree::Branch& branch = tree_.branches[index];
      if (branch.leader != none) {
        branch.start =
            joint.mimic->multiplier * tree_.branches[branch.leader].start + joint.mimic->offset;
        reach[index] = reachOf(*joint.mimic, reach[branch.leader]);
        overruleLimits(joint, reach[index]);
        holdIfLeaderIsFixed(joint, branch);
        continue;
      }
      reach[index] = joint.hasOneAxis() ? joint.limits : Interval{};
      branch.start = joint.limits ? std::clamp(0.0, joint.limits->lower, joint.limits->upper) : 0;
      if (branch.start != 0) {
        findings_.note(
            joint.line, joint.name,
            fmt::format("0 lies beyond its limits, so it starts at {:g}.", branch.start));
      }
    }
  }

  // Nothing stands for no bounds.
  static std::optional<Interval> reachOf(const Mimic& mimic,
                                         const std::optional<Interval>& leader) {
    if (!leader && mimic.multiplier != 0) {
      return std::nullopt;
    }
    const auto [first, second] = leader.value_or(Interval{});
    const auto [lower, upper] = std::minmax({mimic.multiplier * first, mimic.multiplier * second});
    return Interval{lower + mimic.offset, upper + mimic.offset};
  }

  void overruleLimits(Joint& joint, const std::optional<Interval>& reach) {
    if (!joint.limits) {
      return;
    }
    Interval& limits = *joint.limits;
    const double slack = roundedLimitShare * (reach ? reach->upper - reach->lower : 0);
    if (reach && reach->lower >= limits.lower - slack && reach->upper <= limits.upper + slack) {
      limits = {std::min(limits.lower, reach->lower), std::max(limits.upper, reach->upper)};
      return;
    }
    findings_.warn(
        joint.mimic->line, joint.name,
        fmt::format(
            "as a mimic of {} it goes {}, beyond its own limits of {:g} and {:g}. The "
            "mimic wins, so it has no limits.",
            quote(joint.mimic->leaderName),
            reach ? fmt::format("from {:g} to {:g}", reach->lower, reach->upper) : "anywhere",
            limits.lower, limits.upper));
    joint.limits.reset();
  }

  void holdIfLeaderIsFixed(const Joint& joint, RobotTree::Branch& branch) {
    if (robot_.joints[branch.leader].kind == Joint::Kind::Fixed) {
      findings_.warn(joint.mimic->line, joint.name,
                     fmt::format("it mimics {}, which is fixed, so it is passive at {:g}.",
                                 quote(joint.mimic->leaderName), branch.start));
      branch.leader = none;
      branch.isHeld = true;
    }
  }

  void placeLinks() {
    tree_.X_WL.resize(robot_.links.size());
    for (const int index : tree_.outwards) {
      const Joint& joint = robot_.joints[index];
      const RobotTree::Branch& branch = tree_.branches[index];
      tree_.X_WL[branch.child] =
          tree_.X_WL[branch.parent] * joint.X_PL * displacementOf(joint, branch.start);
    }
  }

  /// All that a link carries, itself included, in the world at the start.
  struct Load {
    MassProperties mass_W;
    bool isRigid = true;  ///< No joint within it moves any of that mass.

    bool isEmpty() const { return mass_W.mass == 0 && mass_W.inertia.isZero(0); }
  };

  std::vector<Load> loadsOfLinks() const {
    std::vector<Load> loads;
    loads.reserve(robot_.links.size());
    for (std::size_t link = 0; link < robot_.links.size(); ++link) {
      loads.push_back({robot_.links[link].mass_L.transformed(tree_.X_WL[link])});
    }
    for (const int index : std::views::reverse(tree_.outwards)) {
      const Joint::Kind kind = robot_.joints[index].kind;
      const Load& outer = loads[tree_.branches[index].child];
      Load& inner = loads[tree_.branches[index].parent];
      if (kind != Joint::Kind::Floating && !outer.isEmpty()) {
        inner = {inner.mass_W + outer.mass_W,
                 inner.isRigid && outer.isRigid && kind == Joint::Kind::Fixed};
      }
    }
    return loads;
  }

  static bool movesMass(const Joint& joint, const Pose& X_WL, const Load& load) {
    if (!joint.isHinge()) {
      return load.mass_W.mass > 0;
    }
    const MassProperties mass_L = load.mass_W.transformed(X_WL.inverse());
    const double aboutAxis = joint.axis_L.dot(mass_L.inertia * joint.axis_L) +
                             mass_L.mass * mass_L.centre.cross(joint.axis_L).squaredNorm();
    const double scale = mass_L.inertia.trace() + mass_L.mass * load.mass_W.centre.squaredNorm() +
                         mass_L.mass * mass_L.centre.squaredNorm();
    return !load.isRigid || aboutAxis > negligibleShare * scale;
  }

  // Such a joint has no equation of motion, and holding it changes no other motion.
  void holdWhatMovesNoMass(const std::vector<int>& leadersFirst) {
    const std::vector<Load> loads = loadsOfLinks();
    std::vector<bool> hasFollowerWithMass(jointCount());
    for (const int index : std::views::reverse(leadersFirst)) {
      const Joint& joint = robot_.joints[index];
      RobotTree::Branch& branch = tree_.branches[index];
      const bool isLoaded = hasFollowerWithMass[index] ||
                            movesMass(joint, tree_.X_WL[branch.child], loads[branch.child]);
      if (branch.leader != none && isLoaded && joint.mimic->multiplier != 0) {
        hasFollowerWithMass[branch.leader] = true;
      }
      if (isLoaded || branch.leader != none || branch.isHeld || joint.kind == Joint::Kind::Fixed) {
        continue;
      }
      branch.isHeld = true;
      findings_.warn(joint.line, joint.name,
                     fmt::format("it moves no mass, so it is held where it is posed. To let forces "
                                 "move it, give {} a mass and an inertia.",
                                 quote(joint.childName)));
    }
  }

  // A root without mass would be free to move against a single joint.
  bool canFloat() {
    std::vector<bool> isOfBase(robot_.links.size());
    isOfBase[tree_.root] = true;
    double baseMass = robot_.links[tree_.root].mass_L.mass;
    int limbCount = 0;
    for (const int index : tree_.outwards) {
      const Joint::Kind kind = robot_.joints[index].kind;
      const RobotTree::Branch& branch = tree_.branches[index];
      if (isOfBase[branch.parent] && (kind == Joint::Kind::Fixed || branch.isHeld)) {
        isOfBase[branch.child] = true;
        baseMass += robot_.links[branch.child].mass_L.mass;
      } else if (isOfBase[branch.parent] && kind != Joint::Kind::Floating) {
        ++limbCount;
      }
    }
    if (baseMass > 0 || limbCount > 1) {
      return true;
    }
    const Link& root = robot_.links[tree_.root];
    findings_.warn(root.line, root.name,
                   "it has no mass, and nor has what is fixed to it, so it cannot float and stays "
                   "fixed. Give it a mass.");
    return false;
  }

  Robot& robot_;
  Findings& findings_;
  Places linkPlaces_;
  Places jointPlaces_;
  RobotTree tree_;
  std::vector<int> carrierOf_;  // By link: the joint whose child it is.
};

}  // namespace

RobotTree growTree(Robot& robot, const ImportOptions& options, Findings& findings) {
  return TreeGrower(robot, findings).grow(options);
}

}  // namespace pivotry::urdf
