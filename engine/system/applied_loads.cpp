#include "engine/system/applied_loads.h"

#include "engine/core/text.h"
#include "engine/system/mass_spread.h"
#include "engine/system/output_makers.h"

namespace pivotry {
namespace {

bool isNoticeablyOpen(const Vec3& vector, std::bitset<6> isOpen) {
  constexpr double noticeableShare = 0.01;
  for (int axis = 0; axis < 3; ++axis) {
    if (isOpen[axis] && std::abs(vector[axis]) > noticeableShare * vector.norm()) {
      return true;
    }
  }
  return false;
}

Wrench wrenchAt(const PointMotion& point, const Vec6& onNode_W) {
  return {onNode_W.head<3>(), onNode_W.tail<3>() - point.lever_W.cross(onNode_W.head<3>())};
}

std::bitset<6> componentsOf(const Wrench& selfStress) {
  std::bitset<6> isOpen;
  for (int axis = 0; axis < 3; ++axis) {
    isOpen[axis] = std::abs(selfStress.force_W[axis]) > outputs::leastSelfStress;
    isOpen[3 + axis] = std::abs(selfStress.torque_W[axis]) > outputs::leastSelfStress;
  }
  return isOpen;
}

// Efforts along a joint's coordinates, as they act on its two nodes.
struct OnNodes {
  Vec6 first_W = Vec6::Zero();
  Vec6 second_W = Vec6::Zero();
};

OnNodes onNodes(const Joint& joint, const Kinematics& kinematics, const Vec3& efforts) {
  if (joint.isBall()) {
    const Vec6 torque_W = fromTorque(kinematics.frame(joint.first).R_WM * efforts);
    return {-torque_W, torque_W};
  }
  OnNodes result;
  for (int index = 0; index < joint.size(); ++index) {
    const CoordinateMotion q = joint.measure(kinematics, index);
    result.first_W += efforts[index] * q.onFirst;
    result.second_W += efforts[index] * q.onSecond;
  }
  return result;
}

// Null unless the item is a joint that is driven or held.
const Joint* drivenJoint(const System& system, ItemId item) {
  const int drive = system.driveOf(item);
  return drive != noDrive ? &system.jointOf(drive) : nullptr;
}

SplitEffort split(const Joint* driven, const Kinematics& kinematics, const Effort& effort) {
  Wrench motor;
  if (driven != nullptr && !effort.drive.isZero(0)) {
    motor = wrenchAt(kinematics.point(driven->second),
                     onNodes(*driven, kinematics, effort.drive).second_W);
  }
  return {motor, {effort.force_W - motor.force_W, effort.torque_W - motor.torque_W}};
}

class LoadList {
 public:
  LoadList(const System& system, const Readout& now) : system_(system), now_(now) {}

  void addItem(int effort) {
    const Item& item = system_.model.at(system_.effortOwners[effort]);
    if (item.values.find("active") && !item.values.at("active").as<bool>()) {
      return;
    }
    if (const auto spread = system_.effortSpreads.find(effort);
        spread != system_.effortSpreads.end()) {
      addSpread(item.id, effort, spread->second);
    } else if (item.type->category == Category::Load) {
      add(item.id, LoadKind::Load, markerOf(item, "marker"),
          splitEffort(system_, now_, effort).rest);
      const Site& marker = system_.sites[item.values.at("marker").as<ItemId>().index];
      if (marker.masses.size() > 1) {
        loads.back().p_W = MassSpread(system_, marker).centre(now_.kinematics);
      }
    } else if (item.type->category == Category::Body) {
      if (const Site& body = system_.sites[item.id.index]; body.strand == noStrand) {
        add(item.id, LoadKind::Guide, system_.attach(body.anchor),
            splitEffort(system_, now_, effort).rest);
      }
    } else if (item.type->category != Category::Coupler) {
      addConnection(item, effort);
    } else if (const int coupler = system_.couplerOf(item.id); coupler != noCoupler) {
      addCoupler(system_.couplers[coupler]);
    }
  }

  std::vector<AppliedLoad> loads;

 private:
  Attachment markerOf(const Item& item, std::string_view parameter) const {
    return system_.attach(system_.sites[item.values.at(parameter).as<ItemId>().index].anchor);
  }

  void add(ItemId item, LoadKind kind, const Attachment& at, const Wrench& wrench) {
    loads.push_back({wrench, item, kind, at.node, now_.kinematics.point(at).p_WM});
    if (system_.nodes[at.node].isDirection) {
      moveToPosition(loads.back());
    }
  }

  // A force on a slope is a couple on the cable.
  void moveToPosition(AppliedLoad& load) const {
    load.torque_W = load.p_W.cross(std::exchange(load.force_W, Vec3::Zero()));
    load.isIndeterminate = load.isIndeterminate.any() ? 0b100000 : 0;
    load.p_W = now_.kinematics.nodes[--load.node].p_WC;
  }

