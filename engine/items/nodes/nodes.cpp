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
  builder.addNode(item, pointInSpace,
                  {{item.vector("referencePosition")}, item.vector("initialVelocity")});
}

void compileRigid(const ResolvedItem& item, SystemBuilder& builder) {
  builder.addNode(item, rigidInSpace,
                  {item.pose("referencePosition", "referenceRotation"),
                   item.vector("initialVelocity"), item.vector("initialAngularVelocity")});
}

void compileOneCoordinate(const ResolvedItem& item, SystemBuilder& builder) {
  builder.addNode(item, alongX,
                  {{item.number("referenceCoordinate") * Vec3::UnitX()},
                   item.number("initialVelocity") * Vec3::UnitX()});
}

ParameterTable planarStart() {
  return {Parameter::vector("referencePosition", "m", {0, 0}, "Where it starts, in the world.",
                            {"x", "y"})
              .labelled("Start position"),
          Parameter::vector("initialVelocity", "m/s", {0, 0},
                            "The velocity of its origin at the start, in world axes.", {"x", "y"})
              .labelled("Start velocity")};
}

void compilePlanarPoint(const ResolvedItem& item, SystemBuilder& builder) {
  builder.addNode(item, pointInPlane,
                  {{item.vector("referencePosition")}, item.vector("initialVelocity")});
}

void compilePlanarRigid(const ResolvedItem& item, SystemBuilder& builder) {
  const double angle = item.number("referenceRotation");
  builder.addNode(item, rigidInPlane,
                  {{item.vector("referencePosition"), rotationFromAngles({0, 0, angle})},
                   item.vector("initialVelocity"),
                   item.number("initialAngularVelocity") * Vec3::UnitZ()});
  builder.countTurnsOf(builder.site(item.id()).anchor.node, Mat3::Identity(), angle);
}

void compileGroundPoint(const ResolvedItem& item, SystemBuilder& builder) {
  builder.addMarker(item, {{groundNode, {item.vector("referencePosition")}}, item.id()});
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

ItemType nodePoint2D() {
  return {.name = "NodePoint2D",
          .label = "Planar point node",
          .category = Category::Node,
          .help = "A position in the world's x-y plane.",
          .gives = {Feature::Position, Feature::Coordinate},
          .parameters = planarStart(),
          .compile = compilePlanarPoint};
}

ItemType nodeRigidBody2D() {
  const ParameterTable turn = {
      Parameter::number("referenceRotation", "rad", 0, "Its angle about z at the start.")
          .labelled("Start rotation"),
      Parameter::number("initialAngularVelocity", "rad/s", 0, "The rate of that at the start.")
          .labelled("Start angular velocity")};
  return {.name = "NodeRigidBody2D",
          .label = "Planar rigid node",
          .category = Category::Node,
          .help = "A position in the world's x-y plane, and an angle that counts whole turns.",
          .gives = {Feature::Position, Feature::Orientation, Feature::Coordinate},
          .parameters = planarStart() + turn,
          .compile = compilePlanarRigid};
}

ItemType nodePointGround() {
  return {.name = "NodePointGround",
          .label = "Ground node",
          .category = Category::Node,
          .help = "A point that never moves. Coordinates are tied to the ground through it.",
          .gives = {Feature::Position, Feature::Orientation, Feature::Coordinate},
          .parameters = {Parameter::vector("referencePosition", "m", {0, 0, 0}, "In the world.")
                             .labelled("Position")},
          .compile = compileGroundPoint};
}

ItemType nodeData() {
  return {.name = "NodeData",
          .label = "Data node",
          .category = Category::Node,
          .help = "Holds numbers for a script. It takes no part in the motion.",
          .compile = [](const ResolvedItem& item, SystemBuilder& builder) {
            builder.addMarker(item, {{groundNode}, item.id()});
          }};
}

}  // namespace pivotry::items
