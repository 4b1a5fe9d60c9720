#pragma once

#include <vector>

#include "engine/model/model.h"

// What belongs to what, for edits that take an item together with its parts.

namespace pivotry {

/// Who refers to whom, found in one pass. The model must outlive it.
class Relations {
 public:
  explicit Relations(const Model& model);

  const Model& model() const { return model_; }

  /// Those that refer to it directly, by parameters that apply.
  const std::vector<const Item*>& usersOf(ItemId id) const { return users_[id.index]; }

  /// Of a body: its node, its shapes, the markers on those, and its gravity. Of a shape: its
  /// markers. Of a joint, a spring or a load: its markers.
  std::vector<const Item*> partsOf(const Item& item) const;

 private:
  const Model& model_;
  std::vector<std::vector<const Item*>> users_;
};

inline bool isA(const Item& item, Category category) {
  return item.type->category == category;
}

/// A joint, a spring or a load.
bool actsThroughMarkers(const ItemType& type);

/// A marker that only serves other items: it is hidden, is never drawn, or stands for a mass.
bool isHelperMarker(const Item& item);

/// Whether it is a marker that was made for `user`, as its name tells: "spring on frame".
bool isMarkerOf(const Item& marker, const Item& user);

/// A load on all the mass of a body.
bool isGravity(const Model& model, const Item& item);

/// A body or a node that never moves.
bool isGround(const Item& item);

/// The body or node that a shape or a marker lies on in the end. Any other item is its own.
const Item& carrierOf(const Model& model, const Item& item);

std::vector<ItemId> shapesOf(const Model& model, const std::vector<ItemId>& bodies);

/// The bodies that move, and the joints, springs and loads.
std::vector<ItemId> mechanismOf(const Model& model);

}  // namespace pivotry
