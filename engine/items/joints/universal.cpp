#include <numbers>

#include "engine/items/joints/joint.h"

namespace pivotry::items {
namespace {

Freedoms universalFreedoms() {
  return {turnX, turnY};
}

// A pin along `axis`, and the fork that holds it from the side `towards` of z.
void drawYoke(const JointGlyph& glyph, const Anchor& frame, int axis, double towards, float shade) {
  const Anchor yoke =
      frame * Pose{Vec3::Zero(), rotationFromAngles({0, 0, axis * std::numbers::pi / 2})};
  glyph.addSolid(Solid::Kind::Cylinder,
                 yoke * Pose{Vec3::Zero(), rotationWithZAlong(Vec3::UnitX())}, {0.26, 0.26, 1.7},
                 JointGlyph::steel);
  for (const double side : {-0.68, 0.68}) {
    glyph.addSolid(Solid::Kind::Box, glyph.shifted(yoke, {side, 0, 0.4 * towards}),
                   {0.18, 0.46, 1.3}, shade);
  }
  glyph.addSolid(Solid::Kind::Box, glyph.shifted(yoke, {0, 0, 1.05 * towards}), {1.54, 0.46, 0.2},
                 shade);
}

void compileUniversal(const ResolvedItem& item, SystemBuilder& builder) {
  Articulation joint(item, builder, universalFreedoms());
  Joints<CoincidentPoints, XNormalToY>::add(joint);

  const JointGlyph glyph(joint);
  drawYoke(glyph, joint.markers.first, AxisX, -1, -0.2F);
  drawYoke(glyph, joint.markers.second, AxisY, 1, 0);
}

}  // namespace

ItemType jointUniversal() {
  return jointType("JointUniversal", "Universal joint",
                   "A Cardan joint between two shafts, which lie along the z axes. Its cross turns "
                   "about the x axis of the first frame, and about the y axis of the second.",
                   Feature::Orientation, compileUniversal, universalFreedoms());
}

}  // namespace pivotry::items
