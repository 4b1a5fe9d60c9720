#pragma once

#include <memory>
#include <vector>

#include "engine/record/recording.h"
#include "engine/record/track_reader.h"
#include "engine/run/simulation.h"

namespace pivotry {

/// Repeats a recorded dynamic run, edits and pulls included, with a hundredth of the tolerances and
/// a quarter of the step size. It calls the model's code, so it belongs to the solver's thread.
class FinerRun {
 public:
  /// The recording must have instants, and be of the solver's own run.
  explicit FinerRun(RecordingPointer recording);

  /// A small part of the work: a step, or the comparison at one time.
  void advance();

  const Comparison& comparison() const { return comparison_; }

 private:
  double nextTime() const;
  void apply(const Change& change);
  void compareAt(double time);

  RecordingPointer recording_;
  Comparison comparison_;
  SystemPointer system_;  // The refined one, without a pull.
  std::unique_ptr<Simulation> simulation_;
  std::vector<TrackReader> readers_;  // By track.
  double comparedTime_;
  std::size_t nextChange_ = 0;
};

}  // namespace pivotry
