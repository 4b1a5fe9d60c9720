#pragma once

#include <algorithm>
#include <chrono>

namespace pivotry {

/// Ties simulated time to the clock. It decides only when steps are taken, never how.
class Pacer {
 public:
  using Clock = std::chrono::steady_clock;

  void restart(double time, Clock::time_point now) {
    due_ = time;
    lastAsked_ = now;
    measuredFromTime_ = time;
    measuredFromClock_ = now;
  }

  /// How far the simulation should be. A solver that falls behind runs up little debt, so it does
  /// not race when the load lifts.
  double due(double time, double speed, Clock::time_point now) {
    constexpr double longestDebt = 0.1;
    due_ = std::min(due_ + speed * secondsBetween(lastAsked_, now), time + speed * longestDebt);
    lastAsked_ = now;
    return due_;
  }

  /// Simulated seconds for each second on the clock, over the last half second or so.
  double measureFactor(double time, Clock::time_point now) {
    constexpr double window = 0.5;
    const double elapsed = secondsBetween(measuredFromClock_, now);
    if (elapsed >= window) {
      factor_ = (time - measuredFromTime_) / elapsed;
      measuredFromTime_ = time;
      measuredFromClock_ = now;
    }
    return factor_;
  }

 private:
  static double secondsBetween(Clock::time_point from, Clock::time_point to) {
    return std::chrono::duration<double>(to - from).count();
  }

  double due_ = 0;
  Clock::time_point lastAsked_;
  double measuredFromTime_ = 0;
  Clock::time_point measuredFromClock_;
  double factor_ = 0;
};

}  // namespace pivotry
