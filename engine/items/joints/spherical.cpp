#include "engine/items/joints/joint.h"

namespace pivotry::items {
namespace {

void compileSpherical(const ResolvedItem& item, SystemBuilder& builder) {
  const MarkerPair markers(item, builder);
  Joints<CoincidentPoints>::add(item, builder, markers);

  const Glyph glyph(item, builder);
  glyph.addSolid(Solid::Kind::Cylinder, markers.first, {1.25, 1.25, 0.3}, -0.6F);
  glyph.addSolid(Solid::Kind::Sphere, markers.second, Vec3::Constant(1.1));
}

}  // namespace

ItemType jointSpherical() {
  return jointType("JointSpherical", "Spherical joint",
                   "A ball joint: the two points stay together, and every rotation is free.",
                   Feature::Position, compileSpherical);
}

}  // namespace pivotry::items
