#include "engine/items/bodies/body.h"

namespace pivotry::items {
namespace {

void compileGround(const ResolvedItem& item, SystemBuilder& builder) {
  const Anchor anchor{groundNode, item.pose("referencePosition", "referenceRotation")};
  builder.addBody(item, bodyAt(anchor, item));
}

}  // namespace

ItemType ground() {
  const ParameterTable pose = {
      Parameter::vector("referencePosition", "m", {0, 0, 0}, "Its origin, in the world.")
          .labelled("Position"),
      Parameter::vector("referenceRotation", "rad", {0, 0, 0}, "How it is turned: R = Rx Ry Rz.")
          .labelled("Rotation")};
  const ParameterTable supports = {
      Parameter::flag("showSupports", false,
                      "Whether a small foot is drawn under each marker on it.")
          .affects(EditScope::Looks)};
  return {.name = "Ground",
          .label = "Ground",
          .category = Category::Body,
          .help = "A body that never moves.",
          .gives = {Feature::Position, Feature::Orientation},
          .parameters = pose + bodyLookParameters({0.62, 0.65, 0.7, 1}) + supports,
          .compile = compileGround};
}

}  // namespace pivotry::items
