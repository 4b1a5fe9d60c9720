#pragma once

#include "engine/solve/constrained_solver.h"

namespace pivotry {

/// A drive's one coordinate in the solver's last evaluation, and how exactly it is known.
/// A switch is sought out at one tolerance beyond its threshold, and taken to be there within
/// `band`.
class AxisReading {
 public:
  static constexpr double band = 100;

  AxisReading(const ConstrainedSolver& solver, int driveIndex);

  bool isAtLower() const { return q.value <= drive.lower + 10 * placeTolerance; }
  bool isAtUpper() const { return q.value >= drive.upper - 10 * placeTolerance; }

  /// q̈ in `state`, which must be the one that was evaluated.
  double acceleration(const State& state) const;

  /// What the coordinate's row gives in `state`.
  double holdingEffort(const State& state) const {
    return -state.multipliers[drive.group.index.group][drive.firstRow];
  }
  double effortRoundOff(const State& state) const;

  const Kinematics& kinematics;
  const Drive& drive;
  const Joint& joint;
  CoordinateMotion q;
  SpeedCommand command;

  /// It has a motor that holds a speed. One without a cap is ignored on a joint that cannot move.
  bool hasMotor = false;

  double unit = 1;  ///< A radian, or the size of the largest part.
  double placeTolerance = 0;
  double speedTolerance = 0;

 private:
  const System& system_;
};

}  // namespace pivotry
