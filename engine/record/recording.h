#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "engine/record/run_summary.h"
#include "engine/record/track.h"
#include "engine/run/pull.h"
#include "engine/run/snapshot.h"

namespace pivotry {

/// From this time on, the run had this model.
struct Change {
  double time = 0;
  Model model;
  std::optional<Pull> pull;
  SnapshotPointer jump;  ///< If set, the bodies were put where this has them.
};

/// How far a run with finer steps lies from the recorded one, at the recorded times.
struct Comparison {
  struct OfTrack {
    OutputKey key;
    Eigen::Vector4d largest = Eigen::Vector4d::Zero();  ///< By component, and of the magnitude.
  };

  std::vector<OfTrack> tracks;
  Peak position;        ///< Of any centre of mass.
  double progress = 0;  ///< From 0 to 1.
  double endTime = 0;
  bool isDone = false;
  std::optional<Diagnostic> failure;
};

/// A run so far. It is immutable and cheap to copy, so any thread may read it.
struct Recording {
  /// At output times, and just before and after edits. Times never fall.
  Series<SnapshotPointer> instants;
  int stride = 1;  ///< To save memory, only one output time in so many has its instant.

  /// The outputs that are plotted. From when they were asked for, they have their own stride.
  std::vector<Track> tracks;
  int trackStride = 1;

  RunSummary summary;
  Series<Change> changes;  ///< The first is the start.
  bool isFromEquilibrium = false;

  /// The run that this one has left, at `partingTime`. May be null.
  std::shared_ptr<const Recording> ghost;
  double partingTime = 0;

  std::optional<Comparison> comparison;

  bool isEmpty() const { return instants.empty(); }
  bool isStatic() const { return !isEmpty() && instants.front()->isStatic; }
  TimeRange span() const;

  /// Whether it is a dynamic run of the solver's own, and not one that a script has handed over.
  bool canBeSolvedAgain() const { return !isEmpty() && !isStatic() && !isHandedOver(); }
  bool isHandedOver() const { return !isEmpty() && changes.empty(); }

  /// Whether running the model as it now is would give the same again.
  bool isRepeatable() const { return changes.size() <= 1 && !isFromEquilibrium; }

  /// How many instants are not after this time.
  std::size_t countUpTo(double time) const;

  /// It must not be empty.
  std::size_t indexNearest(double time) const;

  /// Null if it is not watched.
  const Track* findTrack(const OutputKey& key) const;

  /// Of the instants in a range.
  RunSummary summaryOf(const TimeRange& range) const;
};

using RecordingPointer = std::shared_ptr<const Recording>;

}  // namespace pivotry
