#include "ui/viewport/marks.h"

#include <QPainter>
#include <algorithm>

#include "render/scene/scene.h"

namespace pivotry {

QColor axisColor(int axis, double opacity) {
  const Color& color = axisColors.at(axis);
  return QColor::fromRgbF(color.red, color.green, color.blue, static_cast<float>(opacity));
}

QColor guideColor() {
  return {162, 63, 240};
}

void paintGuide(QPainter& painter, const QPointF& from, const QPointF& to, const QColor& color) {
  painter.setPen(QPen(color, 1.3, Qt::DashLine));
  painter.drawLine(from, to);
}

void paintGrip(QPainter& painter, const QPointF& held, const QPointF& hand) {
  paintGuide(painter, held, hand, guideColor());
  painter.setPen(QPen(Qt::white, 1.5));
  painter.setBrush(guideColor());
  painter.drawEllipse(held, 4, 4);
}

void paintArrow(QPainter& painter, const QPointF& from, const QPointF& to, const QColor& color,
                double width) {
  const double length = QLineF(from, to).length();
  if (length < 1) {
    return;
  }
  const QPointF along = std::min(6 + 2.5 * width, length) / length * (to - from);
  const QPointF across = 0.4 * QPointF(-along.y(), along.x());
  painter.setPen(QPen(color, width, Qt::SolidLine, Qt::FlatCap));
  painter.drawLine(from, to - 0.9 * along);
  painter.setPen(Qt::NoPen);
  painter.setBrush(color);
  painter.drawPolygon(QPolygonF({to, to - along + across, to - along - across}));
}

void paintTag(QPainter& painter, const QPointF& point, const QString& text, const QColor& color) {
  constexpr double gap = 13;
  constexpr int roomForTools = 60;
  QFont font = painter.font();
  font.setPixelSize(12);
  painter.setFont(font);
  const QSizeF size(painter.fontMetrics().horizontalAdvance(text) + 12, 20);
  const bool fitsRight = point.x() + gap + size.width() < painter.window().width() - roomForTools;
  const QRectF pill({fitsRight ? point.x() + gap : point.x() - gap - size.width(),
                     std::max(2.0, point.y() - gap - size.height())},
                    size);
  painter.setPen(Qt::NoPen);
  painter.setBrush(color);
  painter.drawRoundedRect(pill, 5, 5);
  painter.setPen(Qt::white);
  painter.drawText(pill, Qt::AlignCenter, text);
}

}  // namespace pivotry
