#pragma once

#include <QPolygonF>
#include <QRectF>
#include <vector>

#include "ui/plots/plots.h"

namespace pivotry {

struct Axis {
  AxisRange range;
  double unitInSi = 1;  ///< Of its numbers.
  QString unit;         ///< Empty if its curves have several.

  /// Then its range and its values are the powers of ten of its numbers.
  bool isLogarithmic = false;
};

/// A pane, laid out and with its curves in pixels.
struct PaneFigure {
  struct Line {
    std::vector<QPolygonF> paths;
    QColor color;
    bool isGhost = false;
    QPolygonF dots;
  };

  struct Entry {
    QString name;
    QColor color;
  };

  QRectF frame;
  QString title;  ///< Above the legend. Most have none.
  Axis x;
  Axis y;
  QString xTitle;                 ///< Empty if the pane below has it.
  bool hasTitleInMargin = false;  ///< Beside the numbers and not below them, to save height.
  bool isOverTime = true;
  std::vector<Line> lines;
  std::vector<Entry> legend;

  /// Between SI values and pixels.
  QPointF pixelOf(double xValue, double yValue) const;
  QPointF valuesAt(const QPointF& pixel) const;
};

/// All that is needed to paint the plots. It refers to nothing else.
struct Figure {
  std::vector<PaneFigure> panes;
  TimeRange times;
};

/// `fineness` is the number of the device's pixels in one of the size's.
Figure layOut(const Plots& plots, const Recording& recording, const QSizeF& size,
              double fineness = 1);

/// With a margin. A constant, or one with only round-off on it, is drawn level and not magnified.
AxisRange padded(double low, double high);

/// A distance between ticks, of 1, 2 or 5 times a power of ten, that gives no more than about so
/// many.
double tickSpacing(double length, double count);

}  // namespace pivotry
