#include "render/live/live_renderer.h"

#include <fmt/core.h>

#include "render/export/exporter.h"

namespace pivotry {
namespace {

using std::chrono::milliseconds;

constexpr std::chrono::microseconds shortestFrame(16600);

// A rough frame that stays this long is drawn again at its best.
constexpr milliseconds stillness(150);

}  // namespace

LiveRenderer::~LiveRenderer() {
  exportPictures();
}

std::optional<LiveRenderer::Clock::time_point> LiveRenderer::work() {
  exportPictures();
  for (const PointerState& state : link_.pointer.takeAll()) {
    pointerBacklog_.push_back(state);
  }
  const SnapshotPointer snapshot = link_.snapshots.get();
  const std::shared_ptr<const View> view = link_.view.get();
  if (!snapshot || !view) {
    return std::nullopt;
  }

  const bool hasChanged = snapshot != snapshot_ || view != view_ || !pointerBacklog_.empty();
  if (!hasChanged && !isRough_) {
    return std::nullopt;
  }
  const Clock::time_point due = hasChanged ? lastStart_ + shortestFrame : lastEnd_ + stillness;
  if (Clock::now() < due) {
    return due;
  }
  snapshot_ = snapshot;
  view_ = view;
  draw(!hasChanged);
  return Clock::now();
}

Renderer& LiveRenderer::renderer() {
  if (!renderer_) {
    renderer_ = std::make_unique<Renderer>();
  }
  return *renderer_;
}

void LiveRenderer::exportPictures() {
  for (const ExportJob& job : link_.exports.takeAll()) {
    try {
      const auto shared = [this]() -> Renderer& { return renderer(); };
      link_.messages.push({Severity::Note, "", exportView(job, {}, shared)});
    } catch (const std::runtime_error& error) {
      link_.messages.push(
          {Severity::Error, "", fmt::format("Nothing was exported: {}", error.what())});
    }
    link_.frames.publish(link_.frames.get());
  }
}

void LiveRenderer::draw(bool isStill) {
  lastStart_ = Clock::now();
  advancePointer();
  View view = *view_;
  view.quality = isStill ? Quality::Best : governor_.quality();
  isRough_ = view.quality != Quality::Best;
  std::optional<OverlayInput> overlay;
  if (view.settings.showOverlay) {
    overlay = {pointer_, countFrame(lastStart_)};
  }

  std::shared_ptr<Frame> frame;
  try {
    frame = std::make_shared<Frame>(renderer().render(*snapshot_, view, overlay));
    for (const SettingRequest& request : frame->requests) {
      link_.requests.push(request);
    }
  } catch (const RenderError& error) {
    if (!hasFailed_) {
      link_.messages.push({Severity::Error, "", error.what()});
    }
  }
  hasFailed_ = frame == nullptr;
  lastEnd_ = Clock::now();
  if (!isStill) {
    governor_.noteFrame(lastEnd_ - lastStart_);
  } else {
    governor_.noteStillFrame(lastEnd_ - lastStart_);
  }
  link_.frames.publish(std::move(frame));
}

// ImGui 1.86 has no input queue: it must see a move in one frame, and a button change in the next.
void LiveRenderer::advancePointer() {
  bool hasMoved = false;
  while (!pointerBacklog_.empty()) {
    const PointerState next = pointerBacklog_.front();
    hasMoved = hasMoved || next.x != pointer_.x || next.y != pointer_.y;
    const bool changesButton = next.isPressed != pointer_.isPressed;
    if (changesButton && hasMoved) {
      pointer_ = {next.x, next.y, pointer_.isPressed};
      return;
    }
    pointer_ = next;
    pointerBacklog_.pop_front();
    if (changesButton) {
      return;
    }
  }
}

double LiveRenderer::countFrame(Clock::time_point now) {
  recentFrames_.push_back(now);
  while (now - recentFrames_.front() > std::chrono::seconds(1)) {
    recentFrames_.pop_front();
  }
  const std::chrono::duration<double> span = now - recentFrames_.front();
  return span.count() > 0 ? static_cast<double>(recentFrames_.size() - 1) / span.count() : 0;
}

}  // namespace pivotry
