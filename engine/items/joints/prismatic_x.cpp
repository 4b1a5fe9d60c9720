#include "engine/items/joints/joint.h"

namespace pivotry::items {
namespace {

void compilePrismaticX(const ResolvedItem& item, SystemBuilder& builder) {
  Articulation joint(item, builder, {travelX});
  Joints<PointOnPlane<AxisY>, PointOnPlane<AxisZ>, ZNormalToX, ZNormalToY, XNormalToY>::add(joint);
  JointGlyph(joint).addCarriage(rotationWithZAlong(Vec3::UnitX()));
}

}  // namespace

ItemType jointPrismaticX() {
  return jointType("JointPrismaticX", "Prismatic joint along x",
                   "A slider: the second frame moves along the x axis of the first.",
                   Feature::Orientation, compilePrismaticX, {travelX});
}

}  // namespace pivotry::items
