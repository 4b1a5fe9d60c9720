#pragma once

#include <QColor>

#include "ui/plots/figure.h"

class QPainter;
class QPixmap;
class QWidget;

namespace pivotry {

struct PlotInks {
  QColor text{0x212938};
  QColor faint{0x687386};
  QColor line{0xdde2ea};
  QColor paper{Qt::white};
};

/// For the screen, PNG and SVG alike. It paints no background, and any thread may call it.
void paintFigure(QPainter& painter, const Figure& figure, const PlotInks& inks = {});

/// Of the widget's size, in the theme's colours.
QPixmap pictureOf(const Figure& figure, const QWidget& widget);

}  // namespace pivotry
