#include "ui/plots/figure.h"

#include <algorithm>
#include <cmath>

#include "engine/record/decimation.h"
#include "render/scene/scales.h"
#include "ui/display_units.h"
#include "ui/results/result_table.h"

namespace pivotry {
namespace {

// Around each pane's frame, for its numbers and its legend.
constexpr double leftMargin = 58;
constexpr double rightMargin = 16;
constexpr double topMargin = 20;
constexpr double marginWithTitle = 34;
constexpr double marginWithoutTitle = 20;
constexpr double lowFigure = 260;
constexpr double gapBelowUpperPane = 2;
constexpr double lowestPane = 70;

// A zoom may put points far outside, where Qt's rasterizer is slow or overflows.
constexpr double furthestPixel = 1e6;

Axis axisOf(const AxisRange& range, const std::vector<PlotCurve>& curves) {
  const std::string& unit = curves.front().unit;
  if (std::ranges::count(curves, unit, &PlotCurve::unit) != std::ssize(curves)) {
    return {range, 1, QObject::tr("SI")};
  }
  return {range, displayUnit(unit).inSi, prettyUnit(unit)};
}

// Those over time are stacked while there is room. The others stand to their right.
std::vector<QRectF> cellsOf(const std::vector<Pane>& panes, const QSizeF& size,
                            double bottomMargin) {
  const auto overTime =
      std::ranges::count_if(panes, [](const Pane& pane) { return !pane.abscissa; });
  const auto rows = std::clamp<std::ptrdiff_t>(
      static_cast<std::ptrdiff_t>((size.height() - bottomMargin) / lowestPane), 1,
      std::max<std::ptrdiff_t>(overTime, 1));
  const std::ptrdiff_t timeColumns = (overTime + rows - 1) / rows;
  const double width =
      size.width() / static_cast<double>(timeColumns + std::ssize(panes) - overTime);
  std::vector<QRectF> cells;
  std::ptrdiff_t timeCount = 0;
  std::ptrdiff_t pathCount = 0;
  for (const Pane& pane : panes) {
    const std::ptrdiff_t column = pane.abscissa ? timeColumns + pathCount++ : timeCount / rows;
    const std::ptrdiff_t inColumn = pane.abscissa ? 1 : std::min(rows, overTime - column * rows);
    const std::ptrdiff_t row = pane.abscissa ? 0 : timeCount++ % rows;
    const double height = (size.height() - bottomMargin) / static_cast<double>(inColumn);
    cells.emplace_back(static_cast<double>(column) * width, static_cast<double>(row) * height,
                       width, height);
  }
  return cells;
}

class PaneLayout {
 public:
  PaneLayout(const Pane& pane, const Recording& recording, const TimeRange& times, double fineness)
      : pane_(pane), times_(times), fineness_(fineness) {
    for (const Recording* run : {recording.ghost.get(), &recording}) {
      for (const PlotCurve& curve : pane.curves) {
        const Track* y = run != nullptr ? run->findTrack(curve.key) : nullptr;
        const Track* x = y != nullptr && pane.abscissa ? run->findTrack(pane.abscissa->key) : y;
        if (x != nullptr) {
          sources_.push_back({{x, pane.abscissa ? pane.abscissa->component : 0},
                              {y, curve.component},
                              curve.color,
                              run != &recording});
        }
      }
    }
  }

  void fill(PaneFigure& figure) {
    const auto pixels =
        Eigen::Vector2i(fineness_ * figure.frame.width(), fineness_ * figure.frame.height());
    Eigen::AlignedBox2d bounds;
    for (Source& source : sources_) {
      if (pane_.abscissa) {
        bounds.extend(boundsOfPath(source.x, source.y, times_));
        continue;
      }
      source.paths = {decimateOverTime(source.y, times_, pixels.x())};
      for (const Eigen::Vector2d& point : source.paths.front()) {
        bounds.extend(point);
      }
    }
    figure.y =
        axisOf(pane_.yZoom.value_or(padded(bounds.min().y(), bounds.max().y())), pane_.curves);
    figure.x = pane_.abscissa
                   ? axisOf(pane_.xZoom.value_or(padded(bounds.min().x(), bounds.max().x())),
                            {*pane_.abscissa})
                   : Axis{{times_.from, times_.to}};
    const Eigen::AlignedBox2d shown(Eigen::Vector2d(figure.x.range.low, figure.y.range.low),
                                    Eigen::Vector2d(figure.x.range.high, figure.y.range.high));
    for (Source& source : sources_) {
      if (pane_.abscissa) {
        source.paths = decimatePath(source.x, source.y, times_, shown, pixels);
      }
      PaneFigure::Line& line =
          figure.lines.emplace_back(PaneFigure::Line{{}, source.color, source.isGhost});
      for (const Polyline& path : source.paths) {
        QPolygonF& drawn = line.paths.emplace_back();
        for (const Eigen::Vector2d& point : path) {
          drawn.append(figure.pixelOf(point.x(), point.y()));
        }
      }
    }
  }

