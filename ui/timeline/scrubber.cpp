#include "ui/timeline/scrubber.h"

#include <QMouseEvent>
#include <QPainter>
#include <algorithm>

#include "ui/theme.h"
#include "ui/timeline/timeline.h"

namespace pivotry {
namespace {

constexpr double margin = 8;

}  // namespace

void markRange(Timeline& timeline, double first, double second) {
  const Recording& recording = *timeline.recording();
  if (recording.isEmpty()) {
    return;
  }
  const auto snapped = [&](double time) {
    return recording.instants[recording.indexNearest(time)]->time;
  };
  const TimeRange range{snapped(std::min(first, second)), snapped(std::max(first, second))};
  timeline.setRange(range.length() > 0 ? std::optional(range) : std::nullopt);
}

Scrubber::Scrubber(Timeline& timeline) : timeline_(timeline) {
  setObjectName("scrubber");
  setFocusPolicy(Qt::ClickFocus);
  setToolTip(
      tr("Drag to go back in the run, or use the wheel. Shift-drag marks a range, and "
         "Shift-click clears it."));
  for (const auto signal : {&Timeline::changed, &Timeline::rangeChanged}) {
    connect(&timeline, signal, this, [this] { update(); });
  }
}

TimeRange Scrubber::extent() const {
  const Recording& recording = *timeline_.recording();
  TimeRange all = recording.span();
  if (recording.ghost) {
    all.to = std::max(all.to, recording.ghost->span().to);
  }
  return heldExtent_.value_or(all);
}

double Scrubber::xOf(double time) const {
  const TimeRange all = extent();
  const double share =
      all.length() > 0 ? std::clamp((time - all.from) / all.length(), 0.0, 1.0) : 0;
  return margin + share * (width() - 2 * margin);
}

double Scrubber::timeAt(double x) const {
  return extent().from + extent().length() * (x - margin) / (width() - 2 * margin);
}

void Scrubber::paintEvent(QPaintEvent* /*event*/) {
  QPainter painter(this);
  painter.setRenderHint(QPainter::Antialiasing);
  painter.setPen(Qt::NoPen);
  const double middle = height() / 2.0;
  const auto paintBar = [&](double from, double to, double thickness, QColor color, float opacity) {
    color.setAlphaF(opacity);
    painter.setBrush(color);
    painter.drawRoundedRect(QRectF(from, middle - thickness / 2, to - from, thickness), 2, 2);
  };
  const QColor accent = themeColor(Ink::Accent);
  const Recording& recording = *timeline_.recording();
  paintBar(margin, width() - margin, 4, themeColor(Ink::Line), 1);
  if (recording.isEmpty()) {
    return;
  }
  if (const std::optional<TimeRange>& range = timeline_.range()) {
    paintBar(xOf(range->from), xOf(range->to), 16, accent, 0.18F);
  }
  const double now = xOf(timeline_.time());
  paintBar(margin, xOf(recording.span().to), 4, accent, 0.35F);
  paintBar(margin, now, 4, accent, 1);
  if (recording.ghost) {
    paintBar(xOf(recording.partingTime) - 1, xOf(recording.partingTime) + 1, 16,
             themeColor(Ink::Faint), 1);
  }
  painter.setBrush(accent);
  painter.drawEllipse(QPointF(now, middle), 6.5, 6.5);
}

void Scrubber::mousePressEvent(QMouseEvent* event) {
  if (event->button() != Qt::LeftButton) {
    return;
  }
  heldExtent_ = extent();
  if (event->modifiers().testFlag(Qt::ShiftModifier)) {
    rangeStart_ = timeAt(event->position().x());
  }
  mouseMoveEvent(event);
}

void Scrubber::mouseMoveEvent(QMouseEvent* event) {
  const double time = timeAt(event->position().x());
  if (rangeStart_) {
    markRange(timeline_, *rangeStart_, time);
  } else if (heldExtent_) {
    timeline_.seek(time);
  }
}

// Beyond its end lies the present.
void Scrubber::mouseReleaseEvent(QMouseEvent* event) {
  if (heldExtent_ && !rangeStart_ && event->position().x() > width()) {
    timeline_.goLive();
  }
  heldExtent_.reset();
  rangeStart_.reset();
  update();
}

void Scrubber::wheelEvent(QWheelEvent* event) {
  if (const int turn = event->angleDelta().y(); turn != 0) {
    timeline_.stepBy(turn > 0 ? 1 : -1);
  }
}

void Scrubber::keyPressEvent(QKeyEvent* event) {
  constexpr int instantsInAPage = 10;
  switch (event->key()) {
    case Qt::Key_Left: timeline_.stepBy(-1); break;
    case Qt::Key_Right: timeline_.stepBy(1); break;
    case Qt::Key_PageUp: timeline_.stepBy(-instantsInAPage); break;
    case Qt::Key_PageDown: timeline_.stepBy(instantsInAPage); break;
    case Qt::Key_Home: timeline_.seek(extent().from); break;
    case Qt::Key_End: timeline_.goLive(); break;
    default: QWidget::keyPressEvent(event);
  }
}

}  // namespace pivotry
