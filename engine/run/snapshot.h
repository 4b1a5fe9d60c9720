#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "engine/statics/mode.h"
#include "engine/system/mobility.h"
#include "engine/system/system.h"

namespace pivotry {

struct Recording;

enum class RunStatus { Paused, Running, Finished, Failed };

/// One instant of a run. It is immutable once published, so any thread may read it.
struct Snapshot {
  double time = 0;
  SystemPointer system;
  SystemPointer untuned;   ///< The model's own, if `system` is retuned or pulled. Otherwise null.
  std::vector<Pose> X_WN;  ///< By node.
  Readout readout;
  Mobility mobility;

  /// Of the pose at the start, or at the last edit. Null if that could not be assembled.
  std::shared_ptr<const Diagnosis> diagnosis;

  /// The warnings of that assembly and of the model itself, which stand until the next. May be
  /// null.
  std::shared_ptr<const std::vector<Diagnostic>> cautions;

  RunStatus status = RunStatus::Paused;
  double realTimeFactor = 0;  ///< As measured. 0 unless it is running.
  bool isStatic = false;      ///< Then the time is the quasi-time.

  std::shared_ptr<const Modes> modes;  ///< Null unless they were found for this equilibrium.
  std::optional<int> shownMode;  ///< The poses are displaced along it, and the readout is not.

  /// The run that it belongs to, as far as that is known. Null in the recording's own instants.
  std::shared_ptr<const Recording> recording;
  std::uint64_t runNumber = 0;  ///< See Simulation::runNumber.
  bool isReplay = false;

  std::uint64_t revision() const { return system->model.revision(); }
  Pose poseOf(const Anchor& anchor) const { return X_WN[anchor.node] * anchor.X_NA; }
};

using SnapshotPointer = std::shared_ptr<const Snapshot>;

}  // namespace pivotry
