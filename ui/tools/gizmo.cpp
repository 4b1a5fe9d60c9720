#include "ui/tools/gizmo.h"

#include <QPainter>
#include <numbers>

#include "ui/plain_text.h"
#include "ui/viewport/marks.h"

namespace pivotry {
namespace {

// In pixels.
constexpr double arrowStart = 14;
constexpr double arrowEnd = 88;
constexpr double ringRadius = 56;
constexpr double middleRadius = 6;
constexpr double reach = 7;

struct Stroke {
  GizmoHandle handle;
  QPolygonF line;
};

// An arrow that points at the eye is left out, and so is a ring that is seen edge-on.
std::vector<Stroke> strokesOf(const Projection& projection, const Vec3& pivot_W) {
  const auto seen = [&](const Vec3& offset) {
    const Vec3 p_W = pivot_W + projection.pixelSizeAt(pivot_W) * offset;
    return toQt(projection.pixelOf(p_W).value_or(Pixel::Zero()));
  };
  std::vector<Stroke> strokes;
  for (int axis = 0; axis < 3; ++axis) {
    constexpr int segments = 64;
    QPolygonF ring;
    for (int point = 0; point <= segments; ++point) {
      const double angle = 2 * std::numbers::pi * point / segments;
      ring << seen(ringRadius * (std::cos(angle) * Vec3::Unit((axis + 1) % 3) +
                                 std::sin(angle) * Vec3::Unit((axis + 2) % 3)));
    }
    if (std::abs(projection.toEye()[axis]) > 0.15) {
      strokes.push_back({{Motion::Turn, axis}, ring});
    }
  }
  for (int axis = 0; axis < 3; ++axis) {
    if (std::abs(projection.toEye()[axis]) < 0.97) {
      const Vec3 along = Vec3::Unit(axis);
      strokes.push_back(
          {{Motion::Shift, axis}, QPolygonF({seen(arrowStart * along), seen(arrowEnd * along)})});
    }
  }
  return strokes;
}

bool isNear(const QPolygonF& line, const QPointF& point) {
  for (qsizetype index = 1; index < line.size(); ++index) {
    const QPointF along = line[index] - line[index - 1];
    const double share =
        QPointF::dotProduct(point - line[index - 1], along) / QPointF::dotProduct(along, along);
    if (QLineF(point, line[index - 1] + std::clamp(share, 0.0, 1.0) * along).length() < reach) {
      return true;
    }
  }
  return false;
}

}  // namespace

std::optional<GizmoHandle> gizmoHandleAt(const Projection& projection, const Vec3& pivot_W,
                                         const Pixel& pixel) {
  const std::optional<Pixel> middle = projection.pixelOf(pivot_W);
  if (!middle) {
    return std::nullopt;
  }
  if ((*middle - pixel).norm() < middleRadius + reach / 2) {
    return GizmoHandle{};
  }
  std::optional<GizmoHandle> topmost;
  for (const Stroke& stroke : strokesOf(projection, pivot_W)) {
    topmost = isNear(stroke.line, toQt(pixel)) ? stroke.handle : topmost;
  }
  return topmost;
}

void paintGizmo(QPainter& painter, const Projection& projection, const Vec3& pivot_W,
                const std::optional<GizmoHandle>& hovered) {
  const std::optional<Pixel> middle = projection.pixelOf(pivot_W);
  if (!middle) {
    return;
  }
  for (const Stroke& stroke : strokesOf(projection, pivot_W)) {
    const double width = hovered == stroke.handle ? 4 : 2.2;
    const QColor color = axisColor(*stroke.handle.axis);
    if (stroke.handle.motion == Motion::Shift) {
      paintArrow(painter, stroke.line.front(), stroke.line.back(), color, width + 0.6);
    } else {
      painter.setPen(QPen(color, width));
      painter.drawPolyline(stroke.line);
    }
  }
  painter.setPen(QPen(QColor(59, 69, 87), hovered == GizmoHandle{} ? 3 : 1.5));
  painter.setBrush(Qt::white);
  painter.drawEllipse(toQt(*middle), middleRadius, middleRadius);
}

}  // namespace pivotry
