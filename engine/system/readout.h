#pragma once

#include <vector>

#include "engine/system/kinematics.h"

namespace pivotry {

/// What a joint or a connector applies at its second marker, or a load at its only one.
struct Effort {
  Vec3 force_W = Vec3::Zero();
  Vec3 torque_W = Vec3::Zero();  ///< About the marker.
  double power = 0;              ///< Given to all that the item acts on.
  double potential = 0;          ///< The energy that it stores.

  /// What a joint or a connector applies to the node of its first marker, about that node's centre
  /// of mass. It need not be the opposite: a gear ratio, say, leans on the world.
  Vec6 onFirstNode_W = Vec6::Zero();

  // Along a joint's coordinates, on its second frame. They are part of the force and the torque.
  // A coupler has only the first, with one component for each of its joints.
  Vec3 drive = Vec3::Zero();  ///< Of its motor, or of what holds it in place or to its master.
  double friction = 0;
  double limit = 0;

  /// Adds what acts on the marker's node, about that node's centre of mass.
  void addAt(const PointMotion& marker, const Vec6& onNode_W) {
    force_W += onNode_W.head<3>();
    torque_W += onNode_W.tail<3>() - marker.lever_W.cross(onNode_W.head<3>());
  }
};

/// The three values by which a load may be drawn. A scalar load has them in x.
struct LoadValue {
  Vec3 applied_W = Vec3::Zero();   ///< What the solver used.
  Vec3 unscaled_W = Vec3::Zero();  ///< The same without the load factor.
  Vec3 stored_W = Vec3::Zero();    ///< The same without the user function too.
};

/// Of the whole model.
struct Totals {
  double kinetic = 0;
  double potential = 0;
  double work = 0;
  double dissipated = 0;
  double energyError = 0;
  Vec3 momentum_W = Vec3::Zero();
  Vec3 angularMomentum_W = Vec3::Zero();  ///< About the world's origin.
  double largestGap = 0;                  ///< Of any constraint on a distance,
  double largestAngularGap = 0;           ///< and on an angle.
};

/// What is reported of one instant.
struct Readout {
  Kinematics kinematics;
  std::vector<Vec6> accelerations_W;  ///< By node.
  std::vector<Vec6> multipliers;      ///< By constraint group.
  std::vector<Effort> efforts;        ///< In the order of System::effortOwners.
  std::vector<LoadValue> loads;       ///< By load index.
  Totals totals;
  std::vector<double> sensors;  ///< The components of each of System::sensors in turn.

  /// Empty unless constraints are redundant. Then any multiple of these could be added to the
  /// efforts, so whatever they touch is indeterminate. They are of order 1.
  std::vector<Effort> selfStress;
};

}  // namespace pivotry
