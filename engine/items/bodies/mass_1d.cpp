#include "engine/items/bodies/body.h"

namespace pivotry::items {
namespace {

void compileMass1D(const ResolvedItem& item, SystemBuilder& builder) {
  const Anchor anchor = anchorOnNode(item, builder, alongX, "Node1D");
  builder.addBody(item, {.anchor = anchor, .mass_B = {item.number("mass")}, .isShown = false});
}

}  // namespace

ItemType mass1D() {
  return {.name = "Mass1D",
          .label = "One-coordinate mass",
          .category = Category::Body,
          .help = "The inertia of one coordinate. It has no place in space, and is not drawn.",
          .parameters = {Parameter::number("mass", "", 1,
                                           "In kg for a length, and kg*m^2 for an angle.")
                             .atLeast(0),
                         Parameter::reference("node", {Category::Node}, {Feature::Coordinate},
                                              "A one-coordinate node.")},
          .compile = compileMass1D};
}

}  // namespace pivotry::items
