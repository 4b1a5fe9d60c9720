#include "engine/items/joints/joint.h"

namespace pivotry::items {
namespace {

Freedoms planarFreedoms() {
  return {travelX, travelY, turnZ};
}

void compilePlanar(const ResolvedItem& item, SystemBuilder& builder) {
  Articulation joint(item, builder, planarFreedoms());
  Joints<PointOnPlane<AxisZ>, ZNormalToX, ZNormalToY>::add(joint);

  // A puck with a hand, on a plate.
  const JointGlyph glyph(joint);
  const MarkerPair& markers = joint.markers;
  glyph.addSolid(Solid::Kind::Box, glyph.shifted(markers.first, {0, 0, -0.05}), {3, 3, 0.1},
                 JointGlyph::brightSteel);
  glyph.addAxis(1.2);
  glyph.addSolid(Solid::Kind::Cylinder, glyph.shifted(markers.second, {0, 0, 0.15}),
                 {1.3, 1.3, 0.3});
  glyph.addSolid(Solid::Kind::Box, glyph.shifted(markers.second, {0.35, 0, 0.3}), {0.7, 0.11, 0.1},
                 JointGlyph::steel);
  glyph.addSpan(Span::Kind::Rod, markers, 0.04);
}

}  // namespace

ItemType jointPlanar() {
  return jointType(
      "JointPlanar", "Planar joint",
      "The second frame slides in the xy plane of the first, and turns about its z axis.",
      Feature::Orientation, compilePlanar, planarFreedoms());
}

}  // namespace pivotry::items
