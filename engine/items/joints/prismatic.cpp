#include "engine/items/joints/joint.h"

namespace pivotry::items {
namespace {

void compilePrismatic(const ResolvedItem& item, SystemBuilder& builder) {
  Articulation joint(item, builder, {travelZ});
  Joints<PointOnPlane<AxisX>, PointOnPlane<AxisY>, ZNormalToX, ZNormalToY, XNormalToY>::add(joint);

  JointGlyph(joint).addCarriage();
}

}  // namespace

ItemType jointPrismatic() {
  return jointType("JointPrismatic", "Prismatic joint",
                   "A slider: the second frame moves along the z axis of the first.",
                   Feature::Orientation, compilePrismatic, {travelZ});
}

}  // namespace pivotry::items
