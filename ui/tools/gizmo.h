#pragma once

#include <optional>

#include "ui/tools/gesture.h"

// Three arrows and three rings about a point, of a fixed size in the picture.

namespace pivotry {

struct GizmoHandle {
  Motion motion = Motion::Shift;
  std::optional<int> axis;  ///< None for the middle, which moves in the working plane.

  bool operator==(const GizmoHandle&) const = default;
};

std::optional<GizmoHandle> gizmoHandleAt(const Projection& projection, const Vec3& pivot_W,
                                         const Pixel& pixel);

void paintGizmo(QPainter& painter, const Projection& projection, const Vec3& pivot_W,
                const std::optional<GizmoHandle>& hovered);

}  // namespace pivotry
