#include "render/scene/force_arrows.h"

#include <algorithm>
#include <cmath>

#include "engine/record/recording.h"
#include "engine/system/applied_loads.h"

namespace pivotry {
namespace {

// Under an automatic scale, the longest arrow is at most this many times loads.defaultSize.
constexpr double longestInLoadSizes = 1.5;

// Such a scale changes in steps of this ratio, so that it does not creep with every new peak.
constexpr double scaleStep = 1.25;

constexpr double pushingCosine = 0.7;
constexpr double roundOffShare = 1e-7;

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

// A joint's two arrows would only be opposites at one point, so it gets one, on a body that moves.
void addAllLoads(std::vector<ForceArrow>& arrows, const Snapshot& snapshot,
                 const ViewSettings& view) {
  const System& system = *snapshot.system;
  for (const AppliedLoad& load : appliedLoads(system, snapshot.readout)) {
    const bool isShared = load.kind != LoadKind::Spring && load.otherNode != groundNode;
    if (load.node != groundNode && !(isShared && load.isCounterpart) &&
        isShown(system.model.at(load.item), load.kind == LoadKind::Motor, view)) {
      addLoad(arrows, load,
              nameOf(load, system) + (isShared ? " on " + system.nameOfNode(load.node) : ""));
    }
  }
}

void addFreeBody(std::vector<ForceArrow>& arrows, const Snapshot& snapshot,
                 const ViewSettings& view) {
  const ItemId body = view.forces.freeBody;
  const FreeBody free = freeBodyOf(*snapshot.system, snapshot.readout, body);
  for (const AppliedLoad& load : free.loads) {
    if (load.kind != LoadKind::Load || view.loads.show) {
      const Vec3 inward_W = (free.p_WC - load.p_W).normalized();
      const bool isOffCentre = (free.p_WC - load.p_W).norm() > 1e-6 * snapshot.system->length;
      addLoad(arrows, load, nameOf(load, *snapshot.system),
              isOffCentre && inward_W.dot(load.force_W) > pushingCosine * load.force_W.norm());
    }
  }
  arrows.push_back(
      {ArrowKind::Inertia, ArrowQuantity::Force, body, "m·a", free.p_WC, free.inertia_W.head<3>()});
  arrows.push_back({ArrowKind::Inertia, ArrowQuantity::Torque, body, "dH/dt", free.p_WC,
                    free.inertia_W.tail<3>()});
}

void addVelocities(std::vector<ForceArrow>& arrows, const Snapshot& snapshot, ItemId only) {
  const System& system = *snapshot.system;
  for (int node = 1; node < std::ssize(system.nodes); ++node) {
    const NodeMotion& motion = snapshot.readout.kinematics.nodes[node];
    if (system.nodes[node].components != alongX &&
        (!only || system.sites[only.index].anchor.node == node)) {
      arrows.push_back({ArrowKind::Velocity, ArrowQuantity::Velocity, system.nodes[node].body,
                        system.nameOfNode(node), motion.p_WC, motion.v_WC});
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
    addVelocities(picture.arrows, snapshot, freeBody);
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
    return !(arrow.value_W.norm() > roundOffShare * at(usual, arrow.quantity));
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
