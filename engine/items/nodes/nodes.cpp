#include "engine/system/system_builder.h"

namespace pivotry::items {
namespace {

Parameter startPosition() {
  return Parameter::vector("referencePosition", "m", {0, 0, 0}, "Where it starts, in the world.")
      .labelled("Start position");
}

Parameter startVelocity() {
  return Parameter::vector("initialVelocity", "m/s", {0, 0, 0},
                           "The velocity of its origin at the start, in world axes.")
      .labelled("Start velocity");
}

void compilePoint(const ResolvedItem& item, SystemBuilder& builder) {
  builder.addNode(item, 3, {{item.vector("referencePosition")}, item.vector("initialVelocity")});
}

void compileRigid(const ResolvedItem& item, SystemBuilder& builder) {
  builder.addNode(item, 6,
                  {item.pose("referencePosition", "referenceRotation"),
                   item.vector("initialVelocity"), item.vector("initialAngularVelocity")});
}

void compileOneCoordinate(const ResolvedItem& item, SystemBuilder& builder) {
  builder.addNode(item, 1,
                  {{item.number("referenceCoordinate") * Vec3::UnitX()},
                   item.number("initialVelocity") * Vec3::UnitX()});
}

}  // namespace

ItemType nodePoint() {
  return {.name = "NodePoint",
          .label = "Point node",
          .category = Category::Node,
          .help = "A position, with no orientation.",
          .gives = {Feature::Position, Feature::Coordinate},
          .parameters = {startPosition(), startVelocity()},
          .compile = compilePoint};
}

ItemType nodeRigidBody() {
  return {.name = "NodeRigidBody",
          .label = "Rigid node",
          .category = Category::Node,
          .help = "A position and an orientation. It has no singular pose.",
          .gives = {Feature::Position, Feature::Orientation, Feature::Coordinate},
          .parameters = {startPosition(),
                         Parameter::vector("referenceRotation", "rad", {0, 0, 0},
                                           "How it is turned at the start: R = Rx Ry Rz.")
                             .labelled("Start rotation"),
                         startVelocity(),
                         Parameter::vector("initialAngularVelocity", "rad/s", {0, 0, 0},
                                           "Its angular velocity at the start, in world axes.")
                             .labelled("Start angular velocity")},
          .compile = compileRigid};
}

ItemType node1D() {
  return {.name = "Node1D",
          .label = "One-coordinate node",
          .category = Category::Node,
          .help = "One coordinate, which may stand for a length or an angle.",
          .gives = {Feature::Coordinate},
          .parameters = {Parameter::number("referenceCoordinate", "", 0, "Its value at the start.")
                             .labelled("Start value"),
                         Parameter::number("initialVelocity", "", 0, "Its rate at the start.")
                             .labelled("Start rate")},
          .compile = compileOneCoordinate};
}

}  // namespace pivotry::items
