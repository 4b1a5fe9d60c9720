#pragma once

#include <vector>

#include "engine/dynamics/step_outcome.h"
#include "engine/solve/constrained_solver.h"

namespace pivotry {

/// The index-3 generalized-alpha method on R³ × SO(3), of Brüls, Cardona and Arnold (2012):
///
///   q₊ = q ∘ exp(h v + h² (½ - β) a + h² β a₊)
///   v₊ = v + h (1 - γ) a + h γ a₊
///   (1 - αm) a₊ + αm a = (1 - αf) v̇₊ + αf v̇
///
/// with the equations of motion and the constraints met at the step's end. Newton's unknowns are
/// v̇₊ and λ₊, so the matrix tends to that of the masses as h shrinks, and stays well conditioned.
/// With αm = αf = 0 it is the trapezoidal rule.
class GeneralizedAlpha {
 public:
  explicit GeneralizedAlpha(ConstrainedSolver& solver);

  /// One step of length `h`, which ends at `time`. `to` means nothing unless it converged.
  StepOutcome step(const State& from, double h, double time, State& to);

  /// Of the step just taken, before the solver is used for anything else.
  LocalError estimateError(const State& from, double h, const State& to);

  /// A second estimate, for two states whose accelerations follow from their motion. It leaves out
  /// strands, whose fastest modes come from their division and are meant to be damped away.
  void includeSettledError(const State& from, double h, const State& to, LocalError& error) const;

 private:
  struct Progress {
    double correction = 0;  // The largest change of position in this iteration.
    double tolerance = 0;
    double roundOff = 0;
  };

  double errorOf(int node, const Vec6& changeOfAcceleration, double h) const;
  bool iterate(const State& from, double h, bool isThorough, State& to, StepOutcome& outcome);
  void predict(const State& from, double h, double trend, State& to);
  void setRowPart(const MatrixRequest& weights);
  void integrateErrors(const State& from, double h, State& to) const;
  Progress correct(const State& from, const MatrixRequest& weights, State& to,
                   StepOutcome& outcome);

  ConstrainedSolver& solver_;
  const NewtonSettings& settings_;
  double alphaM_ = 0;
  double alphaF_ = 0;
  double gamma_ = 0;
  double beta_ = 0;
  double share_ = 0;  // ∂a₊/∂v̇₊
  double trend_ = 0;  // ∂v̇₊/∂(a - v̇) in the first guess.
  std::vector<int> turningNodes_;
  std::vector<double> levers_;   // By node: what its angles are measured by.
  std::vector<Vec6> movements_;  // By node: the argument of exp.
};

}  // namespace pivotry
