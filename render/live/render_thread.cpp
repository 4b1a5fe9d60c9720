#include "render/live/render_thread.h"

#include "engine/run/thread_priority.h"
#include "render/live/live_renderer.h"

namespace pivotry {

RenderThread::RenderThread(ViewLink& link)
    : subscriptions_(link.onWork([this] {
        const std::lock_guard lock(mutex_);
        hasWork_ = true;
        woken_.notify_one();
      })),
      thread_([this, &link] { run(link); }) {}

RenderThread::~RenderThread() {
  {
    const std::lock_guard lock(mutex_);
    isStopping_ = true;
  }
  woken_.notify_one();
  thread_.join();
}

void RenderThread::run(ViewLink& link) {
  lowerPriorityTo(ThreadPriority::Renderer);
  LiveRenderer renderer(link);
  std::optional<LiveRenderer::Clock::time_point> due;
  while (true) {
    {
      std::unique_lock lock(mutex_);
      const auto isWanted = [this] { return hasWork_ || isStopping_; };
      if (due) {
        woken_.wait_until(lock, *due, isWanted);
      } else {
        woken_.wait(lock, isWanted);
      }
      if (isStopping_) {
        return;
      }
      hasWork_ = false;
    }
    due = renderer.work();
  }
}

}  // namespace pivotry
