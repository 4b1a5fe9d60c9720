#include "engine/items/joints/joint.h"

namespace pivotry::items {
namespace {

void compilePrismatic2D(const ResolvedItem& item, SystemBuilder& builder) {
  const MarkerPair markers(item, builder);
  if (item.flag("constrainRotation")) {
    Joints<PointOnPlane<AxisY>, PerpendicularAxes<AxisX, AxisY>>::add(item, builder, markers);
  } else {
    Joints<PointOnPlane<AxisY>>::add(item, builder, markers);
  }

  const Glyph glyph(item, builder);
  glyph.addSolid(Solid::Kind::Box, markers.first, {4, 0.34, 0.34}, -0.6F);
  glyph.addSolid(Solid::Kind::Box, markers.second, {1.6, 0.8, 0.8});
  glyph.addSpan(Span::Kind::Rod, markers, 0.1);
}

}  // namespace

ItemType jointPrismatic2D() {
  return jointType(
      "JointPrismatic2D", "Planar slider",
      "A slider for planar bodies: the second frame moves along the x axis of the first.",
      Feature::Orientation, compilePrismatic2D,
      {Parameter::flag("constrainRotation", true, "Otherwise it turns freely, as a pin in a slot.")
           .affects(EditScope::Topology)
           .labelled("Hold rotation")});
}

}  // namespace pivotry::items
