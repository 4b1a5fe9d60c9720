#include "engine/items/joints/joint.h"

namespace pivotry::items {
namespace {

void compileRevolute2D(const ResolvedItem& item, SystemBuilder& builder) {
  Articulation joint(item, builder, {turnZ});
  Joints<CoincidentAlong<2>>::add(joint);

  const JointGlyph glyph(joint);
  glyph.addSolid(Solid::Kind::Cylinder, joint.markers.first, {0.9, 0.9, 0.9});
  glyph.addSolid(Solid::Kind::Cylinder, joint.markers.second, {0.34, 0.34, 1.2}, JointGlyph::steel);
  glyph.addDial(0.54);
}

}  // namespace

ItemType jointRevolute2D() {
  return jointType("JointRevolute2D", "Planar hinge",
                   "A hinge for planar bodies: the two points share the world's x and y.",
                   Feature::Position, compileRevolute2D, {turnZ}, {cyclicParameter()});
}

}  // namespace pivotry::items
