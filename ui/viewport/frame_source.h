#pragma once

#include <QTimer>
#include <memory>
#include <vector>

#include "render/live/live_renderer.h"
#include "render/live/render_thread.h"
#include "ui/gui_waker.h"

namespace pivotry {

/// Has a link's frames drawn, by a render thread or by the GUI thread, to which it belongs.
class FrameSource {
 public:
  explicit FrameSource(ViewLink& link);

  /// May be switched at any time. Nothing is drawn before the first call.
  void setThreaded(bool isThreaded);
  bool isThreaded() const { return thread_ != nullptr; }

 private:
  void drawHere();

  ViewLink& link_;
  std::unique_ptr<RenderThread> thread_;
  std::unique_ptr<LiveRenderer> local_;
  QTimer timer_;
  GuiWaker waker_;
  std::vector<Subscription> subscriptions_;
};

}  // namespace pivotry
