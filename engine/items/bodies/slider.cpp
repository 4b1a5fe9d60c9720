#include "engine/items/bodies/body.h"
#include "engine/items/joints/joint.h"

namespace pivotry::items {
namespace {

void compileSlider(const ResolvedItem& item, SystemBuilder& builder) {
  const Anchor anchor = anchorOnOwnNode(item, builder, "slider");
  const Pose X_WF = item.pose("referencePosition", "referenceRotation");
  builder.makeSlider(anchor.node, X_WF);
  Joints<PointOnPlane<AxisY>, PointOnPlane<AxisZ>, ZNormalToX, ZNormalToY, XNormalToY>::add(
      item, builder, MarkerPair({groundNode, X_WF}, anchor, builder));

  BodyDescription body = bodyAt(anchor, item);
  body.mass_B.mass = item.number("mass");
  const Vec3 size = builder.view().connectorSize * Vec3(2.4, 1.4, 1.4);
  body.standIn = {{Solid::Kind::Box, anchor, size, body.color, Layer::Bodies, item.id()}};
  builder.addBody(item, body);
}

}  // namespace

ItemType slider() {
  const ParameterTable mechanics = {
      massParameter(),
      Parameter::vector("referencePosition", "m", {0, 0, 0}, "Its origin at the travel 0.")
          .labelled("Position"),
      Parameter::vector("referenceRotation", "rad", {0, 0, 0},
                        "How it is turned: R = Rx Ry Rz. It moves along that x axis.")
          .labelled("Rotation"),
      Parameter::reference("node", {Category::Node}, {Feature::Coordinate},
                           "The one-coordinate node that is its travel.")};
  return {.name = "Slider",
          .label = "Slider",
          .category = Category::Body,
          .help = "A body that can only move along a fixed line.",
          .gives = {Feature::Position, Feature::Orientation, Feature::Mass},
          .parameters = mechanics + bodyLookParameters(),
          .compile = compileSlider};
}

}  // namespace pivotry::items
