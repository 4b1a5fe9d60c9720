#include "ui/viewport/axes_control.h"

#include <QLineF>
#include <QPainter>

#include "ui/viewport/marks.h"

namespace pivotry {
namespace {

constexpr double endRadius = 11;

glm::dvec3 seenFromCamera(const View& view, const Vec3& direction) {
  return glm::dvec3(direction.x(), direction.y(), direction.z()) * view.camera.axes();
}

QPointF endOf(const View& view, const Vec3& direction) {
  const double half = view.axesSide() / 2.0;
  const double length = direction.sum() > 0 ? 1.15 : 0.8;
  const glm::dvec3 seen = length * half / axesHalfSide * seenFromCamera(view, direction);
  return QPointF(half + seen.x, view.height - half - seen.y) / view.scale;
}

}  // namespace

std::optional<Vec3> axisEndAt(const View& view, const QPointF& position) {
  std::optional<Vec3> found;
  for (int end = 0; end < 6 && view.settings.showAxes; ++end) {
    const Vec3 direction = (end < 3 ? 1 : -1) * Vec3::Unit(end % 3);
    if (QLineF(position, endOf(view, direction)).length() < endRadius &&
        (!found || seenFromCamera(view, direction).z > seenFromCamera(view, *found).z)) {
      found = direction;
    }
  }
  return found;
}

void paintAxisEnds(QPainter& painter, const View& view, const std::optional<Vec3>& hovered) {
  painter.setPen(Qt::NoPen);
  for (int axis = 0; axis < 3 && view.settings.showAxes; ++axis) {
    const Vec3 direction = -Vec3::Unit(axis);
    if (seenFromCamera(view, direction).z > -0.95) {
      painter.setBrush(axisColor(axis, 0.45));
      painter.drawEllipse(endOf(view, direction), 3.5, 3.5);
    }
  }
  if (hovered) {
    Eigen::Index axis = 0;
    hovered->cwiseAbs().maxCoeff(&axis);
    painter.setBrush(axisColor(static_cast<int>(axis), 0.25));
    painter.drawEllipse(endOf(view, *hovered), endRadius, endRadius);
  }
}

}  // namespace pivotry
