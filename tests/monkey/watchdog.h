#pragma once

#include <atomic>
#include <chrono>
#include <thread>

namespace pivotry::monkey {

/// Aborts the thread that made it if that goes too long without patting it. A debugger or a core
/// file then shows where it was stuck.
class Watchdog {
 public:
  using Clock = std::chrono::steady_clock;

  explicit Watchdog(std::chrono::seconds patience);

  /// Returns how long it has waited.
  std::chrono::duration<double> pat();

 private:
  std::atomic<Clock::time_point> lastPat_ = Clock::now();
  std::jthread thread_;  // Last, so that it ends first.
};

}  // namespace pivotry::monkey
