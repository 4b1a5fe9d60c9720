#pragma once

#include <vector>

#include "engine/statics/linearization.h"

namespace pivotry::python {

/// The forces of a system's flexible bodies, to first order about one state. A slender body is so
/// much stiffer along itself than across that differences of its real forces would lose the
/// bending.
class LinearStrands {
 public:
  /// It evaluates `state` with the solver, which must outlive it.
  LinearStrands(ConstrainedSolver& solver, const State& state);

  /// In forces of the solver's last evaluation, puts these in place of the real ones.
  void replaceIn(std::span<Vec6> forces_W);

 private:
  NodeVector realForces();

  const ConstrainedSolver& solver_;
  std::vector<const Batch*> batches_;
  Equations scratch_;
  std::vector<NodeMotion> origin_;
  NodeVector forces_W_;
  Tangent stiffness_;
  Tangent damping_;
};

}  // namespace pivotry::python
