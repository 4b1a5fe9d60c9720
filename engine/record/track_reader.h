#pragma once

#include <optional>

#include "engine/record/track.h"
#include "engine/run/snapshot.h"

namespace pivotry {

/// Reads one output from instants, whichever revision of the model each has.
class TrackReader {
 public:
  explicit TrackReader(OutputKey key) : key_(std::move(key)) {}

  /// Where the instant moves like `newest`, that says what the output is. So a sensor that was
  /// added after the run has values too. None if there is no such output.
  std::optional<Reading> read(const Snapshot& instant, const SystemPointer& newest);

  /// Of several points at one time, the first and the last are kept.
  void addTo(Track& track, const Snapshot& instant, const SystemPointer& newest);

 private:
  OutputKey key_;
  SystemPointer system_;  // The output was looked up for these two.
  SystemPointer newest_;
  std::optional<Output> output_;
};

}  // namespace pivotry
