#include "engine/editing/body_mass.h"

#include "engine/editing/excerpt.h"
#include "engine/editing/relations.h"
#include "engine/items/registry.h"
#include "engine/system/compile.h"

namespace pivotry {

// The body is compiled by itself, since a system has only the sum of the bodies on a node.
MassProperties massOfShapes(const Model& model, ItemId body) {
  ModelEdit alone;
  alone.setParameters(model.parameters());
  const Item& original = model.at(body);
  std::vector<ItemId> newIds(model.idLimit());
  newIds[body.index] =
      alone.add(*original.type, original.name,
                {{"massFrom", "shapes"}, {"density", original.values.at("density")}});
  for (const ItemId id : shapesOf(model, {body})) {
    const Item& shape = model.at(id);
    alone.add(*shape.type, shape.name, valuesWithNewIds(shape, newIds));
  }
  alone.set(newIds[body.index], "node",
            alone.add(itemType("NodeRigidBody"), alone.freeName("node")));
  return compile(alone.result())->nodes.back().mass_N;
}

void keepMassAsValues(ModelEdit& edit, const Model& model, ItemId body) {
  if (model.at(body).values.at("massFrom") == Value("values")) {
    return;
  }
  const MassProperties mass = massOfShapes(model, body);
  const Mat3& inertia = mass.inertia;
  edit.set(body, "massFrom", "values");
  edit.set(body, "mass", mass.mass);
  edit.set(body, "centerOfMass", mass.centre);
  edit.set(body, "inertia", Vec3(inertia.diagonal()));
  edit.set(body, "inertiaProducts", Vec3(inertia(0, 1), inertia(0, 2), inertia(1, 2)));
}

}  // namespace pivotry
