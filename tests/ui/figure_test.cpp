#include <QBuffer>
#include <QPainter>
#include <QRegularExpression>
#include <QSvgGenerator>

#include <gtest/gtest.h>

#include "ui/plots/figure_painter.h"

namespace pivotry::test {
namespace {

TEST(Figures, TheLongNumbersOfACloseZoomDoNotOverlap) {
  PaneFigure pane{.frame = {60, 20, 240, 100}, .xTitle = "time"};
  pane.x.range = {1234.5678, 1234.56785};
  pane.y.range = {0, 1};

  QBuffer svg;
  QSvgGenerator generator;
  generator.setOutputDevice(&svg);
  QPainter painter(&generator);
  paintFigure(painter, {{pane}});
  const QFontMetricsF metrics(painter.font());
  painter.end();

  int count = 0;
  double lastEnd = 0;
  const QRegularExpression number(R"re(<text[^>]* x="([\d.]+)"[^>]*>(1234[\d.]*)<)re");
  for (const QRegularExpressionMatch& match : number.globalMatch(QString(svg.data()))) {
    const double start = match.captured(1).toDouble();
    EXPECT_GT(start, lastEnd) << match.captured(2).toStdString();
    lastEnd = start + metrics.horizontalAdvance(match.captured(2));
    ++count;
  }
  EXPECT_GE(count, 2);
}

TEST(Figures, ValuesThatOverflowTheirAxisLieOutsideTheFrame) {
  PaneFigure pane{.frame = {60, 20, 240, 100}};
  pane.y.range = padded(-1e308, 1e308);
  EXPECT_GT(pane.pixelOf(0, 1e308).y(), pane.frame.bottom());
}

}  // namespace
}  // namespace pivotry::test
