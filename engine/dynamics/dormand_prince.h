#pragma once

#include <array>
#include <vector>

#include "engine/dynamics/step_outcome.h"
#include "engine/solve/constrained_solver.h"

namespace pivotry {

/// The explicit Runge-Kutta pair of orders 5 and 4 by Dormand and Prince (1980). Each stage solves
/// for the accelerations that the constraints allow. Rotations are integrated as vectors from the
/// step's start, which keeps the order on SO(3), and the result is projected on the constraints.
class DormandPrince {
 public:
  explicit DormandPrince(ConstrainedSolver& solver);

  /// One step of length `h`, which ends at `time`. The accelerations of `from` must follow from its
  /// positions and velocities. Throws SolverError if a stage has none.
  StepOutcome step(const State& from, double h, double time, State& to);

  /// Of the last step.
  const LocalError& error() const { return error_; }

  /// Of the last step: about (h ω)² for its fastest vibration, or h / τ for its fastest decay.
  double stiffness() const { return stiffness_; }

 private:
  static constexpr std::size_t stageCount = 7;
  using Weights = std::array<double, stageCount>;

  struct Rates {
    Vec6 movement = Vec6::Zero();
    Vec6 velocity = Vec6::Zero();
  };

  struct Stage {
    std::vector<Rates> nodes;
    Power power;
    std::vector<double> controlErrors;
  };

  Rates combine(const Weights& weights, std::size_t count, int node) const;
  void takeStage(std::size_t stage, const State& from, double h, State& to);
  static void keepScalarRates(const State& state, Stage& stage);
  void measure(double h, StepOutcome& outcome);
  bool project(double h, State& to);

  ConstrainedSolver& solver_;
  std::array<Stage, stageCount> stages_;
  std::vector<Vec6> movements_;  // By node, from the step's start to the last stage.
  std::vector<NodeState> unprojected_;
  LocalError error_;
  double stiffness_ = 0;
};

}  // namespace pivotry
