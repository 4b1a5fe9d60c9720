#include "render/live/render_thread.h"

#include <algorithm>

#include <sys/resource.h>
#include <unistd.h>

#include "render/live/live_renderer.h"

namespace pivotry {
namespace {

// Software OpenGL fills every core, and would slow the answer to each click. Its workers take over
// the priority of the thread that makes the context. If this is refused, they merely compete.
void giveWayToOtherThreads() {
  constexpr int niceness = 8;
  const auto thread = static_cast<id_t>(gettid());
  setpriority(PRIO_PROCESS, thread, std::max(niceness, getpriority(PRIO_PROCESS, thread)));
}

}  // namespace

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
  giveWayToOtherThreads();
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
