#pragma once

#include <atomic>
#include <chrono>
#include <condition_variable>
#include <memory>
#include <mutex>
#include <optional>
#include <thread>
#include <vector>

#include "engine/study/ledger.h"

namespace pivotry {

constexpr int mostJobs = 1024;

/// None of this changes a result.
struct RunLimits {
  int jobs = 0;          ///< How many cases at once. 0 is one for each core.
  double timeLimit = 0;  ///< For each case, in seconds on the clock. 0 is none.
  bool yieldsToWindow = false;
};

/// Solves the open cases of a ledger on threads of its own, and records each as it ends. Any thread
/// may call its members.
class StudyRun {
 public:
  StudyRun(std::shared_ptr<Ledger> ledger, const RunLimits& limits);

  /// Cancels, and waits for the steps in progress.
  ~StudyRun() { cancel(); }
  StudyRun(const StudyRun&) = delete;
  StudyRun& operator=(const StudyRun&) = delete;

  /// Returns at once. The cases in progress stay open.
  void cancel() { isCancelled_ = true; }
  bool isCancelled() const { return isCancelled_; }

  /// Returns whether it has ended, and so will record no more.
  bool waitForEnd(std::chrono::milliseconds patience);

  int jobs() const { return static_cast<int>(shares_.size()); }

  /// Of the whole study, the cases in progress included.
  double shareDone() const;

  /// "12 of 40 cases, 1 failed, about 2 min left".
  std::string describeProgress() const;

 private:
  void work(std::atomic<double>& share);
  double casesDone() const;

  const std::shared_ptr<Ledger> ledger_;
  const RunLimits limits_;
  const std::vector<std::size_t> open_;
  const std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
  std::atomic<std::size_t> next_ = 0;  // In open_.
  std::atomic<bool> isCancelled_ = false;
  std::vector<std::atomic<double>> shares_;  // Of each thread's case.

  std::mutex mutex_;
  std::condition_variable ended_;
  std::size_t endedThreads_ = 0;
  std::vector<std::jthread> threads_;  // Last, so that they are joined first.
};

/// Gives `solve` a watch that ends it once it `isCancelled`, or after `timeLimit` unless that is 0.
/// Returns nothing if it was cancelled, and never throws.
std::optional<CaseResult> supervise(const std::function<CaseResult(const CaseWatch&)>& solve,
                                    const std::atomic<bool>& isCancelled, double timeLimit);

}  // namespace pivotry
