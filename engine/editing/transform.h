#pragma once

#include <vector>

#include "engine/editing/handling.h"

namespace pivotry {

/// The move or the turn of a selection, from the pose on show.
///
/// Bodies alone take the mechanism along, as far as its joints allow. Anything else changes the
/// design: joints, springs and loads move on their bodies, and a link that ends in a moved joint is
/// laid anew between its ends, unless its length is a formula.
class Transform {
 public:
  Transform(SnapshotPointer shown, std::vector<ItemId> items);

  struct Outcome {
    Model model;
    bool hasArrived = true;  ///< Otherwise, call again.
  };

  /// The model after a rigid motion of the items. Throws InputError.
  Outcome apply(const Pose& motion);

  /// Otherwise it only moves loads, springs and sensors on their bodies, and a run may go on.
  bool changesStart() const { return changesStart_; }

  /// If only bodies are moved, what Handler::finalModel() gives.
  std::optional<Model> finalModel() const {
    return parts_.empty() && changesStart_ ? std::optional(handler_.finalModel()) : std::nullopt;
  }

 private:
  Model redesigned(const Pose& motion) const;

  SnapshotPointer shown_;
  std::vector<ItemId> items_;
  std::vector<int> nodes_;     // Of the selected bodies.
  std::vector<ItemId> parts_;  // The markers, shapes, sensors and grounds that move by themselves.
  bool changesStart_ = false;
  Handler handler_;
};

/// The point that the items turn about: their middle, or the first joint of a lone body. None if
/// they have no place.
std::optional<Vec3> pivotOf(const Snapshot& snapshot, const std::vector<ItemId>& items);

}  // namespace pivotry
