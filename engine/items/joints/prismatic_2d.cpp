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

  const JointGlyph glyph(joint);
  const JointGlyph::Rail rail = glyph.addStops(1.6, rotationWithZAlong(Vec3::UnitX()));
  glyph.addSolid(Solid::Kind::Box, rail.middle, {0.34, 0.34, rail.length}, JointGlyph::steel);
  glyph.addSolid(Solid::Kind::Box, joint.markers.second, {1.6, 0.8, 0.8});
  glyph.addSpan(Span::Kind::Rod, joint.markers, 0.1);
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
