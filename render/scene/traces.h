#pragma once

#include "engine/run/snapshot.h"
#include "render/scene/scene.h"

namespace pivotry {

/// A trace runs through at most so many recorded instants, to each side of the one on show.
constexpr std::size_t mostInstantsInATrace = 10000;

/// The paths of traced points in the snapshot's recording, and faintly in its ghost.
void addTraces(Scene& scene, const Snapshot& snapshot, const ViewSettings& view);

}  // namespace pivotry
