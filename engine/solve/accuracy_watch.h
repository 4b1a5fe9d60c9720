#pragma once

#include <optional>
#include <vector>

#include "engine/solve/generalized_alpha.h"

namespace pivotry {

/// Looks at each finished step for signs that the answer is poor, and says so once for each kind.
/// These are symptoms, not error estimates. It has no effect on the motion.
class AccuracyWatch {
 public:
  explicit AccuracyWatch(const ConstrainedSolver& solver);

  void reset();

  /// The solver's last evaluation must be that of the step. Throws SolverError if a loop has come
  /// so far apart that going on would be nonsense.
  void inspect(const StepOutcome& outcome, std::vector<Diagnostic>& warnings);

 private:
  // A point mass has no rotation, so what turns is the force that guides it.
  struct Guide {
    ItemId item;
    int side = 0;
    Vec3 direction_W = Vec3::Zero();
  };

  std::optional<Diagnostic> inspectTurns(const StepOutcome& outcome);
  std::optional<Diagnostic> inspectGaps() const;

  const ConstrainedSolver& solver_;
  std::vector<int> loopGroups_;
  std::vector<Guide> guides_;
  bool hasWarnedOfTurn_ = false;
  bool hasWarnedOfGap_ = false;
};

}  // namespace pivotry
