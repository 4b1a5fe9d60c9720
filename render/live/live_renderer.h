#pragma once

#include <chrono>
#include <deque>
#include <memory>
#include <optional>

#include "render/live/quality_governor.h"
#include "render/live/view_link.h"
#include "render/renderer.h"

namespace pivotry {

/// Keeps a link's frames up to date. It belongs to one thread: the render thread or, without one,
/// the window's. It never throws for a failure of OpenGL or of a file, but sends a message.
class LiveRenderer {
 public:
  using Clock = std::chrono::steady_clock;

  explicit LiveRenderer(ViewLink& link) : link_(link) {}

  /// Finishes the exports that are still waiting.
  ~LiveRenderer();
  LiveRenderer(const LiveRenderer&) = delete;
  LiveRenderer& operator=(const LiveRenderer&) = delete;

  /// Does what is due. Returns when to call it again even if nothing new arrives, if at all.
  std::optional<Clock::time_point> work();

 private:
  Renderer& renderer();
  void exportPictures();
  void draw(bool isStill);
  void advancePointer();
  double countFrame(Clock::time_point now);

  ViewLink& link_;
  std::unique_ptr<Renderer> renderer_;
  SnapshotPointer snapshot_;
  std::shared_ptr<const View> view_;
  std::deque<PointerState> pointerBacklog_;
  PointerState pointer_;
  std::deque<Clock::time_point> recentFrames_;
  Clock::time_point lastStart_;
  Clock::time_point lastEnd_;
  QualityGovernor governor_;
  bool isRough_ = false;  // The last frame was not of the best quality.
  bool hasFailed_ = false;
};

}  // namespace pivotry
