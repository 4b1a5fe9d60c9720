#pragma once

#include <bitset>
#include <string>
#include <vector>

#include "engine/system/system.h"

// Every force and torque of an instant, with where it acts: for arrows, peaks and free-body
// diagrams. It follows from efforts and markers, so no item type needs code for it.

namespace pivotry {

struct Wrench {
  Vec3 force_W = Vec3::Zero();
  Vec3 torque_W = Vec3::Zero();  ///< About the point where it acts.

  /// By component of the force, and then of the torque: redundant constraints leave it open.
  std::bitset<6> isIndeterminate;

  /// Whether the components that are open make a noticeable part of it. In a planar linkage of
  /// spatial hinges they do not.
  bool isForceOpen() const;
  bool isTorqueOpen() const;
};

/// What an item applies at its last marker.
struct SplitEffort {
  Wrench motor;  ///< Of a joint's motor, or of what holds it in place or to its master.
  Wrench rest;
};

/// `effort` is an index into Readout::efforts.
SplitEffort splitEffort(const System& system, const Readout& now, int effort);

enum class LoadKind {
  Load,
  Reaction,  ///< Of a joint or a coupler.
  Spring,
  Motor,
  Guide  ///< What keeps a body in its plane, on its axis or on its rail.
};

struct AppliedLoad : Wrench {
  ItemId item;
  LoadKind kind = LoadKind::Load;
  int node = groundNode;
  Vec3 p_W = Vec3::Zero();
  bool isCounterpart = false;  ///< It acts at the first of two markers.
  int otherNode = groundNode;  ///< That of its counterpart, if it has one.
};

/// Those on the ground too. Items that are not active are left out.
std::vector<AppliedLoad> appliedLoads(const System& system, const Readout& now);

/// "crank pin", "crank bearing motor" and so on.
std::string nameOf(const AppliedLoad& load, const System& system);

}  // namespace pivotry
