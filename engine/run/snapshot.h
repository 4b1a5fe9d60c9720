#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "engine/system/mobility.h"
#include "engine/system/system.h"

namespace pivotry {

enum class RunStatus { Paused, Running, Finished, Failed };

/// One instant of a run. It is immutable once published, so any thread may read it.
struct Snapshot {
  double time = 0;
  SystemPointer system;
  std::vector<Pose> X_WN;  ///< By node.
  Readout readout;
  Mobility mobility;

  RunStatus status = RunStatus::Paused;
  double realTimeFactor = 0;  ///< As measured. 0 unless it is running.

  std::uint64_t revision() const { return system->model.revision(); }
  Pose poseOf(const Anchor& anchor) const { return X_WN[anchor.node] * anchor.X_NA; }
};

using SnapshotPointer = std::shared_ptr<const Snapshot>;

}  // namespace pivotry
