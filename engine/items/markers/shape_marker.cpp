#include "engine/core/text.h"
#include "engine/items/markers/marker.h"
#include "engine/items/shapes/shape.h"

namespace pivotry::items {
namespace {

void compileShapeMarker(const ResolvedItem& item, SystemBuilder& builder) {
  const ItemId shape = item.reference("shape");
  const auto boxes = builder.shared<ShapeBoxes>();
  const auto found = boxes->find(shape.index);
  if (found == boxes->end()) {
    item.fail("its shape " + quote(builder.system().nameOf(shape)) +
              " has no ends or faces. Use a box, a sphere, a cylinder or a capsule, or a "
              "MarkerBodyRigid.");
  }
  const ShapeBox& box = found->second;
  if (const Item& body = builder.model().at(box.body); !body.type->has(Feature::Orientation)) {
    item.fail("its shape lies on " + quote(body.name) +
              ", which has no orientation. Use a rigid body, or a MarkerBodyPosition.");
  }
  const Pose X_SP{item.vector("place").cwiseProduct(box.halfSize)};
  addFrameMarker(item, builder, box.body,
                 box.X_BS * X_SP * item.pose("localPosition", "localRotation"));
}

}  // namespace

ItemType markerShape() {
  return {.name = "MarkerShape",
          .label = "Shape marker",
          .category = Category::Marker,
          .help = "A frame that keeps its place on a shape when that is moved or resized.",
          .gives = {Feature::Position, Feature::Orientation},
          .parameters = {Parameter::reference("shape", {Category::Shape}, {},
                                              "The box, sphere, cylinder or capsule it lies on."),
                         Parameter::vector("place", "", {0, 0, 0},
                                           "Along each axis of the shape: 0 at its centre, and -1 "
                                           "or 1 at a face, or at the centre of a capsule's end."),
                         Parameter::vector("localPosition", "m", {0, 0, 0},
                                           "How far it lies from there, in the shape's axes.")
                             .labelled("Offset"),
                         markerRotationParameter(), showParameter()},
          .compile = compileShapeMarker};
}

}  // namespace pivotry::items
