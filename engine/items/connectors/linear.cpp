#include "engine/items/connectors/frame_spring.h"
#include "engine/items/connectors/spring.h"

namespace pivotry::items {
namespace {

const LawSpec& linearLaw() {
  static const LawSpec spec{1, "m", "N", 100};
  return spec;
}

void compileLinear(const ResolvedItem& item, SystemBuilder& builder) {
  const Vec3 axis = item.vector("axis");
  if (axis.isZero(0)) {
    item.fail("its axis is zero, and so has no direction. Give it one, such as [1, 0, 0].");
  }
  MarkerPair markers(item, builder);
  markers.first = markers.first * Pose{Vec3::Zero(), rotationWithZAlong(axis)};
  addFrameSpring(item, builder, markers, {},
                 lawOnAxis(2, item.number("offset"), SpringLaw(item, builder, linearLaw())));

  const Glyph glyph(item, builder);
  glyph.addSolid(Solid::Kind::Cylinder, markers.first, {1.2, 1.2, 0.2});
  glyph.addSpan(Span::Kind::Coil, markers, 0.5);
}

}  // namespace

ItemType linearSpringDamper() {
  const ParameterTable own = {
      Parameter::vector("axis", "", {1, 0, 0},
                        "Its direction in the first frame. Its length does not matter."),
      Parameter::number("offset", "m", 0,
                        "The travel along the axis at which it is not deflected.")};
  return springType("LinearSpringDamper", "Linear spring-damper",
                    "A spring and a damper along one axis of the first frame, as in a slider. It "
                    "pushes on each marker, and adds no torque if they leave that line.",
                    Feature::Orientation, compileLinear, own + linearLaw().parameters());
}

}  // namespace pivotry::items
