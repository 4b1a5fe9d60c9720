#pragma once

#include <vector>

#include "engine/run/snapshot.h"

namespace pivotry {

/// A plane across one of the world's axes, with a grid on it.
struct WorkPlane {
  int normalAxis = 2;
  double offset = 0;
  double spacing = 1;

  bool operator==(const WorkPlane&) const = default;

  Vec3 normal() const { return Vec3::Unit(normalAxis); }

  /// Its own frame, whose z is the normal. Its x is the world's, where that lies in it.
  Mat3 axes() const { return rotationWithZAlong(normal()); }
};

struct Tint {
  ItemId item;
  Color color;  ///< Its alpha is how far the item's own colour goes towards it.

  bool operator==(const Tint&) const = default;
};

/// What the window shows beyond the model. No export has any of it.
struct Emphasis {
  std::vector<ItemId> selection;
  std::vector<Tint> tints;  ///< They are applied in order, and before the selection's.
  ItemId hovered;

  /// What a click would add: solids and spans, anchored to the ground.
  std::shared_ptr<const Appearance> ghosts;
  std::optional<WorkPlane> plane;
  SnapshotPointer standIn;  ///< If set, it is drawn in place of the solver's.
  bool isDark = false;
  double coveredAtRight = 0;  ///< The nominal pixels under the strip of tools, where no label goes.
};

}  // namespace pivotry
