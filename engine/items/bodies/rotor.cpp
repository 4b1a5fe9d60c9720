#include "engine/items/bodies/body.h"
#include "engine/items/joints/joint.h"

namespace pivotry::items {
namespace {

// A disc with a mark on its rim, so that its turning shows.
std::vector<Solid> markedDisc(ItemId item, const BodyDescription& body, double size) {
  constexpr Color markColor{0.96F, 0.96F, 0.97F, 1};
  return {
      {Solid::Kind::Cylinder, body.anchor, size * Vec3(4, 4, 0.8), body.color, Layer::Bodies, item},
      {Solid::Kind::Box, body.anchor * Pose{size * Vec3(1.4, 0, 0)}, size * Vec3(1.25, 0.3, 0.86),
       markColor, Layer::Bodies, item}};
}

void compileRotor(const ResolvedItem& item, SystemBuilder& builder) {
  const Anchor anchor = anchorOnOwnNode(item, builder, "rotor");
  const Pose X_WF = item.pose("referencePosition", "referenceRotation");
  builder.makeRotor(anchor.node, X_WF);
  Joints<ZNormalToX, ZNormalToY>::add(item, builder,
                                      MarkerPair({groundNode, X_WF}, anchor, builder));

  BodyDescription body = bodyAt(anchor, item);
  body.mass_B.inertia = item.number("inertia") * Mat3::Identity();
  body.standIn = markedDisc(item.id(), body, builder.view().connectorSize);
  builder.addBody(item, body);
}

}  // namespace

ItemType rotor() {
  const ParameterTable mechanics = {
      Parameter::number("inertia", "kg*m^2", 0.01, "About its axis.").atLeast(0),
      Parameter::vector("referencePosition", "m", {0, 0, 0}, "Its origin, in the world.")
          .labelled("Position"),
      Parameter::vector("referenceRotation", "rad", {0, 0, 0},
                        "Its frame at the angle 0: R = Rx Ry Rz. It turns about that z axis.")
          .labelled("Rotation"),
      Parameter::reference("node", {Category::Node}, {Feature::Coordinate},
                           "The one-coordinate node that is its angle.")};
  return {.name = "Rotor",
          .label = "Rotor",
          .category = Category::Body,
          .help = "A body that can only turn about a fixed axis. Its angle counts whole turns.",
          .gives = {Feature::Position, Feature::Orientation},
          .parameters = mechanics + bodyLookParameters(),
          .compile = compileRotor,
          .alias = "RotationalMass1D"};
}

}  // namespace pivotry::items
