#pragma once

#include <cstdint>
#include <memory>
#include <string_view>
#include <vector>

#include "engine/dynamics/accuracy_watch.h"
#include "engine/dynamics/dormand_prince.h"
#include "engine/dynamics/generalized_alpha.h"
#include "engine/solve/run_log.h"

namespace pivotry {

/// Chooses time steps and takes them. All that it chooses by is in the state, so the same state
/// always gives the same step. What it keeps itself only stops it from repeating a warning.
class Stepper {
 public:
  /// Fixed or error-controlled, as the system's settings ask.
  static std::unique_ptr<Stepper> create(ConstrainedSolver& solver);
  virtual ~Stepper() = default;

  /// Where the next step will end, unless it has to be shortened.
  virtual double plannedEnd(const State& state) const = 0;

  /// Takes the next step. Throws SolverError, and then leaves the motion as it was.
  virtual void advance(State& state, RunLog& log) = 0;

  /// Takes a copy of the run to a time within its next step, as accurately as that step would.
  /// So outputs can be had at any time, and asking for them changes no step. Throws SolverError.
  virtual void branchTo(State& state, double time) = 0;

 protected:
  explicit Stepper(ConstrainedSolver& constrainedSolver);

  /// Newton's leftover error over h² would swamp a step that is below this share of the usual.
  static constexpr double shortestImplicitShare = 1e-5;

  /// Makes `trial` the state. Throws SolverError if it has run away.
  void accept(State& state, double h);

  /// The fastest node's speed, with angles as arcs of the model's length.
  double topSpeedIn(const State& state) const;

  /// Throws a SolverError that names the node's body, and what acts on it most strongly.
  [[noreturn]] void fail(const State& state, int node, std::string_view problem,
                         std::string_view remedy);

  ConstrainedSolver& solver;
  const SolverSettings& settings;
  GeneralizedAlpha implicitMethod;
  DormandPrince explicitMethod;
  AccuracyWatch watch;
  State trial;
};

std::unique_ptr<Stepper> createFixedStepper(ConstrainedSolver& solver);
std::unique_ptr<Stepper> createAdaptiveStepper(ConstrainedSolver& solver);

}  // namespace pivotry
