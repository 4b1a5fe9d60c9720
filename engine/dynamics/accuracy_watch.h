#pragma once

#include <optional>
#include <vector>

#include "engine/dynamics/step_outcome.h"
#include "engine/solve/constrained_solver.h"

namespace pivotry {

/// Looks at each finished step for signs that the answer is poor, and says so once for each kind.
/// It has no effect on the motion. The solver's last evaluation must be that of the step.
class AccuracyWatch {
 public:
  explicit AccuracyWatch(ConstrainedSolver& solver);

  /// It will not repeat the warnings of the other.
  void succeed(const AccuracyWatch& earlier);

  /// For fixed steps of second order: whether a body or a rod turned too far.
  void inspectTurns(const StepOutcome& outcome, std::vector<Diagnostic>& warnings);

  /// Throws SolverError if a loop has come so far apart that going on would be nonsense.
  void inspectGaps(std::vector<Diagnostic>& warnings);

  /// Now and then, since it takes a pass over every beam.
  void inspectBends(std::int64_t stepsTaken, std::vector<Diagnostic>& warnings);

 private:
  // A point mass has no rotation, so what turns is the force that guides it.
  struct Guide {
    ItemId item;
    int side = 0;
    Vec3 direction_W = Vec3::Zero();
  };

  std::optional<Diagnostic> findWideTurn(const StepOutcome& outcome);

  ConstrainedSolver& solver_;
  std::vector<int> loopGroups_;
  std::vector<Guide> guides_;
  bool hasWarnedOfTurn_ = false;
  bool hasWarnedOfGap_ = false;
  bool hasWarnedOfKink_ = false;
};

/// Says once when the energy balance is off by much of the energy that has changed hands.
class EnergyWatch {
 public:
  void inspect(const Readout& readout, const System& system, std::vector<Diagnostic>& warnings);

  /// After every step, or a motor could give energy and take it back unseen.
  void noteWork(double work) { turnover_ = std::max(turnover_, std::abs(work)); }

 private:
  std::optional<Totals> first_;  // What it watches is the change since then.
  double turnover_ = 0;
  bool hasWarned_ = false;
};

}  // namespace pivotry
