#pragma once

#include <vector>

#include "engine/solve/constrained_solver.h"
#include "engine/solve/scatter.h"

namespace pivotry {

/// One column for each node: movements or forces, in world axes.
using NodeVector = Eigen::Matrix<double, 6, Eigen::Dynamic>;

inline double dot(const NodeVector& a, const NodeVector& b) {
  return a.cwiseProduct(b).sum();
}

/// A fixed pattern without any symmetry. Each call with the same `scatter` gives another.
NodeVector scattered(const System& system, Scatter& scatter);

/// The solver's node part, and the way to set it with the row part zero.
NodeVector nodePartOf(ConstrainedSolver& solver);
void setNodePart(ConstrainedSolver& solver, const NodeVector& forces);

/// The stiffness or the damping of the solver's last evaluation. It need not be symmetric.
class Tangent {
 public:
  explicit Tangent(const System& system);

  void assemble(const ConstrainedSolver& solver, TangentRequest request);

  /// Of these batches alone.
  void assemble(const ConstrainedSolver& solver, TangentRequest request,
                std::span<const Batch* const> batches);

  NodeVector times(const NodeVector& x) const;
  NodeVector skewPartTimes(const NodeVector& x) const;
  bool isSymmetric() const { return skewPart_.empty(); }

  /// By node: the largest entry of its diagonal block, with angles as arcs of the model's length.
  Eigen::ArrayXd largestEntries() const;

 private:
  const System& system_;
  BlockMatrix symmetricPart_;
  std::vector<SkewBlock> skewPart_;
};

/// The equations of a pose at rest, to first order, on the motions that the joints allow.
/// M is the static metric, and K includes the stiffness of loads and of joints under load.
class Linearization {
 public:
  explicit Linearization(ConstrainedSolver& solver);

  /// Evaluates `state`, and sets its multipliers. Throws SolverError.
  void update(State& state);

  const Tangent& stiffness() const { return stiffness_; }

  /// What the joints do not balance, and the accelerations that it would cause.
  const NodeVector& unbalancedForces() const { return forces_; }
  const NodeVector& accelerations() const { return accelerations_; }

  /// The largest load or reaction, and the largest stiffness: the scales of round-off.
  double forceScale() const { return nodeForces_.maxCoeff(); }
  double stiffnessScale() const { return nodeStiffnesses_.maxCoeff(); }

  /// The stiffness whose round-off a slow motion feels. Along a strand, much of that cancels.
  double roundOffStiffness() const { return (roundOffShares_ * nodeStiffnesses_).maxCoeff(); }

  enum class Factors { Singular, Indefinite, Definite };

  /// Factorizes the symmetric part of K + shift · M. Each node gets a cushion, a stiffness just
  /// above its own round-off, so that a neutral motion is neither singular nor driven by noise.
  /// A test of stability asks for a wider margin beside the forces.
  Factors factor(State& state, double shift, double margin = 1);

  /// x from (K + shift · M) x = forces, with the last shift.
  NodeVector solve(const NodeVector& forces);
  NodeVector solveSymmetricPart(const NodeVector& forces);

  /// The same, with a movement that also closes the gaps of the solver's last evaluation.
  NodeVector solveAndClose(const NodeVector& forces);

  NodeVector timesMetric(const NodeVector& x) const;

  /// Of the largest node's movement, with angles as arcs of the model's length.
  double sizeOf(const NodeVector& movements) const;
  double sizeOfForces(const NodeVector& forces) const;
  int nodeThatMovesMost(const NodeVector& movements) const;

 private:
  ConstrainedSolver& solver_;
  const System& system_;
  Tangent stiffness_;
  NodeVector forces_;
  NodeVector accelerations_;
  Eigen::ArrayXd nodeForces_;
  Eigen::ArrayXd nodeStiffnesses_;
  Eigen::ArrayXd roundOffShares_;
  double matrixScale_ = 1;  // The solver holds this times the matrix.
};

}  // namespace pivotry
