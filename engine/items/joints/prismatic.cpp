#include "engine/items/joints/joint.h"

namespace pivotry::items {
namespace {

void compilePrismatic(const ResolvedItem& item, SystemBuilder& builder) {
  Articulation joint(item, builder, {travelZ});
  Joints<PointOnPlane<AxisX>, PointOnPlane<AxisY>, ZNormalToX, ZNormalToY, XNormalToY>::add(joint);

  const JointGlyph glyph(joint);
  const JointGlyph::Rail rail = glyph.addStops(1.6);
  glyph.addSolid(Solid::Kind::Box, rail.middle, {0.34, 0.34, rail.length}, JointGlyph::steel);
  glyph.addSolid(Solid::Kind::Box, joint.markers.second, {0.8, 0.8, 1.6});
  glyph.addSpan(Span::Kind::Rod, joint.markers, 0.1);
}

}  // namespace

ItemType jointPrismatic() {
  return jointType("JointPrismatic", "Prismatic joint",
                   "A slider: the second frame moves along the z axis of the first.",
                   Feature::Orientation, compilePrismatic, {travelZ});
}

}  // namespace pivotry::items
