#include "ui/plots/figure_painter.h"

#include <QPaintEngine>
#include <QPainter>
#include <QWidget>
#include <cmath>
#include <limits>

#include "ui/theme.h"

namespace pivotry {
namespace {

constexpr int textHeight = 11;
constexpr double lineWidth = 1.6;
constexpr double dotRadius = 2.8;
constexpr float ghostOpacity = 0.32F;

// In pixels of length. Beyond this a curve is a filled area, and smoothing it only takes time.
constexpr double longestSmoothLine = 40000;

struct Tick {
  double value = 0;  // In SI.
  QString text;
};

std::vector<Tick> ticksOf(const Axis& axis, double count) {
  constexpr int mostTicks = 100;
  const double low = axis.range.low / axis.unitInSi;
  const double high = axis.range.high / axis.unitInSi;
  const double spacing = std::max(tickSpacing(high - low, count), axis.isLogarithmic ? 1.0 : 0.0);
  const double size = std::max(std::abs(low), std::abs(high));
  const int digits =
      std::max(static_cast<int>(std::ceil(std::log10(size / spacing))) + 1, size < 1e6 ? 6 : 1);
  std::vector<Tick> ticks;
  const double first = std::ceil(low / spacing - 1e-9);
  for (int index = 0; index < mostTicks && (first + index) * spacing <= high + 1e-9 * spacing;
       ++index) {
    const double number = (first + index) * spacing + 0.0;
    QString text = QString::number(axis.isLogarithmic ? std::pow(10, number) : number, 'g', digits);
    ticks.push_back({number * axis.unitInSi, text.replace('-', "−")});
  }
  return ticks;
}

void write(QPainter& painter, const QPointF& anchor, Qt::Alignment alignment, const QString& text) {
  const QFontMetricsF metrics(painter.font());
  const double share =
      alignment.testFlag(Qt::AlignRight) ? 1 : (alignment.testFlag(Qt::AlignHCenter) ? 0.5 : 0);
  painter.drawText(
      anchor + QPointF(-share * metrics.horizontalAdvance(text), metrics.capHeight() / 2), text);
}

// Long numbers, as in a close zoom, may have room only at every second or third tick.
std::vector<Tick> ticksAlongBottom(const PaneFigure& pane, const QFontMetricsF& metrics) {
  constexpr double gap = 8;
  std::vector<Tick> ticks = ticksOf(pane.x, pane.frame.width() / 60);
  double widest = 0;
  for (const Tick& tick : ticks) {
    widest = std::max(widest, metrics.horizontalAdvance(tick.text));
  }
  double firstFree = -std::numeric_limits<double>::infinity();
  for (Tick& tick : ticks) {
    const double x = pane.pixelOf(tick.value, 0).x();
    if (x < firstFree) {
      tick.text.clear();
    } else {
      firstFree = x + widest + gap;
    }
  }
  return ticks;
}

void paintAxes(QPainter& painter, const PaneFigure& pane, const PlotInks& inks) {
  const QRectF& frame = pane.frame;
  const auto crisp = [](double pixel) { return std::floor(pixel) + 0.5; };
  for (const Tick& tick : ticksAlongBottom(pane, QFontMetricsF(painter.font()))) {
    const double x = crisp(pane.pixelOf(tick.value, 0).x());
    painter.setPen(inks.line);
    painter.drawLine(QLineF(x, frame.top(), x, frame.bottom()));
    if (!pane.xTitle.isEmpty()) {
      painter.setPen(inks.faint);
      write(painter, {x, frame.bottom() + 10}, Qt::AlignHCenter, tick.text);
    }
  }
  for (const Tick& tick : ticksOf(pane.y, frame.height() / 24)) {
    const double y = crisp(pane.pixelOf(0, tick.value).y());
    painter.setPen(QPen(tick.value == 0 ? inks.faint : inks.line, tick.value == 0 ? 0.6 : 1));
    painter.drawLine(QLineF(frame.left(), y, frame.right(), y));
    painter.setPen(inks.faint);
    write(painter, {frame.left() - 5, y}, Qt::AlignRight, tick.text);
  }
  painter.setPen(QPen(inks.faint, 0.6));
  painter.setBrush(Qt::NoBrush);
  painter.drawRect(frame.translated(0.5, 0.5));
  painter.setPen(inks.text);
  write(painter, {frame.left() - 5, frame.top() - 11}, Qt::AlignRight, pane.y.unit);
  write(painter, {frame.left() + 6, frame.top() - (pane.legend.empty() ? 11 : 28)}, Qt::AlignLeft,
        QFontMetricsF(painter.font()).elidedText(pane.title, Qt::ElideRight, frame.width()));
  if (pane.hasTitleInMargin) {
    write(painter, {frame.left() - 12, frame.bottom() + 10}, Qt::AlignRight, pane.xTitle);
  } else {
    write(painter, {frame.center().x(), frame.bottom() + 24}, Qt::AlignHCenter, pane.xTitle);
  }
}

void paintLegend(QPainter& painter, const PaneFigure& pane, const PlotInks& inks) {
  constexpr double sample = 14;
  constexpr double gaps = 18;
  const QFontMetricsF metrics(painter.font());
  QPointF place(pane.frame.left() + 6, pane.frame.top() - 11);
  double wanted = 0;
  for (const PaneFigure::Entry& entry : pane.legend) {
    wanted += metrics.horizontalAdvance(entry.name) + sample + gaps;
  }
  const double share = pane.frame.width() / static_cast<double>(pane.legend.size());
  const double room = wanted > pane.frame.width() + gaps ? share - sample - gaps : wanted;
  for (const PaneFigure::Entry& entry : pane.legend) {
    QColor ghost = inks.faint;
    ghost.setAlphaF(2 * ghostOpacity);
    painter.setPen(QPen(entry.color.isValid() ? entry.color : ghost, 2));
    painter.drawLine(place, place + QPointF(sample, 0));
    const QString name = metrics.elidedText(entry.name, Qt::ElideMiddle, room);
    painter.setPen(inks.text);
    write(painter, place + QPointF(sample + 5, 0), Qt::AlignLeft, name);
    place.rx() += metrics.horizontalAdvance(name) + sample + gaps;
  }
}

// Qt's SVG has no clipping, so a zoomed curve is cut here.
std::optional<QLineF> clipped(const QLineF& line, const QRectF& frame) {
  double from = 0;
  double to = 1;
  for (const auto& [inside, slope] : {std::pair(line.x1() - frame.left(), line.dx()),
                                      {frame.right() - line.x1(), -line.dx()},
                                      {line.y1() - frame.top(), line.dy()},
                                      {frame.bottom() - line.y1(), -line.dy()}}) {
    if (slope > 0) {
      from = std::max(from, -inside / slope);
    } else if (slope < 0) {
      to = std::min(to, -inside / slope);
    } else if (inside < 0) {
      return std::nullopt;
    }
  }
  return from <= to ? std::optional(QLineF(line.pointAt(from), line.pointAt(to))) : std::nullopt;
}

void paintAsPolylines(QPainter& painter, const QList<QLineF>& segments) {
  QPolygonF path;
  for (const QLineF& segment : segments) {
    if (path.isEmpty() || path.back() != segment.p1()) {
      painter.drawPolyline(path);
      path = {segment.p1()};
    }
    path.append(segment.p2());
  }
  painter.drawPolyline(path);
}

// On pixels, Qt strokes a long wide polyline a hundred times as slowly as its segments.
void paintLine(QPainter& painter, const PaneFigure::Line& line, const QRectF& frame,
               const QColor& paper) {
  QList<QLineF> segments;
  double length = 0;
  for (const QPolygonF& path : line.paths) {
    for (qsizetype index = 1; index < path.size(); ++index) {
      if (const std::optional<QLineF> segment = clipped({path[index - 1], path[index]}, frame)) {
        segments.append(*segment);
        length += segment->length();
      }
    }
  }
  const auto faded = [&](float own, float behind) {
    return std::lerp(behind, own, line.isGhost ? ghostOpacity : 1);
  };
  const QColor color = QColor::fromRgbF(faded(line.color.redF(), paper.redF()),
                                        faded(line.color.greenF(), paper.greenF()),
                                        faded(line.color.blueF(), paper.blueF()));
  if (painter.paintEngine()->type() == QPaintEngine::SVG) {
    painter.setPen(QPen(color, lineWidth, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
    paintAsPolylines(painter, segments);
    return;
  }
  const bool isDense = length > longestSmoothLine;
  painter.setRenderHint(QPainter::Antialiasing, !isDense);
  painter.setPen(QPen(color, isDense ? 1 : lineWidth, Qt::SolidLine, Qt::SquareCap));
  painter.drawLines(segments);
  painter.setRenderHint(QPainter::Antialiasing);
}

void paintDots(QPainter& painter, const PaneFigure::Line& line) {
  painter.setPen(Qt::NoPen);
  painter.setBrush(line.color);
  for (const QPointF& dot : line.dots) {
    painter.drawEllipse(dot, dotRadius, dotRadius);
  }
  painter.setBrush(Qt::NoBrush);
}

}  // namespace

void paintFigure(QPainter& painter, const Figure& figure, const PlotInks& inks) {
  QFont font("Inter");
  font.setPixelSize(textHeight);
  painter.setFont(font);
  painter.setRenderHint(QPainter::Antialiasing);
  for (const PaneFigure& pane : figure.panes) {
    paintAxes(painter, pane, inks);
    paintLegend(painter, pane, inks);
    for (const PaneFigure::Line& line : pane.lines) {
      paintLine(painter, line, pane.frame, inks.paper);
      paintDots(painter, line);
    }
  }
}

QPixmap pictureOf(const Figure& figure, const QWidget& widget) {
  QPixmap picture(widget.size() * widget.devicePixelRatioF());
  if (picture.isNull()) {  // A low panel leaves its plot no room.
    return picture;
  }
  picture.setDevicePixelRatio(widget.devicePixelRatioF());
  const QColor paper = widget.palette().base().color();
  picture.fill(paper);
  QPainter painter(&picture);
  paintFigure(painter, figure,
              {themeColor(Ink::Text), themeColor(Ink::Faint), themeColor(Ink::Line), paper});
  return picture;
}

}  // namespace pivotry
