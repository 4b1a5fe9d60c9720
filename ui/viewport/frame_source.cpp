#include "ui/viewport/frame_source.h"

namespace pivotry {

// Frames are drawn from a timer, which lets input in between them.
FrameSource::FrameSource(ViewLink& link) : link_(link), waker_([this] { timer_.start(0); }) {
  timer_.setSingleShot(true);
  timer_.setTimerType(Qt::PreciseTimer);
  timer_.callOnTimeout([this] { drawHere(); });
}

void FrameSource::setThreaded(bool isThreaded) {
  if (isThreaded ? thread_ != nullptr : local_ != nullptr) {
    return;
  }
  // The old renderer must be gone before the new one starts.
  subscriptions_.clear();
  thread_ = nullptr;
  local_ = nullptr;
  if (isThreaded) {
    thread_ = std::make_unique<RenderThread>(link_);
  } else {
    local_ = std::make_unique<LiveRenderer>(link_);
    subscriptions_ = link_.onWork([this] { waker_.wake(); });
    waker_.wake();
  }
}

void FrameSource::drawHere() {
  if (const auto due = local_ ? local_->work() : std::nullopt) {
    const auto wait =
        std::chrono::ceil<std::chrono::milliseconds>(*due - LiveRenderer::Clock::now());
    timer_.start(std::max(wait, std::chrono::milliseconds(0)));
  }
}

}  // namespace pivotry
