#include "engine/solve/rider_placement.h"

#include "engine/solve/constrained_solver.h"
#include "engine/system/slope.h"

namespace pivotry {

void placeRiders(const System& system, State& state) {
  const std::vector<int> groups = riderGroups(system);
  if (groups.empty()) {
    return;
  }
  Kinematics now{.nodes = std::vector<NodeMotion>(state.nodes.size()), .angles = state.angles};
  computeKinematics(system, state, now);
  std::vector<Vec6> accelerations_W;
  for (std::size_t node = 0; node < state.nodes.size(); ++node) {
    accelerations_W.push_back(toWorldAxes(now.nodes[node], state.nodes[node].acceleration));
  }
  for (const int group : groups) {
    const Site& site = system.sites[system.groups[group].item.index];
    const SectionMotion section =
        site.strand != noStrand
            ? system.strands[site.strand]->motionAt(site.station, now, accelerations_W)
            : motionOfSlopeNode(system.sites[site.carrier.index].anchor.node, now, accelerations_W);
    NodeState& rider = state.nodes[riderOf(system, group)];
    Quat q_WN = Quat(section.X_WS.rotation).normalized();
    q_WN.coeffs() *= q_WN.dot(rider.q_WN) < 0 ? -1 : 1;
    rider = {.velocity = section.velocity_W,  // It turns about z, which is the same in both axes.
             .acceleration = section.acceleration_W,
             .q_WN = q_WN,
             .p_WC = section.X_WS.position};
  }
}

}  // namespace pivotry
