#include "engine/items/joints/joint.h"

namespace pivotry::items {
namespace {

void compileRevolute(const ResolvedItem& item, SystemBuilder& builder) {
  Articulation joint(item, builder, {turnZ});
  Joints<CoincidentPoints, ZNormalToX, ZNormalToY>::add(joint);

  const JointGlyph glyph(joint);
  glyph.addSolid(Solid::Kind::Cylinder, joint.markers.first, {0.8, 0.8, 1.4});
  glyph.addSolid(Solid::Kind::Cylinder, joint.markers.second, {0.34, 0.34, 1.75},
                 JointGlyph::steel);
  glyph.addDial(0.8);
}

}  // namespace

ItemType jointRevolute() {
  return jointType("JointRevolute", "Revolute joint",
                   "A hinge: the second frame turns about the z axis of the first.",
                   Feature::Orientation, compileRevolute, {turnZ}, {cyclicParameter()});
}

}  // namespace pivotry::items
