#include "engine/items/joints/joint.h"

namespace pivotry::items {
namespace {

using Sliders = Joints<PointOnPlane<AxisX>, PointOnPlane<AxisY>, PerpendicularAxes<AxisZ, AxisX>,
                       PerpendicularAxes<AxisZ, AxisY>, PerpendicularAxes<AxisX, AxisY>>;

void compilePrismatic(const ResolvedItem& item, SystemBuilder& builder) {
  const MarkerPair markers(item, builder);
  Sliders::add(item, builder, markers);

  const Glyph glyph(item, builder);
  glyph.addSolid(Solid::Kind::Box, markers.first, {0.34, 0.34, 4}, -0.6F);
  glyph.addSolid(Solid::Kind::Box, markers.second, {0.8, 0.8, 1.6});
  glyph.addSpan(Span::Kind::Rod, markers, 0.1);
}

}  // namespace

ItemType jointPrismatic() {
  return jointType("JointPrismatic", "Prismatic joint",
                   "A slider: the second frame moves along the z axis of the first.",
                   Feature::Orientation, compilePrismatic);
}

}  // namespace pivotry::items
