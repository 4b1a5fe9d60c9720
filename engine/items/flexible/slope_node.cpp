#include "engine/system/system_builder.h"

namespace pivotry::items {
namespace {

void compileSlopeNode(const ResolvedItem& item, SystemBuilder& builder) {
  if (item.vector("referenceSlope").isZero(0)) {
    item.fail("its slope is zero, but must point along the cable. Along x, that is (1, 0).");
  }
  builder.addNode(item, pointInPlane,
                  {{item.vector("referencePosition")}, item.vector("initialVelocity")});
  builder.makeDirection(
      builder.addInnerNode(item.id(), 1, pointInPlane,
                           {{item.vector("referenceSlope")}, item.vector("initialSlopeRate")}));
}

}  // namespace

ItemType nodePoint2DSlope1() {
  const auto planar = [](const char* name, const char* unit, Value value, const char* help) {
    return Parameter::vector(name, unit, std::move(value), help, {"x", "y"});
  };
  return {.name = "NodePoint2DSlope1",
          .label = "Planar slope node",
          .category = Category::Node,
          .help = "A position in the world's x-y plane, and the slope of a planar cable there.",
          .gives = {Feature::Position, Feature::Orientation, Feature::Coordinate},
          .parameters = {planar("referencePosition", "m", {0, 0}, "Where it starts, in the world.")
                             .labelled("Start position"),
                         planar("referenceSlope", "", {1, 0},
                                "The tangent at the start. Its length is 1 plus the strain.")
                             .labelled("Start slope"),
                         planar("initialVelocity", "m/s", {0, 0},
                                "The velocity of its origin at the start, in world axes.")
                             .labelled("Start velocity"),
                         planar("initialSlopeRate", "s^-1", {0, 0},
                                "The rate of its slope at the start.")
                             .labelled("Start rate of slope")},
          .compile = compileSlopeNode};
}

}  // namespace pivotry::items
