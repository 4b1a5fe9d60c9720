#include "engine/items/joints/joint.h"

namespace pivotry::items {
namespace {

using Hinges =
    Joints<CoincidentPoints, PerpendicularAxes<AxisZ, AxisX>, PerpendicularAxes<AxisZ, AxisY>>;

void compileRevolute(const ResolvedItem& item, SystemBuilder& builder) {
  const MarkerPair markers(item, builder);
  Hinges::add(item, builder, markers);

  const Glyph glyph(item, builder);
  glyph.addSolid(Solid::Kind::Cylinder, markers.first, {0.8, 0.8, 1.4});
  glyph.addSolid(Solid::Kind::Cylinder, markers.second, {0.34, 0.34, 1.75}, -0.6F);
}

}  // namespace

ItemType jointRevolute() {
  return jointType("JointRevolute", "Revolute joint",
                   "A hinge: the second frame turns about the z axis of the first.",
                   Feature::Orientation, compileRevolute);
}

}  // namespace pivotry::items
