#pragma once

#include "engine/system/system.h"

namespace pivotry {

/// The same motion of the node's frame, told by a centre of mass that has been shifted.
NodeState recentred(NodeState node, const Vec3& shift_N);

/// The state of `before`, carried over to the edited system `after`. Nodes that are in both keep
/// the pose and the motion of their frames; new ones begin at their start. A controller keeps its
/// integral, and a passive joint what it held. It is not yet assembled.
State transferState(const System& before, const State& given, const System& after);

/// The pose `now` of `system`, at rest.
State stateAtRest(const System& system, const Kinematics& now);

/// The motion and the energy's books of a readout of `system`. It is for transferState.
State stateOf(const System& system, const Readout& now);

/// The first node of `after` that is in both systems and starts differently, or the ground.
int firstNodeWithNewStart(const System& before, const System& after);

/// Whether a state of one suits the other as it is: the same nodes, rows and drives.
bool differsInForcesAlone(const System& before, const System& after);

}  // namespace pivotry
