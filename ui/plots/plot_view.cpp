#include "ui/plots/plot_view.h"

#include <QMouseEvent>
#include <QPainter>
#include <cmath>

#include "engine/record/decimation.h"
#include "ui/plots/figure_painter.h"
#include "ui/theme.h"
#include "ui/timeline/scrubber.h"
#include "ui/timeline/timeline.h"

namespace pivotry {
namespace {

constexpr int millisecondsBetweenPaints = 40;
constexpr double magnificationPerNotch = 1.3;
constexpr double wheelNotch = 120;

AxisRange zoomed(const AxisRange& range, double fixed, double magnification) {
  const AxisRange result{fixed + (range.low - fixed) / magnification,
                         fixed + (range.high - fixed) / magnification};
  const bool isResolved =
      result.length() > 1e-11 * std::abs(fixed) && std::isnormal(1e6 * result.length());
  return isResolved ? result : range;
}

AxisRange shifted(const AxisRange& range, double shift) {
  return {range.low + shift, range.high + shift};
}

std::optional<double> valueOf(const PlotCurve& curve, const Recording& recording, double time) {
  const Track* track = recording.findTrack(curve.key);
  return track != nullptr ? track->valueAt(std::min(time, recording.span().to), curve.component)
                          : std::nullopt;
}

}  // namespace

PlotView::PlotView(Plots& plots, Timeline& timeline)
    : plots_(plots),
      timeline_(timeline),
      refresher_(*this, millisecondsBetweenPaints, [this] { redraw(); }) {
  setObjectName("plotView");
  setAttribute(Qt::WA_OpaquePaintEvent);
  setContextMenuPolicy(Qt::PreventContextMenu);
  connect(&plots, &Plots::changed, this, [this] { refresher_.request(); });
  connect(&timeline, &Timeline::changed, this, [this] { followTimeline(); });
  connect(&timeline, &Timeline::rangeChanged, this, [this] { update(); });
}

// A zoomed plot moves along with a cursor that would leave it.
void PlotView::followTimeline() {
  const double time = timeline_.time();
  const double before = std::exchange(lastTime_, time);
  if (plots_.panes().empty()) {
    return;
  }
  if (const std::optional<TimeRange> zoom = plots_.timeZoom();
      zoom && !drag_ && before >= zoom->from && before <= zoom->to &&
      (time < zoom->from || time > zoom->to)) {
    const double from = time < zoom->from ? time : time - zoom->length();
    plots_.zoomTime(TimeRange{from, std::max(from + zoom->length(), time)});
  }
  if (timeline_.recording() != drawn_) {
    refresher_.request();
  }
  update();
}

void PlotView::redraw() {
  drawn_ = timeline_.recording();
  figure_ = layOut(plots_, *drawn_, size(), devicePixelRatioF());
  picture_ = pictureOf(figure_, *this);
  update();
}

void PlotView::resizeEvent(QResizeEvent* /*event*/) {
  refresher_.request();
}

void PlotView::paintEvent(QPaintEvent* /*event*/) {
  QPainter painter(this);
  painter.fillRect(rect(), palette().base());
  if (plots_.panes().empty()) {
    painter.setPen(themeColor(Ink::Faint));
    painter.drawText(rect(), Qt::AlignCenter | Qt::TextWordWrap,
                     tr("Right-click any item and choose Plot, during a run or after it."));
    return;
  }
  painter.drawPixmap(0, 0, picture_);
  painter.setRenderHint(QPainter::Antialiasing);
  for (std::size_t index = 0; index < std::min(figure_.panes.size(), plots_.panes().size());
       ++index) {
    paintCursor(painter, index);
  }
}

void PlotView::paintCursor(QPainter& painter, std::size_t index) const {
  const PaneFigure& drawn = figure_.panes[index];
  const Pane& pane = plots_.panes()[index];
  const double time = timeline_.time();
  painter.setClipRect(drawn.frame.adjusted(-4, 0, 4, 0));
  if (const std::optional<TimeRange>& range = timeline_.range(); range && drawn.isOverTime) {
    QColor tint = themeColor(Ink::Accent);
    tint.setAlphaF(0.1F);
    const QRectF marked(QPointF(drawn.pixelOf(range->from, 0).x(), drawn.frame.top()),
                        QPointF(drawn.pixelOf(range->to, 0).x(), drawn.frame.bottom()));
    painter.fillRect(marked & drawn.frame, tint);
  }
  const std::optional<double> x = pane.abscissa ? valueOf(*pane.abscissa, *drawn_, time) : time;
  if (drawn.isOverTime) {
    const double pixel = drawn.pixelOf(time, 0).x();
    painter.setPen(QPen(themeColor(Ink::Text), 1));
    painter.drawLine(QLineF(pixel, drawn.frame.top(), pixel, drawn.frame.bottom()));
  }
  painter.setPen(QPen(palette().base(), 1.2));
  for (const PlotCurve& curve : pane.curves) {
    if (const std::optional<double> y = valueOf(curve, *drawn_, time); x && y) {
      painter.setBrush(curve.color);
      painter.drawEllipse(drawn.pixelOf(*x, *y), 4, 4);
    }
  }
}

std::optional<std::size_t> PlotView::paneNearest(const QPointF& position) const {
  if (figure_.panes.empty() || figure_.panes.size() != plots_.panes().size()) {
    return std::nullopt;
  }
  const auto distanceTo = [&](const PaneFigure& pane) {
    const QRectF& frame = pane.frame;
    return std::hypot(position.x() - std::clamp(position.x(), frame.left(), frame.right()),
                      position.y() - std::clamp(position.y(), frame.top(), frame.bottom()));
  };
  return std::ranges::min_element(figure_.panes, {}, distanceTo) - figure_.panes.begin();
}

void PlotView::mousePressEvent(QMouseEvent* event) {
  if (const std::optional<std::size_t> index = paneNearest(event->position())) {
    const PaneFigure& pane = figure_.panes[*index];
    const bool marks = event->modifiers().testFlag(Qt::ShiftModifier) && pane.isOverTime;
    drag_ = {event->button() != Qt::LeftButton ? Grip::Pan : (marks ? Grip::Range : Grip::Cursor),
             *index, pane, event->position()};
    if (drag_->grip != Grip::Pan) {
      mouseMoveEvent(event);
    }
  }
}

void PlotView::mouseMoveEvent(QMouseEvent* event) {
  if (!drag_ || drag_->index >= plots_.panes().size()) {
    return;
  }
  const PaneFigure& pane = drag_->pane;
  switch (drag_->grip) {
    case Grip::Cursor: seekTo(*drag_, event->position()); break;
    case Grip::Range:
      markRange(timeline_, pane.valuesAt(drag_->start).x(), pane.valuesAt(event->position()).x());
      break;
    case Grip::Pan: panTo(*drag_, event->position());
  }
}

// After thinning, a curve has points that the timeline lacks. The one under the cursor is solved
// for.
void PlotView::mouseReleaseEvent(QMouseEvent* event) {
  const std::optional<Drag> drag = std::exchange(drag_, std::nullopt);
  if (!drag || drag->grip != Grip::Cursor || !drag->pane.isOverTime || drawn_->stride == 1 ||
      drawn_->tracks.empty()) {
    return;
  }
  const Track& track = drawn_->tracks.front();
  if (const std::size_t count = track.countUpTo(drag->pane.valuesAt(event->position()).x());
      count > 0) {
    timeline_.seekExactly(track.points[count - 1].time);
  }
}

void PlotView::mouseDoubleClickEvent(QMouseEvent* /*event*/) {
  plots_.fit();
}

void PlotView::seekTo(const Drag& drag, const QPointF& position) {
  const QPointF values = drag.pane.valuesAt(position);
  const Pane& pane = plots_.panes()[drag.index];
  if (!pane.abscissa) {
    timeline_.seek(values.x());
    return;
  }
  const Signal x{drawn_->findTrack(pane.abscissa->key), pane.abscissa->component};
  const Signal y{drawn_->findTrack(pane.curves.front().key), pane.curves.front().component};
  const Eigen::Vector2d pixel(drag.pane.x.range.length() / drag.pane.frame.width(),
                              drag.pane.y.range.length() / drag.pane.frame.height());
  if (x.track != nullptr && y.track != nullptr) {
    timeline_.seek(timeNearest(x, y, figure_.times, {values.x(), values.y()}, pixel)
                       .value_or(timeline_.time()));
  }
}

// Over time, the values go on fitting themselves unless they have been zoomed.
void PlotView::panTo(const Drag& drag, const QPointF& position) {
  const PaneFigure& pane = drag.pane;
  const QPointF shift = pane.valuesAt(drag.start) - pane.valuesAt(position);
  const AxisRange x = shifted(pane.x.range, shift.x());
  const AxisRange y = shifted(pane.y.range, shift.y());
  if (!pane.isOverTime) {
    plots_.zoomPane(drag.index, x, y);
    return;
  }
  plots_.zoomTime(TimeRange{x.low, x.high});
  if (plots_.panes()[drag.index].yZoom) {
    plots_.zoomPane(drag.index, std::nullopt, y);
  }
}

void PlotView::wheelEvent(QWheelEvent* event) {
  const std::optional<std::size_t> index = paneNearest(event->position());
  if (!index) {
    return;
  }
  // The figure may not have caught up with the last notch yet, so it is kept up to date here.
  PaneFigure& pane = figure_.panes[*index];
  const QPointF fixed = pane.valuesAt(event->position());
  const double magnification =
      std::pow(magnificationPerNotch, event->angleDelta().y() / wheelNotch);
  const bool zoomsValues =
      event->modifiers().testFlag(Qt::ControlModifier) || event->position().x() < pane.frame.left();
  if (!pane.isOverTime || !zoomsValues) {
    pane.x.range = zoomed(pane.x.range, fixed.x(), magnification);
  }
  if (!pane.isOverTime || zoomsValues) {
    pane.y.range = zoomed(pane.y.range, fixed.y(), magnification);
    plots_.zoomPane(*index, pane.isOverTime ? std::nullopt : std::optional(pane.x.range),
                    pane.y.range);
  } else {
    const TimeRange times{pane.x.range.low, pane.x.range.high};
    const bool showsAll = magnification < 1 && times.length() >= drawn_->span().length();
    plots_.zoomTime(showsAll ? std::nullopt : std::optional(times));
  }
}

}  // namespace pivotry
