#pragma once

#include <cstdint>
#include <memory>
#include <string_view>
#include <vector>

#include "engine/dynamics/accuracy_watch.h"
#include "engine/dynamics/crossing.h"
#include "engine/dynamics/generalized_alpha.h"
#include "engine/dynamics/runge_kutta.h"
#include "engine/solve/run_log.h"

namespace pivotry {

/// Chooses time steps and takes them. All that it chooses by is in the state, so the same state
/// always gives the same step. What it keeps itself only stops it from repeating a warning.
class Stepper {
 public:
  /// Fixed or error-controlled, as the system's settings ask.
  static std::unique_ptr<Stepper> create(ConstrainedSolver& solver);
  virtual ~Stepper() = default;

  /// Takes over a run from another, whose warnings it will not repeat.
  void succeed(const Stepper& earlier);

  /// Where the next step will end, unless it has to be shortened.
  virtual double plannedEnd(const State& state) const = 0;

  /// Takes the next step, in pieces if a limit, a motor, friction or a coupler switches within it.
  /// Throws SolverError, and then leaves the motion as it was.
  void advance(State& state, RunLog& log);

  /// Takes a copy of the run to a time within its next step, as accurately as that step would.
  /// So outputs can be had at any time, and asking for them changes no step. Throws SolverError.
  /// Returns false, and leaves the copy of no use, if that step turns out far too long to be taken.
  bool branchTo(State& state, double time);

 protected:
  /// `stepTowards` may throw it to end a branch.
  struct TooManyPieces {};

  explicit Stepper(ConstrainedSolver& constrainedSolver);

  virtual bool isExplicit(const State& state) const = 0;

  // These two keep every grip as it is.
  virtual void takeStep(State& state, RunLog& log) = 0;
  virtual void stepTowards(State& state, double time) = 0;

  /// Newton's leftover error over h² would swamp a step that is below this share of the usual.
  static constexpr double shortestImplicitShare = 1e-5;

  /// Gives `trial`, after an implicit step of length `h`, the velocities and accelerations that its
  /// joints allow. The step's work is booked again, with the better reactions.
  void settleTrial(double h);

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
  RungeKutta explicitMethod;
  AccuracyWatch watch;
  State trial;
  bool hasWarnedOfStepSize = false;
  bool isBranching = false;
  double peakInspectedSpeed = 0;  ///< Of the fixed steps whose error was estimated.

  /// Then each step must end with accelerations and multipliers that follow from its motion.
  const bool hasEvents;

 private:
  void glideTo(State& state, double time);
  CrossingSearch searchFrom(const State& from);
  double horizonOf(const CrossingSearch& search, const State& state, double end) const;
  void switchAt(State& state, ItemId cause, std::int64_t earlierEvents, RunLog& log);
  void passEvents(State& state, double end, RunLog& log);

  std::vector<Diagnostic> warned_;
  double markedTime_ = 0;  // When the pace of events was last checked.
};

std::unique_ptr<Stepper> createFixedStepper(ConstrainedSolver& solver);
std::unique_ptr<Stepper> createAdaptiveStepper(ConstrainedSolver& solver);

}  // namespace pivotry
