#include "engine/items/joints/joint.h"

namespace pivotry::items {
namespace {

void compileRevolute2D(const ResolvedItem& item, SystemBuilder& builder) {
  const MarkerPair markers(item, builder);
  Joints<CoincidentAlong<2>>::add(item, builder, markers);

  const Glyph glyph(item, builder);
  glyph.addSolid(Solid::Kind::Cylinder, markers.first, {0.9, 0.9, 0.9});
  glyph.addSolid(Solid::Kind::Cylinder, markers.second, {0.34, 0.34, 1.2}, -0.6F);
}

}  // namespace

ItemType jointRevolute2D() {
  return jointType("JointRevolute2D", "Planar hinge",
                   "A hinge for planar bodies: the two points share the world's x and y.",
                   Feature::Position, compileRevolute2D);
}

}  // namespace pivotry::items
