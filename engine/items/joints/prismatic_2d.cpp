#include "engine/items/joints/joint.h"

namespace pivotry::items {
namespace {

void compilePrismatic2D(const ResolvedItem& item, SystemBuilder& builder) {
  Articulation joint(item, builder, {travelX});
  if (item.flag("constrainRotation")) {
    Joints<PointOnPlane<AxisY>, XNormalToY>::add(joint);
  } else {
    Joints<PointOnPlane<AxisY>>::add(joint);
  }

  JointGlyph(joint).addCarriage(rotationWithZAlong(Vec3::UnitX()));
}

}  // namespace

ItemType jointPrismatic2D() {
  return jointType(
      "JointPrismatic2D", "Planar slider",
      "A slider for planar bodies: the second frame moves along the x axis of the first.",
      Feature::Orientation, compilePrismatic2D, {travelX},
      {Parameter::flag("constrainRotation", true, "Otherwise it turns freely, as a pin in a slot.")
           .affects(EditScope::Topology)
           .labelled("Hold rotation")});
}

}  // namespace pivotry::items
