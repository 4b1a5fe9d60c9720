#pragma once

#include <QPointF>
#include <optional>

#include "render/view.h"

class QPainter;

// The world's axes in the corner of the view, as buttons. Positions are the widget's.

namespace pivotry {

/// The direction whose end lies there. Of two, it is the one nearer to the eye.
std::optional<Vec3> axisEndAt(const View& view, const QPointF& position);

/// Dots at the negative ends, and a ring round the end that is hovered.
void paintAxisEnds(QPainter& painter, const View& view, const std::optional<Vec3>& hovered);

}  // namespace pivotry
