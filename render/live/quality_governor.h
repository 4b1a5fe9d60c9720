#pragma once

#include <chrono>

#include "render/view.h"

namespace pivotry {

/// Chooses the quality of moving frames from how long they take.
class QualityGovernor {
 public:
  Quality quality() const { return quality_; }

  /// Of a frame that was drawn at quality().
  void noteFrame(std::chrono::duration<double> duration) {
    constexpr double slowFrame = 0.04;
    constexpr int slowFramesTolerated = 4;
    constexpr int fastFramesNeeded = 30;
    constexpr double costOfALevel = 5;  // At the most, in software.

    slowFrames_ = duration.count() > slowFrame ? slowFrames_ + 1 : 0;
    fastFrames_ = costOfALevel * duration.count() < slowFrame ? fastFrames_ + 1 : 0;
    if (slowFrames_ >= slowFramesTolerated) {
      choose(quality_ == Quality::Best ? Quality::Quick : Quality::Rough);
    } else if (fastFrames_ >= fastFramesNeeded) {
      choose(quality_ == Quality::Rough ? Quality::Quick : Quality::Best);
    }
  }

 private:
  void choose(Quality quality) {
    quality_ = quality;
    slowFrames_ = 0;
    fastFrames_ = 0;
  }

  Quality quality_ = Quality::Best;
  int slowFrames_ = 0;  // Both in a row.
  int fastFrames_ = 0;
};

}  // namespace pivotry