  void addCounterpart(ItemId item, LoadKind kind, const Attachment& at, const Vec6& onNode_W) {
    Wrench wrench = wrenchAt(now_.kinematics.point(at), onNode_W);
    wrench.isIndeterminate = loads.back().isIndeterminate;
    add(item, kind, at, wrench);
    AppliedLoad& first = loads[loads.size() - 2];
    first.otherNode = loads.back().node;
    loads.back().isCounterpart = true;
    loads.back().otherNode = first.node;
  }

  void addConnection(const Item& item, int index) {
    const Effort& effort = now_.efforts[index];
    const SplitEffort parts = splitEffort(system_, now_, index);
    const LoadKind kind =
        item.type->category == Category::Joint ? LoadKind::Reaction : LoadKind::Spring;
    const Joint* driven = effort.drive.isZero(0) ? nullptr : drivenJoint(system_, item.id);
    const Vec6 ofMotor_W =
        driven != nullptr ? onNodes(*driven, now_.kinematics, effort.drive).first_W : Vec6::Zero();

    // A slider's markers part, and what it applies to both bodies acts where the second one is.
    const Attachment second = markerOf(item, "marker1");
    Attachment first = markerOf(item, "marker0");
    if (system_.sites[item.id.index].joint != noJoint) {
      const NodeMotion& node = now_.kinematics.nodes[first.node];
      first.lever_N = node.R_WN.transpose() * (now_.kinematics.point(second).p_WM - node.p_WC);
    }
    add(item.id, kind, second, parts.rest);
    addCounterpart(item.id, kind, first, effort.onFirstNode_W - ofMotor_W);
    if (driven != nullptr) {
      add(item.id, LoadKind::Motor, second, parts.motor);
      addCounterpart(item.id, LoadKind::Motor, first, ofMotor_W);
    }
  }

  void addSpread(ItemId item, int effort, const EffortSpread& spread) {
    const bool isOpen = !now_.selfStress.empty() &&
                        std::abs(now_.selfStress[effort].drive[0]) > outputs::leastSelfStress;
    for (const auto& [marker, onNode_W] : spread(now_.kinematics, now_.efforts[effort])) {
      Wrench wrench = wrenchAt(now_.kinematics.point(marker), onNode_W);
      wrench.isIndeterminate = isOpen ? componentsOf(wrench) : 0;
      add(item, LoadKind::Reaction, marker, wrench);
    }
  }

  void addCoupler(const Coupler& coupler) {
    for (int index = 0; index < coupler.size(); ++index) {
      const Joint& joint = coupler.freedoms[index].joint;
      const CoordinateMotion q = coupler.freedoms[index].measure(now_.kinematics);
      const PointMotion second = now_.kinematics.point(joint.second);
      const double effort = now_.efforts[coupler.effort].drive[index];
      Wrench wrench = wrenchAt(second, effort * q.onSecond);
      if (!now_.selfStress.empty()) {
        const double open = now_.selfStress[coupler.effort].drive[index];
        wrench.isIndeterminate = componentsOf(wrenchAt(second, open * q.onSecond));
      }
      add(coupler.item, LoadKind::Reaction, joint.second, wrench);
      addCounterpart(coupler.item, LoadKind::Reaction, joint.first, effort * q.onFirst);
    }
  }

  const System& system_;
  const Readout& now_;
};

}  // namespace

bool Wrench::isForceOpen() const {
  return isNoticeablyOpen(force_W, isIndeterminate);
}

bool Wrench::isTorqueOpen() const {
  return isNoticeablyOpen(torque_W, isIndeterminate >> 3U);
}

SplitEffort splitEffort(const System& system, const Readout& now, int effort) {
  const Joint* driven = drivenJoint(system, system.effortOwners[effort]);
  SplitEffort parts = split(driven, now.kinematics, now.efforts[effort]);
  if (!now.selfStress.empty()) {
    Effort selfStress = now.selfStress[effort];
    selfStress.torque_W *= system.length;  // It is kept as a force, and the drive is not.
    const SplitEffort open = split(driven, now.kinematics, selfStress);
    parts.motor.isIndeterminate = componentsOf(open.motor);
    parts.rest.isIndeterminate = componentsOf(open.rest);
  }
  return parts;
}

std::vector<AppliedLoad> appliedLoads(const System& system, const Readout& now) {
  LoadList list(system, now);
  for (int effort = 0; effort < std::ssize(system.effortOwners); ++effort) {
    list.addItem(effort);
  }
  return std::move(list.loads);
}

std::string nameOf(const AppliedLoad& load, const System& system) {
  const std::string& name = system.nameOf(load.item);
  if (load.kind == LoadKind::Motor) {
    const Drive& drive = system.drives[system.driveOf(load.item)];
    const bool isHeld = drive.mode == JointMode::Passive || drive.dependency;
    if (isHeld) {
      return name + " hold";
    }
    return name + (toLower(name).ends_with("motor") ? " drive" : " motor");
  }
  return load.kind == LoadKind::Guide ? name + " guide" : name;
}

}  // namespace pivotry
