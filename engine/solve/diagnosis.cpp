#include "engine/solve/diagnosis.h"

#include <map>
#include <numeric>
#include <optional>

#include <fmt/core.h>

#include "engine/core/text.h"
#include "engine/model/code.h"
#include "engine/solve/consistency.h"
#include "engine/solve/redundancy.h"
#include "engine/solve/scatter.h"
#include "engine/solve/state_transfer.h"
#include "engine/system/compile.h"
#include "engine/system/strand.h"

namespace pivotry {
namespace {

constexpr int mostMotionsListed = 24;

// A movement below this share of the largest is round-off.
constexpr double stillShare = 1e-7;

// One column for each node, with angles as arcs of the model's length.
using Motion = Eigen::Matrix<double, 6, Eigen::Dynamic>;

// The nearest motion that the joints allow.
Motion allowedPartOf(ConstrainedSolver& solver, Motion motion) {
  const System& system = solver.system();
  const Vec6 levers = stack(Vec3::Ones(), Vec3::Constant(system.length));
  solver.clear();
  for (int node = 1; node < motion.cols(); ++node) {
    solver.nodePart()[node] = system.mass * motion.col(node).cwiseProduct(levers);
  }
  solver.solve();
  for (int node = 0; node < motion.cols(); ++node) {
    motion.col(node) = solver.nodePart()[node].cwiseProduct(levers);
  }
  return motion;
}

struct Leader {
  int node = groundNode;
  int component = 0;
};

// The first node that moves, by a turn if it has one.
Leader firstThatMoves(const Motion& motion) {
  const double largest = motion.cwiseAbs().maxCoeff();
  for (int node = 1; node < motion.cols(); ++node) {
    const double own = motion.col(node).cwiseAbs().maxCoeff();
    for (const int component : {3, 4, 5, 0, 1, 2}) {
      if (own > 1e-5 * largest && std::abs(motion(component, node)) > 1e-3 * own) {
        return {node, component};
      }
    }
  }
  return {};
}

// Any rigid motion is a turn about an axis, with perhaps a slide along it.
std::string describeTwist(const ConstrainedSolver& solver, int node, const Vec6& twist) {
  const System& system = solver.system();
  const Vec3 v = twist.head<3>();
  if (system.nodes[node].components == alongX) {
    return "moves along its coordinate";
  }
  if (system.nodes[node].isDirection) {
    return "changes its slope along " + describeDirection(v.x(), v.y(), v.z());
  }
  if (twist.tail<3>().norm() < 1e-5 * v.norm()) {
    return "moves along " + describeDirection(v.x(), v.y(), v.z());
  }
  const Vec3 w = twist.tail<3>() / system.length;
  const Vec3 point = solver.kinematics().nodes[node].p_WC + w.cross(v) / w.squaredNorm();
  const Vec3 shown = (point.array().abs() > 1e-6 * system.length).select(point, 0);
  const bool slides = std::abs(v.dot(w.normalized())) > 1e-5 * twist.norm();
  return fmt::format("{} about {} through ({:.4g}, {:.4g}, {:.4g})", slides ? "screws" : "turns",
                     describeDirection(w.x(), w.y(), w.z()), shown.x(), shown.y(), shown.z());
}

FreeMotion describeMotion(const ConstrainedSolver& solver, int leader, const Motion& motion) {
  const System& system = solver.system();
  FreeMotion described{system.nameOfNode(leader),
                       describeTwist(solver, leader, motion.col(leader))};
  const double still = stillShare * motion.cwiseAbs().maxCoeff();
  for (int node = 1; node < motion.cols(); ++node) {
    const std::string& name = system.nameOfNode(node);
    const bool isNamed = name == described.body ||
                         (!described.followers.empty() && name == described.followers.back());
    if (!isNamed && motion.col(node).norm() > still) {
      described.followers.push_back(name);
    }
  }
  return described;
}

struct LedMotion {
  int leader = groundNode;
  Motion motion;
};

// A Cholesky factorization of the projector on the allowed motions, one column at a time. What is
// left of an arbitrary motion shows which coordinate can still lead one.
std::vector<LedMotion> findFreeMotions(ConstrainedSolver& solver) {
  const int count = std::min(countMobility(solver).degreesOfFreedom, mostMotionsListed);
  const auto nodeCount = std::ssize(solver.system().nodes);
  Scatter scatter;
  Motion probe(6, nodeCount);
  for (double& component : probe.reshaped()) {
    component = scatter.next();
  }
  Motion left = allowedPartOf(solver, probe);

  std::vector<LedMotion> found;
  while (std::ssize(found) < count) {
    const auto [node, component] = firstThatMoves(left);
    Motion motion = Motion::Zero(6, nodeCount);
    motion(component, node) = 1;
    motion = allowedPartOf(solver, motion);
    for (const LedMotion& earlier : found) {
      motion -= earlier.motion(component, node) * earlier.motion;
    }
    if (!(motion(component, node) > 0)) {
      break;
    }
    motion /= std::sqrt(motion(component, node));
    left -= left(component, node) / motion(component, node) * motion;
    found.push_back({node, std::move(motion)});
  }
  return found;
}

// Self-stresses that share a joint are one group.
std::vector<RedundantGroup> findRedundantGroups(ConstrainedSolver& solver) {
  const System& system = solver.system();
  std::vector<int> parents(system.groups.size());
  std::iota(parents.begin(), parents.end(), 0);
  const auto rootOf = [&](int group) {
    while (parents[group] != group) {
      group = parents[group] = parents[parents[group]];
    }
    return group;
  };
  std::vector<bool> isInvolved(system.groups.size(), false);
  for (int group = 0; group < std::ssize(system.groups); ++group) {
    for (int row = 0; row < system.groups[group].rowCount; ++row) {
      if (!solver.droppedRows(group)[row]) {
        continue;
      }
      for (const int other : groupsRedundantWith(solver, group, row)) {
        isInvolved[other] = true;
        const auto [first, later] = std::minmax({rootOf(other), rootOf(group)});
        parents[later] = first;
      }
    }
  }

  std::map<int, RedundantGroup> byRoot;
  for (int group = 0; group < std::ssize(system.groups); ++group) {
    if (isInvolved[group]) {
      RedundantGroup& found = byRoot[rootOf(group)];
      found.joints.push_back(system.nameOf(system.groups[group].item));
      found.rowCount += static_cast<int>(solver.droppedRows(group).count());
    }
  }
  std::vector<RedundantGroup> groups;
  groups.reserve(byRoot.size());
  for (auto& entry : byRoot) {
    groups.push_back(std::move(entry.second));
  }
  return groups;
}

std::vector<FreeMotion> describeFreeMotions(ConstrainedSolver& solver) {
  std::vector<FreeMotion> motions;
  for (const LedMotion& found : findFreeMotions(solver)) {
    motions.push_back(describeMotion(solver, found.leader, found.motion));
  }
  return motions;
}

// None if the beams cannot be frozen.
std::optional<std::vector<FreeMotion>> describeMotionsOfMechanism(const System& system,
                                                                  const State& state) {
  std::vector<FreeMotion> motions;
  try {
    const SystemPointer frozen = compileFrozen(withoutCode(system.model), system, state);
    State pose = transferState(system, state, *frozen);
    ConstrainedSolver solver(*frozen);
    if (frozen->groups.size() == system.groups.size()) {
      pose.rowModes = state.rowModes;
    }
    solver.evaluate(pose);
    solver.factorOrThrow(pose, geometricMetric);
    motions = describeFreeMotions(solver);
  } catch (const InputError&) {
    return std::nullopt;
  } catch (const SolverError&) {
    return std::nullopt;
  }
  for (const auto& strand : system.strands) {
    if (strand->hasRigidKnots && std::ssize(motions) < mostMotionsListed) {
      motions.push_back({system.nameOf(strand->item), "bends, twists and stretches"});
    }
  }
  return motions;
}

}  // namespace

int countUnlistedMotions(const Diagnosis& diagnosis) {
  const auto listed = static_cast<int>(diagnosis.freeMotions.size());
  return listed < mostMotionsListed ? 0 : diagnosis.mobility.degreesOfFreedom - listed;
}

Diagnosis diagnose(ConstrainedSolver& solver, State state) {
  solver.evaluate(state);
  solver.factorOrThrow(state, geometricMetric);
  Diagnosis diagnosis{countMobility(solver)};
  std::optional<std::vector<FreeMotion>> motions;
  if (std::ranges::any_of(solver.system().strands, &Strand::hasRigidKnots)) {
    motions = describeMotionsOfMechanism(solver.system(), state);
  }
  diagnosis.freeMotions = motions ? std::move(*motions) : describeFreeMotions(solver);
  diagnosis.redundantGroups = findRedundantGroups(solver);
  return diagnosis;
}

std::vector<std::vector<Vec6>> freeMotionShapes(ConstrainedSolver& solver, State state) {
  solver.evaluate(state);
  solver.factorOrThrow(state, geometricMetric);
  std::vector<std::vector<Vec6>> shapes;
  for (const LedMotion& found : findFreeMotions(solver)) {
    std::vector<Vec6>& shape = shapes.emplace_back();
    for (const auto& ofNode : found.motion.colwise()) {
      shape.push_back(stack(ofNode.head<3>(), ofNode.tail<3>() / solver.system().length));
    }
  }
  return shapes;
}

}  // namespace pivotry
