#include "engine/items/joints/joint.h"

namespace pivotry::items {
namespace {

using Welds = Joints<CoincidentPoints, PerpendicularAxes<AxisZ, AxisX>,
                     PerpendicularAxes<AxisZ, AxisY>, PerpendicularAxes<AxisX, AxisY>>;

void compileFixed(const ResolvedItem& item, SystemBuilder& builder) {
  const MarkerPair markers(item, builder);
  Welds::add(item, builder, markers);
  Glyph(item, builder).addSolid(Solid::Kind::Box, markers.first, Vec3::Constant(0.9));
}

}  // namespace

ItemType jointFixed() {
  return jointType("JointFixed", "Fixed joint", "A weld: the two frames stay together.",
                   Feature::Orientation, compileFixed);
}

}  // namespace pivotry::items
