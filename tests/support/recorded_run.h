#pragma once

#include "engine/record/recorder.h"
#include "engine/run/simulation.h"

namespace pivotry::test {

/// A simulation whose samples go to a recorder.
struct RecordedRun {
  explicit RecordedRun(const SystemPointer& system) : simulation(system) {
    recorder.begin(system);
    simulation.setSampleListener(
        [this](const Readout& now) { recorder.addSample(simulation.snapshotOf(now)); });
  }

  /// Runs to the end time. Returns the last instant, with the recording.
  Snapshot finish() {
    runToEnd(simulation);
    Snapshot last = simulation.snapshot();
    last.recording = recorder.recording();
    return last;
  }

  Simulation simulation;
  Recorder recorder;
};

}  // namespace pivotry::test