 private:
  struct Source {
    Signal x;
    Signal y;
    QColor color;
    bool isGhost = false;
    std::vector<Polyline> paths;
  };

  const Pane& pane_;
  TimeRange times_;
  double fineness_;
  std::vector<Source> sources_;
};

TimeRange timesOf(const Plots& plots, const Recording& recording) {
  TimeRange all = recording.span();
  if (recording.ghost) {
    all.to = std::max(all.to, recording.ghost->span().to);
  }
  return plots.timeZoom().value_or(all.length() > 0 ? all : TimeRange{all.from, all.from + 1});
}

}  // namespace

QPointF PaneFigure::pixelOf(double xValue, double yValue) const {
  const auto bounded = [](double pixel) {  // An axis whose length overflows gives NaN.
    return std::isnan(pixel) ? furthestPixel : std::clamp(pixel, -furthestPixel, furthestPixel);
  };
  return {bounded(frame.left() + frame.width() * (xValue - x.range.low) / x.range.length()),
          bounded(frame.bottom() - frame.height() * (yValue - y.range.low) / y.range.length())};
}

QPointF PaneFigure::valuesAt(const QPointF& pixel) const {
  return {x.range.low + x.range.length() * (pixel.x() - frame.left()) / frame.width(),
          y.range.low + y.range.length() * (frame.bottom() - pixel.y()) / frame.height()};
}

Figure layOut(const Plots& plots, const Recording& recording, const QSizeF& size, double fineness) {
  Figure figure{.times = timesOf(plots, recording)};
  const bool isCompact = size.height() < lowFigure && !recording.isStatic() &&
                         std::ranges::none_of(plots.panes(), [](const Pane& pane) {
                           return pane.abscissa.has_value();
                         });
  const double bottomMargin = isCompact ? marginWithoutTitle : marginWithTitle;
  const std::vector<QRectF> cells = cellsOf(plots.panes(), size, bottomMargin);
  for (std::size_t index = 0; index < cells.size(); ++index) {
    const Pane& pane = plots.panes()[index];
    PaneFigure& drawn = figure.panes.emplace_back();
    const bool isLowest = cells[index].bottom() > size.height() - bottomMargin - 1;
    const QRectF frame = cells[index].adjusted(leftMargin, topMargin, -rightMargin,
                                               isLowest ? 0 : -gapBelowUpperPane);
    drawn.frame = QRectF(frame.topLeft().toPoint(), frame.size().toSize().expandedTo({8, 8}));
    drawn.isOverTime = !pane.abscissa;
    drawn.hasTitleInMargin = isCompact;
    if (pane.abscissa) {
      drawn.xTitle = withUnitInBrackets(pane.abscissa->name, pane.abscissa->unit);
    } else if (isLowest) {
      drawn.xTitle = recording.isStatic() ? QObject::tr("Quasi-time [s]") : QObject::tr("Time [s]");
    }
    for (const PlotCurve& curve : pane.curves) {
      drawn.legend.push_back({curve.name, curve.color});
    }
    if (recording.ghost) {
      drawn.legend.push_back({QObject::tr("earlier run")});
    }
    PaneLayout(pane, recording, figure.times, fineness).fill(drawn);
  }
  return figure;
}

AxisRange padded(double low, double high) {
  if (!(low <= high)) {
    return {};
  }
  const double size = std::max(std::abs(low), std::abs(high));
  const double margin =
      high - low > 1e-9 * size ? 0.07 * (high - low) : (size > 0 ? 0.1 * size : 1);
  return {low - margin, high + margin};
}

double tickSpacing(double length, double count) {
  return roundNumberBelow(2.2 * length / std::max(count, 2.5));
}

}  // namespace pivotry
