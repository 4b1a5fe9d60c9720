#include "engine/items/joints/joint.h"

namespace pivotry::items {
namespace {

void compileFixed(const ResolvedItem& item, SystemBuilder& builder) {
  const MarkerPair markers(item, builder);
  Joints<CoincidentPoints, ZNormalToX, ZNormalToY, XNormalToY>::add(item, builder, markers);
  JointGlyph(item, builder, markers).addSolid(Solid::Kind::Box, markers.first, Vec3::Constant(0.9));
}

}  // namespace

ItemType jointFixed() {
  return jointType("JointFixed", "Fixed joint", "A weld: the two frames stay together.",
                   Feature::Orientation, compileFixed);
}

}  // namespace pivotry::items
