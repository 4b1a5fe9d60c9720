#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "engine/core/geometry.h"
#include "engine/system/constraint_row.h"
#include "engine/system/coupler_state.h"
#include "engine/system/drive_state.h"

namespace pivotry {

/// Translation is in world axes, and rotation in the node's axes.
struct NodeState {
  Vec6 velocity = Vec6::Zero();
  Vec6 acceleration = Vec6::Zero();
  Vec6 pseudoAcceleration = Vec6::Zero();  ///< The integrator's history.
  Quat q_WN = Quat::Identity();
  Vec3 p_WC = Vec3::Zero();  ///< A one-coordinate node keeps its coordinate in x.
};

/// What the choice of the next time step depends on. Angles count as arcs of the model's length.
struct StepControl {
  double origin = 0;  ///< When stepping began. Fixed steps end on multiples, so time cannot drift.
  std::int64_t stepsTaken = 0;
  double lastSize = 0;  ///< The integrator's history belongs to this.
  double nextSize = 0;

  /// A step of the last size may end with a first correction of so many times Newton's tolerance.
  double newtonAllowance = 1;
  static constexpr double largestNewtonAllowance = 10;

  // The scales that errors are measured by, so that a small vibration is as accurate as a swing.
  double peakSpeed = 0;
  double travel = 0;

  // For the automatic choice of a method.
  bool isStiff = false;
  std::int64_t evidence = 0;  ///< Steps that speak for the other method, less those against.
  std::int64_t patience = 0;  ///< How much evidence of stiffness is needed.
  double explicitSize = 0;    ///< The step at which the explicit method gave up.

  double markedTime = 0;  ///< When progress was last checked.
};

/// The rates at which energy enters and leaves, other than from potentials.
struct Power {
  double supplied = 0;
  double dissipated = 0;

  Power& operator+=(const Power& other) {
    supplied += other.supplied;
    dissipated += other.dissipated;
    return *this;
  }
};

/// The energy's books: kinetic + potential - work + dissipated stays at `opening`.
struct EnergyAccount {
  double opening = 0;
  double work = 0;
  double dissipated = 0;
  Power power;  ///< At this instant.
};

/// Everything that is needed to go on from an instant.
struct State {
  double time = 0;
  double loadFactor = 1;
  std::vector<NodeState> nodes;
  std::vector<Vec6> multipliers;  ///< By constraint group.
  std::vector<std::array<RowMode, 6>> rowModes;
  std::vector<double> angles;  ///< Of System::countedAngles, with their whole turns.
  std::vector<DriveState> drives;
  std::vector<CouplerState> couplers;
  /// By load index: the stored values, once a step function has set one. Until then it is empty.
  std::vector<Vec3> loadValues;
  StepControl control;
  EnergyAccount account;
};

}  // namespace pivotry
