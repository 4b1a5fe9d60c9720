#pragma once

#include <QColor>
#include <QPointF>
#include <QString>

class QPainter;

// What is painted over the view to guide the hand. No export has any of it.

namespace pivotry {

QColor axisColor(int axis, double opacity = 1);

/// Of guides and snaps.
QColor guideColor();

void paintGuide(QPainter& painter, const QPointF& from, const QPointF& to, const QColor& color);

/// A dot where a body is held, with a guide to the hand.
void paintGrip(QPainter& painter, const QPointF& held, const QPointF& hand);
void paintArrow(QPainter& painter, const QPointF& from, const QPointF& to, const QColor& color,
                double width);

/// A few words on a pill, beside a point and inside the picture.
void paintTag(QPainter& painter, const QPointF& point, const QString& text,
              const QColor& color = QColor(33, 41, 56, 220));

}  // namespace pivotry
