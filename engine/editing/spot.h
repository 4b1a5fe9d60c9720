#pragma once

#include <optional>

#include "engine/core/geometry.h"
#include "engine/model/value.h"

namespace pivotry {

struct Anchor;
struct Snapshot;
struct Solid;
struct System;

/// A place that the user has picked, with what it lies on.
struct Spot {
  enum class Kind { Plane, Grid, Surface, Axis, Centre, End, Face, Edge, Corner, Marker, Joint };

  Kind kind = Kind::Plane;
  Vec3 p_W = Vec3::Zero();
  std::optional<Vec3> axis_W;  ///< A face's normal, or the axis of something round or of a joint.

  ItemId body;  ///< None in empty space.
  Pose X_WB;    ///< On a beam, the frame in which this section has its (s, y, z) as coordinates.

  /// If set, the spot keeps its place on this shape when that is resized.
  ItemId shape;
  Pose X_WS;
  Vec3 halfSize_S = Vec3::Ones();

  /// Whether it is a point that stands out, as against any point of a line, a face or the plane.
  bool isLandmark() const { return kind >= Kind::Centre; }

  /// Another point of the same body.
  Spot movedTo(const Vec3& other_W) const;
};

Spot spotOnBody(const Snapshot& snapshot, ItemId body, const Vec3& p_W, Spot::Kind kind);
Spot spotOnSolid(const Snapshot& snapshot, const Solid& solid, const Vec3& p_W, Spot::Kind kind);

/// The frame in which a body has the point `p_BP`. On a beam, it goes with the nearest knot.
Anchor frameNear(const System& system, ItemId body, const Vec3& p_BP);

/// "end", "face" and so on.
const char* nameOf(Spot::Kind kind);

}  // namespace pivotry
