#include "render/scene/force_arrows.h"

#include <algorithm>
#include <cmath>

#include "engine/record/recording.h"
#include "engine/system/free_body.h"
#include "render/scene/magnification.h"
#include "render/scene/strand_chain.h"

namespace pivotry {
namespace {

// Under an automatic scale, the longest arrow is at most this many times loads.defaultSize.
constexpr double longestInLoadSizes = 1.5;

// Such a scale changes in steps of this ratio, so that it does not creep with every new peak.
constexpr double scaleStep = 1.25;

// Each has only its share of the load, so more would be too short to see.
constexpr int mostArrowsOfASpreadLoad = 5;
constexpr int velocitiesAlongAStrand = 5;

constexpr double pushingCosine = 0.7;
constexpr double forceRoundOffShare = 1e-7;

using Sizes = std::array<double, quantityCount>;

double& at(Sizes& sizes, ArrowQuantity quantity) {
  return sizes.at(static_cast<std::size_t>(quantity));
}

void addLoad(std::vector<ForceArrow>& arrows, const AppliedLoad& load, const std::string& name,
             bool pushes = false) {
  const ArrowKind kind = arrowKindOf(load.kind);
  arrows.push_back({kind, ArrowQuantity::Force, load.item, name, load.p_W, load.force_W,
                    load.isForceOpen(), pushes});
  arrows.push_back(
      {kind, ArrowQuantity::Torque, load.item, name, load.p_W, load.torque_W, load.isTorqueOpen()});
}

bool isShown(const Item& item, bool isMotor, const ViewSettings& view) {
  switch (item.type->category) {
    case Category::Load:
      return view.loads.show && item.values.find("show") && item.values.at("show").as<bool>();
    case Category::Connector: return view.forces.showSprings;
    default: return isMotor ? view.forces.showMotors : view.forces.showReactions;
  }
}

Vec3 placeOf(const Vec3& p_W, int node, const Snapshot& snapshot, const ViewSettings& view) {
  return magnificationOf(snapshot, view) != 1 ? drawnPlaceOf(p_W, node, snapshot) : p_W;
}

bool isSpread(const AppliedLoad& load, const System& system) {
  if (load.kind != LoadKind::Load || system.strands.empty()) {
    return false;
  }
  const Item& marker = system.model.at(system.model.at(load.item).values.at("marker").as<ItemId>());
  return marker.type->has(Feature::Mass) && system.strandOf(marker.id) != nullptr;
}

// `slot` counts the loads on each strand. Each arrow is the load on one equal piece of the chain.
void addSpreadLoad(std::vector<ForceArrow>& arrows, const StrandChain& chain, std::size_t slot,
                   const Snapshot& snapshot, const ViewSettings& view) {
  const System& system = *snapshot.system;
  const int count = std::min(gravityArrowCount(chain, view.loads), mostArrowsOfASpreadLoad);
  const double pieceLength = chain.length() / count;
  std::vector<Vec3> forces_W(count, Vec3::Zero());
  std::vector<ItemId> loads;
  Vec3 total_W = Vec3::Zero();
  for (std::size_t index = 0; index < chain.strands().size(); ++index) {
    const Strand& strand = *chain.strands()[index];
    if (slot >= strand.distributedLoads.size()) {
      continue;
    }
    const LoadLook& look = system.appearance.loads[strand.distributedLoads[slot]];
    if (!look.isShown && !view.forces.freeBody) {
      continue;
    }
    loads.push_back(look.item);
    const Vec3& force_W = snapshot.readout.efforts[system.sites[look.item.index].effort].force_W;
    total_W += force_W;
    for (int piece = 0; piece < count; ++piece) {
      const double overlap = std::min(chain.startOf(index + 1), (piece + 1) * pieceLength) -
                             std::max(chain.startOf(index), piece * pieceLength);
      forces_W[piece] += std::max(overlap, 0.0) / strand.length() * force_W;
    }
  }
  for (int piece = 0; piece < count && !loads.empty(); ++piece) {
    const auto [strand, station] = chain.placeAt((piece + 0.5) / count);
    const std::string others = loads.size() > 1 ? " and others" : "";
    arrows.push_back({.item = loads.front(),
                      .name = system.nameOf(loads.front()) + others,
                      .p_W = strand->poseAt(station, snapshot.X_WN).position,
                      .value_W = forces_W[piece],
                      .isLabelled = piece == count / 2,
                      .total = total_W.norm()});
  }
}

// `isWanted` is by node. If it is empty, all are.
void addSpreadLoads(std::vector<ForceArrow>& arrows, const Snapshot& snapshot,
                    const ViewSettings& view, const std::vector<bool>& isWanted) {
  for (const StrandChain& chain : chainsOf(*snapshot.system)) {
    std::size_t slots = 0;
    for (const Strand* strand : chain.strands()) {
      slots = std::max(slots, strand->distributedLoads.size());
    }
    const bool isDrawn = isWanted.empty() || isWanted[chain.front().knots.front().section.node];
    for (std::size_t slot = 0; slot < slots && isDrawn && view.loads.show; ++slot) {
      addSpreadLoad(arrows, chain, slot, snapshot, view);
    }
  }
}

// A joint's two arrows would only be opposites at one point, so it gets one, on a body that moves.
void addAllLoads(std::vector<ForceArrow>& arrows, const Snapshot& snapshot,
                 const ViewSettings& view) {
  const System& system = *snapshot.system;
  for (AppliedLoad& load : appliedLoads(system, snapshot.readout)) {
    const bool isShared = load.kind != LoadKind::Spring && load.otherNode != groundNode;
    if (load.node != groundNode && !(isShared && load.isCounterpart) &&
        isShown(system.model.at(load.item), load.kind == LoadKind::Motor, view) &&
        !isSpread(load, system)) {
      load.p_W = placeOf(load.p_W, load.node, snapshot, view);
      addLoad(arrows, load,
              nameOf(load, system) + (isShared ? " on " + system.nameOfNode(load.node) : ""));
    }
  }
  addSpreadLoads(arrows, snapshot, view, {});
}

void addFreeBody(std::vector<ForceArrow>& arrows, const Snapshot& snapshot,
                 const ViewSettings& view) {
  const ItemId body = view.forces.freeBody;
  const System& system = *snapshot.system;
  FreeBody free = freeBodyOf(system, snapshot.readout, body);
  if (system.strandOf(body) == nullptr) {
    free.p_WC = placeOf(free.p_WC, system.sites[body.index].anchor.node, snapshot, view);
  }
  addSpreadLoads(arrows, snapshot, view, free.hasNode);
  for (AppliedLoad& load : free.loads) {
    if ((load.kind != LoadKind::Load || view.loads.show) && !isSpread(load, system)) {
      load.p_W = placeOf(load.p_W, load.node, snapshot, view);
      const Vec3 inward_W = (free.p_WC - load.p_W).normalized();
      const bool isOffCentre = (free.p_WC - load.p_W).norm() > 1e-6 * system.length;
      addLoad(arrows, load, nameOf(load, system),
              isOffCentre && inward_W.dot(load.force_W) > pushingCosine * load.force_W.norm());
    }
  }
  arrows.push_back(
      {ArrowKind::Inertia, ArrowQuantity::Force, body, "m·a", free.p_WC, free.inertia_W.head<3>()});
  arrows.push_back({ArrowKind::Inertia, ArrowQuantity::Torque, body, "dH/dt", free.p_WC,
                    free.inertia_W.tail<3>()});
}

// The fastest of them has the label.
void addVelocitiesAlong(std::vector<ForceArrow>& arrows, const StrandChain& chain,
                        const Snapshot& snapshot) {
  for (int index = 0; index < velocitiesAlongAStrand; ++index) {
    const auto [strand, station] = chain.placeAt(index / (velocitiesAlongAStrand - 1.0));
    arrows.push_back(
        {.kind = ArrowKind::Velocity,
         .quantity = ArrowQuantity::Velocity,
         .item = strand->item,
         .name = snapshot.system->nameOf(strand->item),
         .p_W = strand->poseAt(station, snapshot.X_WN).position,
         .value_W = strand->motionAt(station, snapshot.readout.kinematics, {}).velocity_W.head<3>(),
         .isLabelled = false});
  }
  std::ranges::max_element(arrows.end() - velocitiesAlongAStrand, arrows.end(), {},
                           [](const ForceArrow& arrow) { return arrow.value_W.norm(); })
      ->isLabelled = true;
}

void addVelocities(std::vector<ForceArrow>& arrows, const Snapshot& snapshot,
                   const ViewSettings& view, ItemId only) {
  const System& system = *snapshot.system;
  const std::vector<bool> isWanted =
      only ? nodesOfFreeBody(system, only) : std::vector(system.nodes.size(), true);
  for (const StrandChain& chain : chainsOf(system)) {
    if (isWanted[chain.front().knots.front().section.node]) {
      addVelocitiesAlong(arrows, chain, snapshot);
    }
  }
  for (int node = 1; node < std::ssize(system.nodes); ++node) {
    const NodeMotion& motion = snapshot.readout.kinematics.nodes[node];
    const Node& own = system.nodes[node];
    const bool isOfStrand = own.strand != noStrand || own.isInner() || own.isDirection;
    if (own.components != alongX && !isOfStrand && isWanted[node]) {
      arrows.push_back({ArrowKind::Velocity, ArrowQuantity::Velocity, own.body,
                        system.nameOfNode(node), placeOf(motion.p_WC, node, snapshot, view),
                        motion.v_WC});
    }
  }
}

void raiseToPeaks(Sizes& largest, const Snapshot& snapshot, const ViewSettings& view) {
  const RunSummary& summary = snapshot.recording->summary;
  const auto raise = [&](ArrowQuantity quantity, double size) {
    at(largest, quantity) = std::max(at(largest, quantity), size);
  };
  raise(ArrowQuantity::Velocity, summary.topSpeed);
  for (const ItemPeaks& peaks : summary.items) {
    const Item* item = snapshot.system->model.find(peaks.item);
    if (item != nullptr && isShown(*item, false, view)) {
      raise(ArrowQuantity::Force, summary.usualSize(peaks.force));
      raise(ArrowQuantity::Torque, summary.usualSize(peaks.torque));
    }
    if (view.forces.showMotors) {
      raise(ArrowQuantity::Force, summary.usualSize(peaks.motorForce));
      raise(ArrowQuantity::Torque, summary.usualSize(peaks.motorTorque));
    }
  }
}

double scaleFor(double setting, double largest, double longest) {
  if (setting != automatic || !(largest > 0)) {
    return std::abs(setting);
  }
  return longest / std::pow(scaleStep, std::ceil(std::log(largest) / std::log(scaleStep)));
}

}  // namespace

ForcePicture forcePicture(const Snapshot& snapshot, const ViewSettings& view) {
  const ForceDrawing& forces = view.forces;
  const System& system = *snapshot.system;
  const ItemId freeBody =
      system.model.find(forces.freeBody) != nullptr ? forces.freeBody : ItemId();
  ForcePicture picture;
  if (freeBody) {
    addFreeBody(picture.arrows, snapshot, view);
  } else if (forces.showsForces()) {
    addAllLoads(picture.arrows, snapshot, view);
  }
  if (forces.showVelocities) {
    addVelocities(picture.arrows, snapshot, view, freeBody);
  }
  if (picture.arrows.empty()) {
    return picture;
  }

  Sizes largest{};
  for (const ForceArrow& arrow : picture.arrows) {
    at(largest, arrow.quantity) = std::max(at(largest, arrow.quantity), arrow.value_W.norm());
  }
  const double force = std::max({system.appearance.typicalForce, at(largest, ArrowQuantity::Force),
                                 at(largest, ArrowQuantity::Torque) / system.length});
  Sizes usual = {force, force * system.length, system.length};
  std::erase_if(picture.arrows, [&](const ForceArrow& arrow) {
    return !(arrow.value_W.norm() > forceRoundOffShare * at(usual, arrow.quantity));
  });

  // A free-body diagram is about one instant. Otherwise arrows are to grow and shrink.
  if (snapshot.recording && !freeBody) {
    raiseToPeaks(largest, snapshot, view);
  }
  const double longest = longestInLoadSizes * view.loads.size;
  picture.scales = {scaleFor(forces.forceScale, at(largest, ArrowQuantity::Force), longest),
                    scaleFor(forces.torqueScale, at(largest, ArrowQuantity::Torque), longest / 2),
                    scaleFor(forces.velocityScale, at(largest, ArrowQuantity::Velocity), longest)};
  return picture;
}

ArrowKind arrowKindOf(LoadKind kind) {
  switch (kind) {
    case LoadKind::Load: return ArrowKind::Load;
    case LoadKind::Spring: return ArrowKind::Spring;
    case LoadKind::Motor: return ArrowKind::Motor;
    case LoadKind::Reaction:
    case LoadKind::Guide: break;
  }
  return ArrowKind::Reaction;
}

Color colorOf(ArrowKind kind, const Color& ofLoads) {
  switch (kind) {
    case ArrowKind::Load: return {ofLoads.red, ofLoads.green, ofLoads.blue, 1};
    case ArrowKind::Reaction: return {0.08F, 0.36F, 0.8F, 1};
    case ArrowKind::Spring: return {0.02F, 0.52F, 0.32F, 1};
    case ArrowKind::Motor: return {0.85F, 0.42F, 0, 1};
    case ArrowKind::Inertia: return {0.36F, 0.4F, 0.47F, 1};
    case ArrowKind::Velocity: break;
  }
  return {0.62F, 0.2F, 0.68F, 1};
}

}  // namespace pivotry
