#include "engine/system/free_body.h"

#include <algorithm>
#include <utility>

#include "engine/system/slope.h"
#include "engine/system/strand.h"

namespace pivotry {
namespace {

Vec6 inertiaOf(const MassProperties& mass_N, const NodeMotion& motion, const Vec6& acceleration_W) {
  const Mat3 J_W = motion.R_WN * mass_N.inertia * motion.R_WN.transpose();
  return stack(mass_N.mass * acceleration_W.head<3>(),
               J_W * acceleration_W.tail<3>() + motion.w_WN.cross(J_W * motion.w_WN));
}

// Also moves the free body's centre, from any one of its nodes to its centre of mass.
void addInertia(const System& system, const Readout& now, FreeBody& free) {
  double mass = 0;
  Vec3 firstMoment_W = Vec3::Zero();
  // The block of the mass matrix in the row of `node` and the column of `source`. A slope is its
  // own lever, and stays as it is in a translation.
  const auto add = [&](int node, int source, double block, const Vec6& inertia_W) {
    if (!free.hasNode[node]) {
      return;
    }
    const double isPoint = system.nodes[node].isDirection ? 0 : 1;
    const Vec3 lever_W = now.kinematics.nodes[node].p_WC - isPoint * free.p_WC;
    free.inertia_W += stack(isPoint * inertia_W.head<3>(),
                            inertia_W.tail<3>() + lever_W.cross(inertia_W.head<3>()));
    if (!system.nodes[source].isDirection) {
      mass += isPoint * block;
      firstMoment_W += block * lever_W;
    }
  };
  for (int node = 0; node < std::ssize(system.nodes); ++node) {
    if (const MassProperties& mass_N = system.nodes[node].mass_N; free.hasNode[node]) {
      add(node, node, mass_N.mass,
          inertiaOf(mass_N, now.kinematics.nodes[node], now.accelerations_W[node]));
    }
  }
  for (const auto& [first, second, link, block] : system.massCouplings) {
    add(first, second, block, block * now.accelerations_W[second]);
    add(second, first, block, block * now.accelerations_W[first]);
  }
  if (mass > 0) {
    free.p_WC += firstMoment_W / mass;
    free.inertia_W.tail<3>() -= (firstMoment_W / mass).cross(free.inertia_W.head<3>());
  }
}

}  // namespace

std::vector<bool> nodesOfFreeBody(const System& system, ItemId body) {
  std::vector<bool> hasNode(system.nodes.size(), false);
  hasNode[system.sites[body.index].anchor.node] = true;
  const auto isTaken = [&](const Strand::Knot& knot) -> bool { return hasNode[knot.section.node]; };
  for (bool hasGrown = true; std::exchange(hasGrown, false);) {
    for (const auto& strand : system.strands) {
      if (std::ranges::any_of(strand->knots, isTaken) &&
          !std::ranges::all_of(strand->knots, isTaken)) {
        hasGrown = true;
        for (const Strand::Knot& knot : strand->knots) {
          hasNode[knot.section.node] = true;
        }
      }
    }
  }
  for (int node = 1; node < std::ssize(system.nodes); ++node) {
    if (system.nodes[node].isDirection) {
      hasNode[node] = hasNode[node - 1];
    }
  }
  for (const int group : riderGroups(system)) {
    hasNode[riderOf(system, group)] =
        hasNode[system.sides[system.groups[group].firstSide + 1].node];
  }
  return hasNode;
}

FreeBody freeBodyOf(const System& system, const Readout& now, ItemId body) {
  const int index = system.sites[body.index].anchor.node;
  const Components components =
      hasSlope(system, index) ? rigidInPlane : system.nodes[index].components;
  FreeBody free{nodesOfFreeBody(system, body), appliedLoads(system, now),
                now.kinematics.nodes[index].p_WC, Vec6::Zero(), Vec6::Zero()};
  addInertia(system, now, free);
  std::erase_if(free.loads, [&](const AppliedLoad& load) { return !free.hasNode[load.node]; });
  double size = 0;
  for (const AppliedLoad& load : free.loads) {
    free.sum_W += free.aboutCentre(load);
    size += free.aboutCentre(load).norm();
  }

  // Nothing reports what holds the components that a node lacks, as those out of its plane. That
  // gives whatever is needed there. In the others the sum is still put to the test.
  Vec6 guide_W = Vec6::Zero();
  for (int component = 0; component < 6; ++component) {
    guide_W[component] = components[component] ? 0 : (free.inertia_W - free.sum_W)[component];
  }
  if (guide_W.norm() > 1e-10 * size) {
    auto guide = std::ranges::find(free.loads, LoadKind::Guide, &AppliedLoad::kind);
    if (guide == free.loads.end()) {
      guide = free.loads.insert(guide, {{}, body, LoadKind::Guide, index, free.p_WC});
    }
    guide->force_W += guide_W.head<3>();
    guide->torque_W += guide_W.tail<3>() - (guide->p_W - free.p_WC).cross(guide_W.head<3>());
    free.sum_W += guide_W;
  }
  return free;
}

}  // namespace pivotry
