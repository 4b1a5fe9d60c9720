#include "engine/items/bodies/body.h"

namespace pivotry::items {
namespace {

void compileMassPoint(const ResolvedItem& item, SystemBuilder& builder) {
  BodyDescription body = bodyAt(builder.site(item.reference("node")).anchor, item);
  body.mass_B.mass = item.number("mass");
  builder.addBody(item, body);
}

}  // namespace

ItemType massPoint() {
  const ParameterTable mechanics = {
      massParameter(), Parameter::reference("node", {Category::Node}, {Feature::Position},
                                            "The node that it is at.")};
  return {.name = "MassPoint",
          .label = "Point mass",
          .category = Category::Body,
          .help = "A mass with no extent and no orientation. On a planar node it is planar.",
          .gives = {Feature::Position, Feature::Mass},
          .parameters = mechanics + bodyLookParameters(),
          .compile = compileMassPoint,
          .alias = "MassPoint2D"};
}

}  // namespace pivotry::items
