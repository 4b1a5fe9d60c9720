#include "engine/editing/transform.h"

#include <algorithm>
#include <map>

#include "engine/drives/drive_assembly.h"
#include "engine/editing/beam_edits.h"
#include "engine/editing/spot.h"
#include "engine/editing/start_pose.h"
#include "engine/items/registry.h"
#include "engine/model/code.h"
#include "engine/model/resolved_item.h"
#include "engine/system/compile.h"
#include "engine/system/free_body.h"
#include "engine/system/strand.h"

namespace pivotry {
namespace {

const Anchor& anchorOf(const System& system, ItemId item) {
  return system.sites[item.index].anchor;
}

bool hasPlace(const Item& item) {
  return item.type->category <= Category::Marker && item.type->has(Feature::Position);
}

// What places the item: itself, or its markers.
std::vector<ItemId> placersOf(const Model& model, const Item& item) {
  if (hasPlace(item) || item.values.find("localPosition")) {
    return {item.id};
  }
  std::vector<ItemId> markers = item.references();
  std::erase_if(markers, [&](ItemId id) {
    return model.at(id).type->category != Category::Marker || !hasPlace(model.at(id));
  });
  return markers;
}

Pose localPoseOf(const Item& part, const Constants& constants) {
  const ResolvedItem resolved(part, constants);
  if (resolved.has("localRotation")) {
    return resolved.pose("localPosition", "localRotation");
  }
  return {resolved.vector("localPosition")};
}

// A shape or a sensor has no site of its own.
Anchor frameOf(const System& system, const Item& part, const Constants& constants) {
  if (hasPlace(part)) {
    return anchorOf(system, part.id);
  }
  const Pose X_BP = localPoseOf(part, constants);
  return frameNear(system, part.values.at("body").as<ItemId>(), X_BP.position) * X_BP;
}

// The nodes that go with the item as one piece.
std::vector<int> nodesOf(const System& system, const Item& item, int node) {
  if (item.type->category != Category::Body || system.strandOf(item.id) == nullptr) {
    return {node};
  }
  const std::vector<bool> hasNode = nodesOfFreeBody(system, item.id);
  std::vector<int> nodes;
  for (int each = 0; each < std::ssize(hasNode); ++each) {
    if (hasNode[each]) {
      nodes.push_back(each);
    }
  }
  return nodes;
}

// If the marker is at an end of a beam that can be given another length: -1 or 1. Otherwise 0.
int endOfBeam(const System& system, const Item& marker, const Constants& constants) {
  const Strand* strand = system.strandOf(marker.id);
  if (strand == nullptr || !isLineBeam(system.model.at(strand->item))) {
    return 0;
  }
  const Vec3 place = localPoseOf(marker, constants).position / strand->length();
  return place.isZero(1e-9) ? -1 : ((place - Vec3::UnitX()).isZero(1e-9) ? 1 : 0);
}

// If the marker is at an end of a bar that can be given another length: -1 or 1. Otherwise 0.
int endOfLink(const System& system, const Item& marker, const Constants& constants) {
  if (marker.type != &itemType("MarkerShape")) {
    return 0;
  }
  const Item& shape = system.model.at(marker.values.at("shape").as<ItemId>());
  const ResolvedItem resolved(marker, constants);
  const Vec3 place = resolved.vector("place");
  const bool isAtEnd =
      place.cwiseAbs() == Vec3::UnitX() && resolved.vector("localPosition").isZero();
  if (!isAtEnd || !shape.values.find("length") || shape.values.at("axis") != Value("x")) {
    return 0;
  }
  const Pose X_BS = localPoseOf(shape, constants);
  const bool isCentred = X_BS.position.isZero() && X_BS.rotation.isIdentity();
  const bool isInSpace = system.nodes[anchorOf(system, marker.id).node].components == rigidInSpace;
  return isCentred && isInSpace ? static_cast<int>(place.x()) : 0;
}

bool hasParameterLength(const Item& shape) {
  return !namesUsedIn(shape.values.at("length").as<Scalars>().front().text()).empty();
}

// One that is fixed to its body turns with its marker instead.
void turnLoads(ModelEdit& edit, const Model& model, const std::vector<ItemId>& items,
               const Mat3& rotation) {
  const Constants constants = resolveParameters(model.parameters());
  for (const ItemId id : items) {
    const Item& load = model.at(id);
    if (load.values.find("loadVector") && load.values.find("bodyFixed") &&
        !load.values.at("bodyFixed").as<bool>() && !placersOf(model, load).empty()) {
      const Vec3 was = ResolvedItem(load, constants).vector("loadVector");
      const Vec3 now = rotation * was;
      rewriteNumbers(edit, id, "loadVector", {was.data(), 3}, {now.data(), 3}, was.norm());
    }
  }
}

// Which ends of a link move.
struct LinkEnds {
  int node = groundNode;
  bool first = false;
  bool second = false;
};

// `shape` is a link's, or a beam. Returns the new frame of its node.
Pose layAnew(ModelEdit& edit, const System& system, const ResolvedItem& shape, const Pose& X_WN,
             const LinkEnds& ends, const Pose& motion) {
  const double length = shape.number("length");
  const Strand* beam = system.strandOf(shape.id());
  const Vec3 first_N = beam != nullptr ? Vec3::Zero() : Vec3(-length / 2, 0, 0);
  const Vec3 second_N = beam != nullptr ? beam->knots.back().X_BS.position : Vec3(-first_N);
  const Vec3 from_W = (ends.first ? motion * X_WN : X_WN) * first_N;
  const Vec3 to_W = (ends.second ? motion * X_WN : X_WN) * second_N;
  const double newLength = length * (to_W - from_W).norm() / (second_N - first_N).norm();
  if (!(newLength > 1e-6 * length)) {
    throw InputError(shape.name(), "its two ends would meet. Move the joint elsewhere.");
  }
  const bool isFormula = hasParameterLength(edit.item(shape.id()));
  if (!isFormula && beam != nullptr) {
    setBeamLength(edit, shape.id(), tidied(newLength, length));
  } else if (!isFormula) {
    rewriteNumbers(edit, shape.id(), "length", {&length, 1}, {&newLength, 1}, length);
  }
  const Mat3 R_WA = rotationWithZAlong(X_WN.rotation * (second_N - first_N));
  const Mat3 leastTurn =
      R_WA * rotationWithZAlong(R_WA.transpose() * (to_W - from_W)) * R_WA.transpose();
  return {beam != nullptr ? from_W : (from_W + to_W) / 2, leastTurn * X_WN.rotation};
}

void placeNode(ModelEdit& edit, const System& system, int node, const Pose& was, const Pose& now) {
  const Node& placed = system.nodes[node];
  if (placed.isInner()) {
    return;  // It has no place of its own in the model.
  }
  if (!edit.item(placed.item).values.find("referencePosition")) {
    // A rotor or a slider has its own place in the world.
    const Pose X_WF = ResolvedItem(edit.item(placed.body), resolveParameters(edit.parameters()))
                          .pose("referencePosition", "referenceRotation");
    rewritePose(edit, placed.body, "referencePosition", "referenceRotation", X_WF,
                now * was.inverse() * X_WF, system.length);
    return;
  }
  rewritePose(edit, placed.item, "referencePosition",
              placed.components == rigidInSpace ? "referenceRotation" : "", was, now,
              system.length);
}

}  // namespace

Transform::Transform(SnapshotPointer shown, std::vector<ItemId> items)
    : shown_(std::move(shown)), items_(std::move(items)), handler_(*shown_) {
  const System& system = *shown_->system;
  const Model& model = system.model;
  const Constants constants = resolveParameters(model.parameters());
  std::vector<bool> isCarried(system.nodes.size(), false);
  std::vector<bool> isPart(model.idLimit(), false);
  for (const ItemId id : items_) {
    for (const ItemId placer : placersOf(model, model.at(id))) {
      const Item& item = model.at(placer);
      const int node = frameOf(system, item, constants).node;
      // A point mass cannot turn, so it goes along with what is attached to it.
      const bool takesNode = hasPlace(item) && !system.nodes[node].canTurn();
      changesStart_ = changesStart_ || model.at(id).type->category <= Category::Joint;
      if (node == groundNode || (item.values.find("localPosition") && !takesNode)) {
        isPart[placer.index] = true;
      } else if (!isCarried[node]) {
        changesStart_ = true;
        for (const int each : nodesOf(system, item, node)) {
          isCarried[each] = true;
          if (!system.nodes[each].isInner()) {
            nodes_.push_back(each);
          }
        }
      }
    }
  }
  for (const Item* item : model.items()) {
    const auto ridesOnPart = [&](ItemId id) { return isPart[id.index]; };
    const bool isMovable =
        item->values.find("localPosition") || item->values.find("referencePosition");
    if (isPart[item->id.index] && isMovable && !isCarried[frameOf(system, *item, constants).node] &&
        std::ranges::none_of(item->references(), ridesOnPart)) {
      parts_.push_back(item->id);
    }
  }
}

Transform::Outcome Transform::apply(const Pose& motion) {
  if (!parts_.empty() || !changesStart_) {
    return {redesigned(motion)};
  }
  const bool hasArrived = handler_.move(nodes_, motion);
  return {handler_.posedModel(), hasArrived};
}

Model Transform::redesigned(const Pose& motion) const {
  const System& system = *shown_->system;
  const Constants constants = resolveParameters(system.model.parameters());
  const std::vector<Pose> X_WN = changesStart_ ? handler_.poses() : shown_->X_WN;
  ModelEdit edit(changesStart_ ? handler_.posedModel() : system.model);
  turnLoads(edit, system.model, items_, motion.rotation);
  for (const int node : nodes_) {
    placeNode(edit, system, node, X_WN[node], motion * X_WN[node]);
  }

  // A lone joint that is turned gets another axis, and its links stay.
  std::vector<bool> leadsLink(system.model.idLimit(), false);
  for (const ItemId id : items_) {
    const Item& item = system.model.at(id);
    for (const ItemId marker : placersOf(system.model, item)) {
      leadsLink[marker.index] = item.type->category == Category::Joint &&
                                (motion.rotation.isIdentity() || items_.size() > 1);
    }
  }
  std::map<std::uint32_t, LinkEnds> links;  // By shape, or by beam.
  for (const ItemId id : parts_) {
    const Item& part = system.model.at(id);
    const Anchor frame = frameOf(system, part, constants);
    const Pose X_WM = X_WN[frame.node] * frame.X_NA;
    if (!part.values.find("localPosition")) {
      rewritePose(edit, id, "referencePosition", "referenceRotation", X_WM, motion * X_WM,
                  system.length);
    } else if (const int end = leadsLink[id.index] ? endOfLink(system, part, constants) : 0;
               end != 0) {
      LinkEnds& ends = links[part.values.at("shape").as<ItemId>().index];
      ends.node = frame.node;
      (end < 0 ? ends.first : ends.second) = true;
    } else if (const int side = leadsLink[id.index] ? endOfBeam(system, part, constants) : 0;
               side != 0) {
      const ItemId beam = system.sites[id.index].carrier;
      LinkEnds& ends = links[beam.index];
      ends.node = anchorOf(system, beam).node;
      (side < 0 ? ends.first : ends.second) = true;
    } else {
      const Pose X_PM = localPoseOf(part, constants);
      rewritePose(edit, id, "localPosition", "localRotation", X_PM,
                  X_PM * X_WM.inverse() * motion * X_WM, system.length);
    }
  }
  for (const auto& [index, ends] : links) {
    const ResolvedItem shape(system.model.at(ItemId{index}), constants);
    if (links.size() > 1 && items_.size() == 1 && hasParameterLength(system.model.at(shape.id()))) {
      throw InputError(shape.name(),
                       "its length is a formula, so its end cannot be moved. Change the parameter, "
                       "or drag the link.");
    }
    const Pose& was = X_WN[ends.node];
    placeNode(edit, system, ends.node, was, layAnew(edit, system, shape, was, ends, motion));
  }
  // Joints that have a coordinate would otherwise turn the links back.
  if (!links.empty() && !drivesWithStart(system).empty()) {
    const SystemPointer laid = compile(withoutCode(edit.result()), &system);
    State start = laid->start;
    start.angles = shown_->readout.kinematics.angles;
    laid->countTurns(start);
    writeStartPose(edit, *laid, start);
  }
  return edit.result();
}

std::optional<Vec3> pivotOf(const Snapshot& snapshot, const std::vector<ItemId>& items) {
  const System& system = *snapshot.system;
  const Constants constants = resolveParameters(system.model.parameters());
  Eigen::AlignedBox3d bounds;
  for (const ItemId id : items) {
    const Item* item = system.model.find(id);
    for (const ItemId placer : item ? placersOf(system.model, *item) : std::vector<ItemId>()) {
      bounds.extend(snapshot.poseOf(frameOf(system, system.model.at(placer), constants)).position);
      if (const Strand* strand = system.strandOf(placer); strand && strand->item == placer) {
        bounds.extend(snapshot.poseOf(strand->knots.back().section).position);
      }
    }
  }
  if (bounds.isEmpty()) {
    return std::nullopt;
  }
  if (items.size() == 1 && system.model.at(items[0]).type->category == Category::Body) {
    const int node = anchorOf(system, items[0]).node;
    const std::vector<int> nodes = nodesOf(system, system.model.at(items[0]), node);
    for (const bool wantsGround : {true, false}) {
      for (const Joint& joint : system.joints) {
        const bool isOnIt = std::ranges::binary_search(nodes, joint.first.node) ||
                            std::ranges::binary_search(nodes, joint.second.node);
        const bool isOnGround = joint.first.node == groundNode || joint.second.node == groundNode;
        if (node != groundNode && isOnIt && isOnGround == wantsGround) {
          const Vec3& centre_N = system.nodes[joint.second.node].mass_N.centre;
          return snapshot.X_WN[joint.second.node] * Vec3(centre_N + joint.second.lever_N);
        }
      }
    }
  }
  return bounds.center();
}

}  // namespace pivotry
