#include "engine/items/joints/joint.h"

namespace pivotry::items {
namespace {

Freedoms sphericalFreedoms() {
  return {turnX, turnY, turnZ};
}

void compileSpherical(const ResolvedItem& item, SystemBuilder& builder) {
  Articulation joint(item, builder, sphericalFreedoms());
  Joints<CoincidentPoints>::add(joint);

  // A ball with a stud on its z axis, in a ring.
  const JointGlyph glyph(joint);
  glyph.addSolid(Solid::Kind::Cylinder, joint.markers.first, {1.25, 1.25, 0.3}, JointGlyph::steel);
  glyph.addSolid(Solid::Kind::Sphere, joint.markers.second, Vec3::Constant(1.1));
  glyph.addSolid(Solid::Kind::Box, glyph.shifted(joint.markers.second, {0, 0, 0.6}),
                 {0.16, 0.16, 0.5}, -0.3F);
}

}  // namespace

ItemType jointSpherical() {
  return jointType("JointSpherical", "Spherical joint",
                   "A ball joint. Its rotation is shown and typed as angles with R = Rx Ry Rz, but "
                   "is not held as such, so it never locks.",
                   Feature::Position, compileSpherical, sphericalFreedoms());
}

}  // namespace pivotry::items
