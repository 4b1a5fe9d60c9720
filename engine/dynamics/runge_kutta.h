#pragma once

#include <vector>

#include "engine/dynamics/step_outcome.h"
#include "engine/dynamics/tableau.h"
#include "engine/solve/constrained_solver.h"

namespace pivotry {

/// The explicit Runge-Kutta method that the settings choose, or else Dormand-Prince. Each stage
/// solves for the accelerations that the constraints allow. Rotations are integrated as vectors
/// from the step's start, which keeps the order on SO(3), and the result is projected on the
/// constraints.
class RungeKutta {
 public:
  explicit RungeKutta(ConstrainedSolver& solver);

  /// One step of length `h`, which ends at `time`. The accelerations of `from` must follow from its
  /// positions and velocities. Throws SolverError if a stage has none.
  StepOutcome step(const State& from, double h, double time, State& to);

  /// Of the last step.
  const LocalError& error() const { return error_; }

  /// Of the last step by Dormand-Prince: about (h ω)² for its fastest vibration, or h / τ for its
  /// fastest decay.
  double stiffness() const { return stiffness_; }

 private:
  using Weights = Tableau::Weights;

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
  const Tableau& tableau_;
  std::vector<Stage> stages_;
  std::vector<Vec6> movements_;  // By node, from the step's start to the last stage.
  std::vector<NodeState> unprojected_;
  LocalError error_;
  double stiffness_ = 0;
};

}  // namespace pivotry
