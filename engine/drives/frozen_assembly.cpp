#include "engine/drives/frozen_assembly.h"

#include <algorithm>

#include "engine/drives/coupling.h"
#include "engine/drives/drive_assembly.h"
#include "engine/solve/consistency.h"
#include "engine/solve/state_transfer.h"
#include "engine/system/compile.h"
#include "engine/system/movement.h"
#include "engine/system/strand.h"

namespace pivotry {
namespace {

// Smaller changes are round-off. Were they kept, each assembly would disturb a run a little.
constexpr double negligibleShare = 1e-9;

Vec6 velocityInWorld(const NodeState& node) {
  return stack(node.velocity.head<3>(), node.q_WN * node.velocity.tail<3>());
}

bool movesRigidly(const System& system, const Strand& strand, const State& state) {
  const NodeState& first = state.nodes[strand.knots.front().section.node];
  const Vec6 ofFirst = velocityInWorld(first);
  return std::ranges::all_of(strand.knots, [&](const Strand::Knot& knot) {
    const NodeState& node = state.nodes[knot.section.node];
    Vec6 slip = velocityInWorld(node) - ofFirst;
    slip.head<3>() -= ofFirst.tail<3>().cross(node.p_WC - first.p_WC);
    return system.sizeOf(slip) <= negligibleShare * system.sizeOf(ofFirst);
  });
}

bool differ(const System& system, const NodeState& a, const NodeState& b) {
  const double noticeable = negligibleShare * system.length;
  return system.sizeOf(movementInWorld(a, b)) > noticeable ||
         system.sizeOf(b.velocity - a.velocity) > noticeable;
}

struct Support {
  double station = 0;
  Vec6 movement_W;
};

// Only the translation. How far a light node turns to close a joint tells nothing of the beam.
Vec6 movementBetweenSupports(const std::vector<Support>& supports, double station) {
  const auto beyond = std::ranges::lower_bound(supports, station, {}, &Support::station);
  const Support& after = beyond != supports.end() ? *beyond : supports.back();
  const Support& before = beyond != supports.begin() ? *(beyond - 1) : supports.front();
  const double span = after.station - before.station;
  const double share = span > 0 ? (station - before.station) / span : 0;
  return stack((1 - share) * before.movement_W.head<3>() + share * after.movement_W.head<3>(),
               Vec3::Zero());
}

// Of joints, the frozen model could say what is not so, and the real one will say what is.
void keepWarningsOfBodies(const System& system, const std::vector<Diagnostic>& given,
                          std::vector<Diagnostic>& warnings) {
  for (const Diagnostic& warning : given) {
    const Item* item = system.model.find(warning.item);
    if (item != nullptr && item->type->category <= Category::Body) {
      warnings.push_back(warning);
    }
  }
}

}  // namespace

void assembleFrozen(const System& system, State& state, Analysis analysis,
                    const std::vector<int>& posed, bool isStart,
                    std::vector<Diagnostic>& warnings) {
  if (system.groups.empty() || std::ranges::none_of(system.strands, &Strand::hasRigidKnots)) {
    return;
  }
  const bool isRigidMotion = std::ranges::all_of(system.strands, [&](const auto& strand) {
    return !strand->hasRigidKnots || movesRigidly(system, *strand, state);
  });
  if (!isRigidMotion && !isStart && posed.empty()) {
    return;
  }
  SystemPointer frozen;
  State moved;
  try {
    frozen = compileFrozen(system.model, system, state);
    moved = transferState(system, state, *frozen);
    ConstrainedSolver solver(*frozen);
    std::vector<Diagnostic> said;
    beginCouplers(*frozen, moved, posed, isStart);
    assemblePose(solver, moved, analysis, posed, said);
    State moving = moved;
    keepWarningsOfBodies(system, std::exchange(said, {}), warnings);
    if (analysis == Analysis::Dynamics && isRigidMotion) {
      try {
        assembleRates(solver, moving, isStart, said);
        moved = std::move(moving);
        keepWarningsOfBodies(system, said, warnings);
      } catch (const SolverError&) {  // NOLINT(bugprone-empty-catch): only bending allows them.
      }
    }
  } catch (const InputError&) {  // Such as a joint between two points of one beam.
    return;
  } catch (const SolverError&) {
    return;
  }

  State thawed = transferState(*frozen, moved, system);
  for (std::size_t node = 1; node < state.nodes.size(); ++node) {
    if (!isRigidMotion) {
      thawed.nodes[node].velocity = state.nodes[node].velocity;
    }
  }
  const auto isAlike = [&](const NodeState& a, const NodeState& b) {
    return !differ(system, a, b);
  };
  if (!std::ranges::equal(state.nodes, thawed.nodes, isAlike)) {
    state.nodes = std::move(thawed.nodes);
    state.angles = std::move(thawed.angles);
    for (std::size_t drive = 0; drive < state.drives.size(); ++drive) {
      state.drives[drive].held = thawed.drives[drive].held;
    }
  }
}

void spreadOverBeams(const System& system, const State& unassembled, State& state) {
  std::vector<bool> isHeld(system.strands.empty() ? 0 : system.nodes.size(), false);
  for (std::size_t side = 0; !isHeld.empty() && side < system.sides.size(); ++side) {
    isHeld[system.sides[side].node] = true;
  }
  for (const auto& strand : system.strands) {
    std::vector<Support> supports;
    for (const Strand::Knot& knot : strand->knots) {
      if (const int node = knot.section.node; strand->hasRigidKnots && isHeld[node]) {
        supports.push_back(
            {knot.station, movementInWorld(unassembled.nodes[node], state.nodes[node])});
      }
    }
    const auto hasMoved = [&](const Support& support) {
      return system.sizeOf(support.movement_W) > largestClosedGap * system.length;
    };
    if (std::ranges::none_of(supports, hasMoved)) {
      continue;
    }
    for (const Strand::Knot& knot : strand->knots) {
      if (const int node = knot.section.node; !isHeld[node]) {
        state.nodes[node] = unassembled.nodes[node];
        displace(state.nodes[node], movementBetweenSupports(supports, knot.station));
      }
    }
  }
}

}  // namespace pivotry
