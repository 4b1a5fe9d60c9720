#pragma once

#include <string>

#include "engine/editing/spot.h"
#include "engine/model/model_edit.h"

// Joints, springs, loads and sensors at picked spots. Each gets hidden markers of its own. A spot
// in empty space lies on the ground, which is added if the model has none. All throw InputError.

namespace pivotry {

/// How a type that acts between two markers is placed. It follows from the type's table and
/// equations, so a new type needs nothing here.
struct PairPlacement {
  bool spans = false;        ///< Its markers lie apart. Otherwise they coincide.
  bool hasAxis = false;      ///< Its markers' rotations matter.
  bool slides = false;       ///< Its axis is a direction of travel.
  bool joinsShafts = false;  ///< Each of its frames lies along its own body.
  int axisInMarker = 2;
};

/// Whether it acts between two points or frames.
bool isPickedPair(const ItemType& type);
PairPlacement placementOf(const ItemType& type);

/// Whether it is a load that acts at a point or a frame.
bool isPointLoad(const ItemType& type);

/// The everyday word for a type, such as "hinge".
std::string everydayName(const ItemType& type);

ItemId attachPair(ModelEdit& edit, const ItemType& type, const Spot& parent, const Spot& child,
                  const Vec3& axis_W);

ItemId attachLoad(ModelEdit& edit, const ItemType& type, const Spot& spot);

/// The same for a type that has a `loadVector`.
ItemId attachLoad(ModelEdit& edit, const ItemType& type, const Spot& spot, const Vec3& value_W);

ItemId attachSensor(ModelEdit& edit, const Spot& spot);

/// Moves what `parameter` of an item names to the spot: a marker, or the body of a marker or a
/// sensor. A marker that other items use too stays, and the item gets a new one.
void reattach(ModelEdit& edit, ItemId item, const std::string& parameter, const Spot& picked,
              const Mat3& R_WM);

/// Has a joint with one coordinate keep a speed of one turn, or of `length`, in a second or two.
void addMotor(ModelEdit& edit, ItemId joint, double length);

}  // namespace pivotry
