#include "engine/items/joints/joint.h"

namespace pivotry::items {
namespace {

Freedoms cylindricalFreedoms() {
  return {travelZ, turnZ};
}

void compileCylindrical(const ResolvedItem& item, SystemBuilder& builder) {
  Articulation joint(item, builder, cylindricalFreedoms());
  Joints<PointOnPlane<AxisX>, PointOnPlane<AxisY>, ZNormalToX, ZNormalToY>::add(joint);

  // A sleeve with a key, on a round rod with a mark.
  const JointGlyph glyph(joint);
  const MarkerPair& markers = joint.markers;
  glyph.addSolid(Solid::Kind::Cylinder, markers.first, {0.36, 0.36, 4}, JointGlyph::steel);
  glyph.addSolid(Solid::Kind::Box, glyph.shifted(markers.first, {0.2, 0, 1.85}), {0.4, 0.11, 0.2},
                 JointGlyph::steel);
  glyph.addSolid(Solid::Kind::Cylinder, markers.second, {0.85, 0.85, 1.4});
  glyph.addSolid(Solid::Kind::Box, glyph.shifted(markers.second, {0.45, 0, 0}), {0.2, 0.12, 1.2},
                 -0.3F);
  glyph.addSpan(Span::Kind::Rod, markers, 0.1);
}

}  // namespace

ItemType jointCylindrical() {
  return jointType("JointCylindrical", "Cylindrical joint",
                   "The second frame slides along the z axis of the first, and turns about it.",
                   Feature::Orientation, compileCylindrical, cylindricalFreedoms());
}

}  // namespace pivotry::items
