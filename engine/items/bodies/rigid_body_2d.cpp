#include "engine/items/bodies/body.h"

namespace pivotry::items {
namespace {

void compileRigidBody2D(const ResolvedItem& item, SystemBuilder& builder) {
  BodyDescription body = bodyAt(anchorOnNode(item, builder, rigidInPlane, "NodeRigidBody2D"), item);
  // The other two moments play no part. These make it a flat plate.
  const Vec3 moments = item.number("inertia") * Vec3(0.5, 0.5, 1);
  body.mass_B = {item.number("mass"), item.vector("centerOfMass"), moments.asDiagonal()};
  builder.addBody(item, body);
}

}  // namespace

ItemType rigidBody2D() {
  const ParameterTable mechanics = {
      massParameter(),
      Parameter::vector("centerOfMass", "m", {0, 0}, "In the body's frame.", {"x", "y"})
          .labelled("Centre of mass"),
      Parameter::number("inertia", "kg*m^2", 0.01, "About z, through the centre of mass.")
          .atLeast(0),
      Parameter::reference("node", {Category::Node}, {Feature::Orientation},
                           "The planar rigid node that is the body's frame.")};
  return {.name = "RigidBody2D",
          .label = "Planar rigid body",
          .category = Category::Body,
          .help = "A body that keeps its shape, and moves in the world's x-y plane.",
          .gives = {Feature::Position, Feature::Orientation, Feature::Mass},
          .parameters = mechanics + bodyLookParameters(),
          .compile = compileRigidBody2D};
}

}  // namespace pivotry::items
