#include "ui/viewport/wiggle.h"

#include <numbers>

#include "engine/editing/handling.h"
#include "ui/viewport/viewport.h"

namespace pivotry {
namespace {

constexpr double secondsPerSwing = 0.9;
constexpr int swingsPerMotion = 2;
constexpr double amplitude = 0.25;

}  // namespace

Wiggle::Wiggle(Document& document, Viewport& viewport, QObject* parent)
    : QObject(parent), document_(document), viewport_(viewport) {
  timer_.setInterval(25);
  timer_.callOnTimeout(this, &Wiggle::advance);
  connect(&document, &Document::modelChanged, this, &Wiggle::stop);
}

Wiggle::~Wiggle() = default;

void Wiggle::start(int first, int count) {
  stop();
  if (count == 0 || document_.isLent()) {
    return;
  }
  if (document_.isRunning()) {
    document_.solver().pause();
  }
  first_ = first;
  count_ = count;
  timer_.start();
}

void Wiggle::stop() {
  if (timer_.isActive()) {
    timer_.stop();
    shown_.reset();
    handler_.reset();
    motion_ = -1;
    viewport_.showStandIn(nullptr);
    Q_EMIT motionChanged(motion_);
  }
}

void Wiggle::advance() {
  if (!shown_ && !document_.isRunning()) {
    shown_ = document_.snapshot();
    handler_ = std::make_unique<Handler>(*shown_);
    clock_.start();
  }
  if (!shown_) {
    return;
  }
  const double swings = 1e-3 * static_cast<double>(clock_.elapsed()) / secondsPerSwing;
  const int turn = static_cast<int>(swings) / swingsPerMotion;
  const bool isDismissed = motion_ >= 0 && !viewport_.emphasis().standIn;
  if (turn >= count_ || isDismissed || document_.isRunning() ||
      document_.snapshot()->time != shown_->time) {
    stop();
    return;
  }
  if (std::exchange(motion_, first_ + turn) != first_ + turn) {
    Q_EMIT motionChanged(motion_);
  }
  handler_->displaceAlong(motion_, amplitude * std::sin(2 * std::numbers::pi * swings));
  auto displaced = std::make_shared<Snapshot>(*shown_);
  displaced->X_WN = handler_->poses();
  viewport_.showStandIn(std::move(displaced));
}

}  // namespace pivotry
