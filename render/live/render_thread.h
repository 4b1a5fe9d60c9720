#pragma once

#include <thread>
#include <vector>

#include "render/live/view_link.h"

namespace pivotry {

/// Runs a LiveRenderer on a thread of its own, which sleeps while there is nothing to draw.
class RenderThread {
 public:
  /// The link must outlive it.
  explicit RenderThread(ViewLink& link);

  /// Waits for the frame in progress, and for exports.
  ~RenderThread();
  RenderThread(const RenderThread&) = delete;
  RenderThread& operator=(const RenderThread&) = delete;

 private:
  void run(ViewLink& link);

  std::mutex mutex_;
  std::condition_variable woken_;
  bool hasWork_ = true;
  bool isStopping_ = false;
  std::vector<Subscription> subscriptions_;
  std::thread thread_;
};

}  // namespace pivotry
