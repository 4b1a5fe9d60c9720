#include "engine/items/shortcuts.h"

#include <algorithm>
#include <functional>
#include <iterator>
#include <set>

#include "engine/items/registry.h"
#include "engine/model/resolved_item.h"
#include "engine/system/compile.h"
#include "engine/system/strand.h"

namespace pivotry {
namespace {

ItemId createBody(ModelEdit& edit, std::string_view nodeType, std::string_view bodyType,
                  const std::string& name, const BodySetup& setup) {
  const ItemId body = edit.add(itemType(bodyType), name, setup.body);
  edit.set(body, "node", edit.add(itemType(nodeType), edit.freeName(name + " node"), setup.node));
  if (!setup.gravity.isZero(0)) {
    createGravity(edit, body, setup.gravity);
  }
  return body;
}

Pose startPoseOf(const ModelEdit& edit, ItemId body) {
  const Item& bodyItem = edit.item(body);
  const Item& placed = bodyItem.values.find("referencePosition")
                           ? bodyItem
                           : edit.item(bodyItem.values.at("node").as<ItemId>());
  const ResolvedItem resolved(placed, resolveParameters(edit.parameters()));
  if (placed.type == &itemType("NodeRigidBody2D")) {
    return {resolved.vector("referencePosition"),
            rotationFromAngles({0, 0, resolved.number("referenceRotation")})};
  }
  if (placed.type == &itemType("Rotor")) {
    const ResolvedItem node(edit.item(resolved.reference("node")),
                            resolveParameters(edit.parameters()));
    return resolved.pose("referencePosition", "referenceRotation") *
           Pose{Vec3::Zero(), rotationFromAngles({0, 0, node.number("referenceCoordinate")})};
  }
  if (placed.type->has(Feature::Orientation)) {
    return resolved.pose("referencePosition", "referenceRotation");
  }
  return {resolved.vector("referencePosition")};
}

// A flexible body has another frame for each section. It is compiled alone, since the rest of the
// model may not be whole yet.
Pose startFrameNear(const ModelEdit& edit, ItemId body, const Vec3& p_W) {
  if (!edit.item(body).type->has(Feature::Sections)) {
    return startPoseOf(edit, body);
  }
  ModelEdit alone;
  alone.setParameters(edit.parameters());
  const std::function<ItemId(ItemId)> copy = [&](ItemId id) {
    const Item& item = edit.item(id);
    Assignments values;
    for (const Record::Entry& entry : item.values.given()) {
      ItemIds copies;
      std::ranges::transform(entry.value.references(), std::back_inserter(copies), copy);
      const Value references = entry.value.is<ItemId>() ? Value(copies.front()) : Value(copies);
      values.emplace_back(item.values.table()[entry.row].name,
                          copies.empty() ? entry.value : references);
    }
    return alone.add(*item.type, alone.freeName(item.name), values);
  };
  copy(body);
  const SystemPointer system = compile(alone.result());
  const std::vector<Pose> X_WN = system->posesIn(system->start);
  const Strand& strand = *system->strands.front();
  return strand.frameAt(strand.stationNear(p_W, X_WN), X_WN);
}

// A body without orientation always gets a point marker. If the item needs more, the error then
// names the item and the body, and not only a marker that the user never made.
ItemId markerFor(ModelEdit& edit, const std::string& name, ItemId body, const Pose& X_BM,
                 bool wantsFrame) {
  const ItemType& type = *edit.item(body).type;
  if (type.category == Category::Marker) {
    return body;
  }
  Assignments values = {{"body", body}, {"localPosition", X_BM.position}};
  if (!wantsFrame || !type.has(Feature::Orientation)) {
    return edit.add(itemType("MarkerBodyPosition"), edit.freeName(name), values);
  }
  values.emplace_back("localRotation", anglesFromRotation(X_BM.rotation));
  return edit.add(itemType("MarkerBodyRigid"), edit.freeName(name), values);
}

bool needsFrames(const Item& item) {
  const std::vector<Feature>& needs = item.values.table()[item.values.rowOf("marker0")].needs;
  return std::count(needs.begin(), needs.end(), Feature::Orientation) > 0;
}

ItemId createLoad(ModelEdit& edit, std::string_view type, const std::string& name,
                  const BodyPoint& place, const Assignments& values, bool alwaysNeedsFrame) {
  const ItemId load = edit.add(itemType(type), name, values);
  const bool wantsFrame = alwaysNeedsFrame || edit.item(load).values.at("bodyFixed").as<bool>();
  edit.set(load, "marker",
           markerFor(edit, name + " marker", place.body, {place.localPosition}, wantsFrame));
  return load;
}

}  // namespace

ItemId createMassPoint(ModelEdit& edit, const std::string& name, const BodySetup& setup) {
  return createBody(edit, "NodePoint", "MassPoint", name, setup);
}

ItemId createRigidBody(ModelEdit& edit, const std::string& name, const BodySetup& setup) {
  return createBody(edit, "NodeRigidBody", "RigidBody", name, setup);
}

ItemId createPlanarBody(ModelEdit& edit, const std::string& name, const BodySetup& setup) {
  return createBody(edit, "NodeRigidBody2D", "RigidBody2D", name, setup);
}

ItemId createRotor(ModelEdit& edit, const std::string& name, const BodySetup& setup) {
  return createBody(edit, "Node1D", "Rotor", name, setup);
}

ItemId createJoint(ModelEdit& edit, std::string_view type, const std::string& name,
                   const JointSetup& setup, const Assignments& values) {
  if (setup.axis_W.isZero(0)) {
    throw InputError(name, "its axis is zero. Give it a direction.");
  }
  const ItemId joint = edit.add(itemType(type), name, values);
  const Pose X_WJ{setup.position_W, rotationWithZAlong(setup.axis_W)};
  for (const auto& [parameter, body] :
       {std::pair("marker0", setup.parent), {"marker1", setup.child}}) {
    const Pose X_BJ = startFrameNear(edit, body, setup.position_W).inverse() * X_WJ;
    edit.set(joint, parameter,
             markerFor(edit, name + " on " + edit.item(body).name, body, X_BJ, true));
  }
  return joint;
}

ItemId createConnection(ModelEdit& edit, std::string_view type, const std::string& name,
                        const BodyPoint& first, const BodyPoint& second,
                        const Assignments& values) {
  const ItemId connection = edit.add(itemType(type), name, values);
  for (const auto& [parameter, end] : {std::pair("marker0", first), {"marker1", second}}) {
    edit.set(connection, parameter,
             markerFor(edit, name + " on " + edit.item(end.body).name, end.body,
                       {end.localPosition}, needsFrames(edit.item(connection))));
  }
  return connection;
}

ItemId createForce(ModelEdit& edit, const std::string& name, const BodyPoint& place,
                   const Assignments& values) {
  return createLoad(edit, "Force", name, place, values, false);
}

ItemId createTorque(ModelEdit& edit, const std::string& name, const BodyPoint& place,
                    const Assignments& values) {
  return createLoad(edit, "Torque", name, place, values, true);
}

ItemId createGravity(ModelEdit& edit, ItemId body, const Vec3& gravity_W) {
  const std::string name = edit.item(body).name;
  const ItemId marker =
      edit.add(itemType("MarkerBodyMass"), edit.freeName(name + " mass"), {{"body", body}});
  return edit.add(itemType("Gravity"), edit.freeName(name + " gravity"),
                  {{"marker", marker}, {"loadVector", gravity_W}});
}

int createGravityOnAll(ModelEdit& edit, const Vec3& gravity_W) {
  const Model model = edit.result();
  std::set<std::uint32_t> loadedBodies;
  for (const Item* load : model.items(Category::Load)) {
    if (load->type == &itemType("Gravity")) {
      const Item& marker = model.at(load->values.at("marker").as<ItemId>());
      loadedBodies.insert(marker.values.at("body").as<ItemId>().index);
    }
  }
  int count = 0;
  for (const Item* body : model.items(Category::Body)) {
    if (body->type->has(Feature::Mass) && !loadedBodies.contains(body->id.index)) {
      createGravity(edit, body->id, gravity_W);
      ++count;
    }
  }
  return count;
}

}  // namespace pivotry
