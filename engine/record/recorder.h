#pragma once

#include <vector>

#include "engine/record/recording.h"
#include "engine/record/table.h"
#include "engine/record/track_reader.h"

namespace pivotry {

/// Records a run within the memory that its settings allow. It belongs to the thread that solves.
class Recorder {
 public:
  /// Forgets the run but not its ghost, and begins another with this system.
  void begin(const SystemPointer& system, bool isFromEquilibrium = false);

  /// Takes somebody else's run in place of its own. Nothing can go on from it.
  void adopt(const std::vector<SnapshotPointer>& instants);

  void clear();
  void forgetGhost();

  /// At an output time.
  void addSample(Snapshot instant);

  /// At any other time, such as just after an edit. It has no row in the table.
  void addInstant(Snapshot instant);

  /// The model's own system, after any edit. Sensors and limits are taken from it.
  void setSystem(const SystemPointer& system);

  /// The motion goes on differently from here.
  void addChange(Change change);

  /// Forgets what came after this time. Unless that is nothing, the whole run becomes the ghost.
  void goBackTo(double time);

  /// These are the outputs that get tracks, from the run's start on.
  void watch(const std::vector<OutputKey>& keys);

  void setComparison(std::optional<Comparison> comparison);

  RecordingPointer recording();
  Table table() const { return table_.table(); }
  std::vector<Diagnostic> takeMessages() { return std::exchange(messages_, {}); }

 private:
  Recording& amend();
  void keep(Snapshot instant);
  void addToTracks(const Snapshot& instant);
  void keepWithinLimits();
  std::size_t share(double ofLimit) const;
  void retrack(Recording& run, const std::vector<OutputKey>& stale) const;
  void retrackBoth(const std::vector<OutputKey>& stale);

  SystemPointer system_;
  Recording run_;
  RecordingPointer published_;  // Null if the run has changed since.
  std::vector<OutputKey> keys_;
  std::vector<TrackReader> readers_;  // By key.
  TableRecorder table_;
  std::int64_t sampleCount_ = 0;
  std::size_t instantBytes_ = 0;
  bool isLastOffStride_ = false;  // The last instant is kept only until the next comes.
  std::vector<Diagnostic> messages_;
};

}  // namespace pivotry
