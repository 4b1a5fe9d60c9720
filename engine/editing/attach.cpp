#include "engine/editing/attach.h"

#include <algorithm>
#include <map>

#include "engine/core/text.h"
#include "engine/editing/beam_edits.h"
#include "engine/editing/creation.h"
#include "engine/editing/start_pose.h"
#include "engine/items/registry.h"
#include "engine/items/shortcuts.h"
#include "engine/system/compile.h"

namespace pivotry {
namespace {

const Parameter* findParameter(const ItemType& type, std::string_view name) {
  const auto found = std::ranges::find(type.parameters, name, &Parameter::name);
  return found != type.parameters.end() ? &*found : nullptr;
}

bool takesFrames(const Parameter* marker) {
  return marker != nullptr && itemType("MarkerBodyRigid").fits(*marker);
}

// The first freedom of such a joint between the ground and a body.
std::optional<Freedom> firstFreedomOf(const ItemType& type) {
  ModelEdit edit;
  const ItemId ground = edit.add(itemType("Ground"), "ground");
  createJoint(edit, type.name, "joint", {ground, createRigidBody(edit, "body", {})});
  const SystemPointer system = compile(edit.result());
  return system->joints.empty() ? std::nullopt : std::optional(system->joints[0].freedoms[0]);
}

// The first ground that lies at the world's origin.
Spot onGround(ModelEdit& edit, const Spot& spot) {
  const Model model = edit.result();
  for (const Item* body : model.items(Category::Body)) {
    if (body->type == &itemType("Ground") &&
        body->values.isDefault(body->values.rowOf("referencePosition")) &&
        body->values.isDefault(body->values.rowOf("referenceRotation"))) {
      return {.p_W = spot.p_W, .body = body->id};
    }
  }
  return {.p_W = spot.p_W,
          .body = edit.add(itemType("Ground"), edit.freeName("ground"), {{"showSupports", true}})};
}

Spot onSomeBody(ModelEdit& edit, const Spot& spot) {
  return spot.body ? spot : onGround(edit, spot);
}

struct MarkerDraft {
  const ItemType* type = nullptr;
  Assignments values;
};

MarkerDraft markerAt(const ModelEdit& edit, const Spot& spot, const Mat3& R_WM) {
  const auto anglesIn = [&](const Pose& X_WP) {
    return tidied(anglesFromRotation(X_WP.rotation.transpose() * R_WM));
  };
  const bool canTurn = edit.item(spot.body).type->has(Feature::Orientation);
  if (spot.shape && canTurn) {
    const Vec3 place = (spot.X_WS.inverse() * spot.p_W).cwiseQuotient(spot.halfSize_S);
    return {&itemType("MarkerShape"),
            {{"shape", spot.shape},
             {"place", tidied(place, 1e3)},
             {"localRotation", anglesIn(spot.X_WS)}}};
  }
  // A point mass cannot turn, so whatever is attached to it pulls at its centre.
  if (!canTurn) {
    return {&itemType("MarkerBodyPosition"), {{"body", spot.body}, {"localPosition", {0, 0, 0}}}};
  }
  return {&itemType("MarkerBodyRigid"),
          {{"body", spot.body},
           {"localPosition", storedPosition(edit, spot.body, spot.X_WB.inverse() * spot.p_W)},
           {"localRotation", anglesIn(spot.X_WB)}}};
}

std::string markerName(const ModelEdit& edit, ItemId user, const Spot& spot) {
  return edit.item(user).name + " on " + edit.item(spot.body).name;
}

void addMarker(ModelEdit& edit, ItemId user, const std::string& parameter, const Spot& picked,
               const Mat3& R_WM) {
  const Spot spot = onSomeBody(edit, picked);
  MarkerDraft draft = markerAt(edit, spot, R_WM);
  if (!draft.type->fits(*findParameter(*edit.item(user).type, parameter))) {
    throw InputError(edit.item(spot.body).name,
                     "it has no orientation, which a " + everydayName(*edit.item(user).type) +
                         " needs. Pick a rigid body, or use a ball joint, a rod or a spring.");
  }
  draft.values.emplace_back("show", false);
  const std::string name = edit.freeName(markerName(edit, user, spot));
  edit.set(user, parameter, edit.add(*draft.type, name, draft.values));
}

void moveMarker(ModelEdit& edit, ItemId marker, const Spot& spot, const Mat3& R_WM) {
  const Item old = edit.item(marker);
  MarkerDraft draft = markerAt(edit, spot, R_WM);
  draft.values.emplace_back("show", old.values.at("show"));
  edit.replace(marker, *draft.type, old.name, draft.values);
}

// From the spot along its shape's longest side, towards the middle.
std::optional<Vec3> shaftFrom(const ModelEdit& edit, const Spot& spot) {
  if (spot.body && edit.item(spot.body).type->has(Feature::Sections)) {
    const bool isAtStart = (spot.X_WB.position - spot.p_W).isZero(1e-9);
    return (isAtStart ? 1 : -1) * spot.X_WB.rotation.col(0);
  }
  Eigen::Index longest = 0;
  spot.halfSize_S.maxCoeff(&longest);
  const Vec3 along_W = spot.X_WS.rotation.col(longest);
  const double side = along_W.dot(spot.X_WS.position - spot.p_W) < 0 ? -1 : 1;
  return spot.shape ? std::optional<Vec3>(side * along_W) : std::nullopt;
}

// Their z axes run from the first shaft into the second, and they share the x axis of the bend.
std::pair<Mat3, Mat3> framesOfShafts(const ModelEdit& edit, const Spot& parent, const Spot& child,
                                     const Vec3& axis_W) {
  const Vec3 second_W = shaftFrom(edit, child).value_or(-shaftFrom(edit, parent).value_or(-axis_W));
  const Vec3 first_W = -shaftFrom(edit, parent).value_or(-second_W);
  const Vec3 bend_W = first_W.cross(second_W);
  const Vec3 x = bend_W.norm() > 1e-9 ? bend_W.normalized() : first_W.unitOrthogonal();
  std::pair<Mat3, Mat3> frames;
  frames.first << x, first_W.cross(x), first_W;
  frames.second << x, second_W.cross(x), second_W;
  return frames;
}

}  // namespace

bool isPickedPair(const ItemType& type) {
  return takesFrames(findParameter(type, "marker0")) &&
         findParameter(type, "marker1")->whenEmpty.empty();
}

PairPlacement placementOf(const ItemType& type) {
  const Parameter* marker = findParameter(type, "marker0");
  PairPlacement placement;
  placement.spans = std::ranges::any_of(std::array{"distance", "referenceLength", "mass0"},
                                        [&](const char* key) { return findParameter(type, key); });
  placement.hasAxis = std::ranges::count(marker->needs, Feature::Orientation) > 0;
  const Parameter* coordinate = findParameter(type, "coordinate");
  placement.joinsShafts =
      coordinate != nullptr && coordinate->components == std::vector<std::string>{"rx", "ry"};
  if (type.category == Category::Joint && type.has(Feature::AxialMotion)) {
    const std::optional<Freedom> freedom = firstFreedomOf(type);
    placement.slides = freedom && (!freedom->isTurn || findParameter(type, "lead") != nullptr);
    placement.axisInMarker = freedom ? freedom->axis : 2;
  }
  return placement;
}

bool isPointLoad(const ItemType& type) {
  return type.category == Category::Load && takesFrames(findParameter(type, "marker"));
}

std::string everydayName(const ItemType& type) {
  static const std::map<std::string, std::string> names = {
      {"JointRevolute", "hinge"}, {"JointPrismatic", "slider"}, {"JointSpherical", "ball joint"},
      {"JointDistance", "rod"},   {"JointFixed", "weld"},       {"SpringDamper", "spring"}};
  const auto found = names.find(type.name);
  return found != names.end() ? found->second : toLower(type.label);
}

ItemId attachPair(ModelEdit& edit, const ItemType& type, const Spot& parent, const Spot& child,
                  const Vec3& axis_W) {
  if (parent.body == child.body) {
    throw InputError("both ends lie on the same thing. Pick another body for one of them.");
  }
  const PairPlacement placement = placementOf(type);
  const ItemId item = edit.add(type, numberedName(edit, everydayName(type)));
  const Mat3 R_WJ = rotationWithZAlong(axis_W) *
                    rotationWithZAlong(Vec3::Unit(placement.axisInMarker)).transpose();
  const auto [R_WA, R_WB] =
      placement.joinsShafts ? framesOfShafts(edit, parent, child, axis_W) : std::pair(R_WJ, R_WJ);
  addMarker(edit, item, "marker0", parent, R_WA);
  addMarker(edit, item, "marker1", child, R_WB);
  for (const char* key : {"distance", "referenceLength"}) {
    if (findParameter(type, key) != nullptr) {
      edit.set(item, key, tidied((child.p_W - parent.p_W).norm()));
    }
  }
  return item;
}

ItemId attachLoad(ModelEdit& edit, const ItemType& type, const Spot& spot) {
  const ItemId load = edit.add(type, numberedName(edit, everydayName(type)));
  addMarker(edit, load, "marker", spot, Mat3::Identity());
  return load;
}

ItemId attachLoad(ModelEdit& edit, const ItemType& type, const Spot& spot, const Vec3& value_W) {
  const ItemId load = attachLoad(edit, type, spot);
  edit.set(load, "loadVector", tidied(value_W, 1e8 * value_W.norm()));
  return load;
}

ItemId attachSensor(ModelEdit& edit, const Spot& spot) {
  const ItemId sensor = edit.add(itemType("SensorBody"), numberedName(edit, "sensor"));
  reattach(edit, sensor, "body", spot, Mat3::Identity());
  return sensor;
}

void reattach(ModelEdit& edit, ItemId item, const std::string& parameter, const Spot& picked,
              const Mat3& R_WM) {
  const Spot spot = onSomeBody(edit, picked);
  const Item user = edit.item(item);
  const Parameter& reference = *findParameter(*user.type, parameter);
  if (user.type->category == Category::Marker && user.type->has(Feature::Position)) {
    moveMarker(edit, item, spot, R_WM);
  } else if (reference.targets.front() == Category::Body) {
    edit.set(item, parameter, spot.body);
    if (user.values.find("localPosition")) {
      edit.set(item, "localPosition",
               storedPosition(edit, spot.body, spot.X_WB.inverse() * spot.p_W));
    }
  } else if (!takesFrames(&reference)) {
    throw InputError(user.name, parameter + " must be " + describeTarget(reference) +
                                    ", which cannot be picked in the view. Choose it in the list.");
  } else {
    const auto old = user.values.at(parameter).as<ItemId>();
    addMarker(edit, item, parameter, spot, R_WM);
    if (!old) {
      return;
    }
    const Record& oldValues = edit.item(old).values;
    if (oldValues.find("show") && !oldValues.at("show").as<bool>() &&
        edit.result().usersOf(old).empty()) {
      edit.remove(old);
      const auto marker = edit.item(item).values.at(parameter).as<ItemId>();
      if (const std::string name = markerName(edit, item, spot); edit.freeName(name) == name) {
        edit.rename(marker, name);
      }
    }
  }
}

void addMotor(ModelEdit& edit, ItemId joint, double length) {
  const Item item = edit.item(joint);
  if (!item.type->has(Feature::Axis)) {
    throw InputError(item.name, "only a hinge, a slider or a screw can have a motor. Pick one.");
  }
  if (item.values.at("mode") == Value("dynamic") && item.values.at("control") != Value("free")) {
    return;
  }
  const bool isTurn = findParameter(*item.type, "coordinate")->unit == "rad";
  edit.set(joint, "mode", "dynamic");
  edit.set(joint, "control", "velocity");
  edit.set(joint, "target", isTurn ? Value("30 rpm") : Value(roundNumberNear(length / 2)));
}

}  // namespace pivotry
