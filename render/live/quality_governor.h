#pragma once

#include <chrono>
#include <utility>

#include "render/view.h"

namespace pivotry {

/// Chooses the quality of moving frames from how long they take.
class QualityGovernor {
 public:
  Quality quality() const { return quality_; }

  /// Of a frame that was drawn at quality().
  void noteFrame(std::chrono::duration<double> duration) {
    constexpr int slowFramesTolerated = 4;
    constexpr int fastFramesNeeded = 30;
    constexpr double costOfALevel = 5;  // At the most, in software.

    // One alone may be the driver compiling its shaders.
    const bool isCrawling = duration.count() > costOfALevel * slowFrame;
    const bool hasCrawled = std::exchange(wasCrawling_, isCrawling);
    slowFrames_ = duration.count() > slowFrame ? slowFrames_ + 1 : 0;
    fastFrames_ = costOfALevel * duration.count() < slowFrame ? fastFrames_ + 1 : 0;
    if (isCrawling && hasCrawled) {
      choose(Quality::Rough);
    } else if (slowFrames_ >= slowFramesTolerated) {
      choose(quality_ == Quality::Best ? Quality::Quick : Quality::Rough);
    } else if (fastFrames_ >= fastFramesNeeded) {
      choose(quality_ == Quality::Rough ? Quality::Quick : Quality::Best);
    }
  }

  /// Of a frame at its best. One that is fast ends what a passing load or an earlier model began.
  void noteStillFrame(std::chrono::duration<double> duration) {
    if (duration.count() < slowFrame) {
      choose(Quality::Best);
    }
  }

 private:
  static constexpr double slowFrame = 0.04;

  void choose(Quality quality) {
    quality_ = quality;
    slowFrames_ = 0;
    fastFrames_ = 0;
  }

  Quality quality_ = Quality::Best;
  int slowFrames_ = 0;  // Both in a row.
  int fastFrames_ = 0;
  bool wasCrawling_ = false;
};

}  // namespace pivotry
