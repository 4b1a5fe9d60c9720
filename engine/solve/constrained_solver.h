#pragma once

#include <optional>
#include <span>
#include <vector>

#include "engine/solve/one_way_correction.h"
#include "engine/sparse/block_ldlt.h"
#include "engine/system/system.h"

namespace pivotry {

/// Chooses H = M + damping · C + stiffness · K, and the rows.
struct MatrixRequest {
  double stiffness = 0;
  double damping = 0;
  bool withGeometricStiffness = false;
  bool positionRowsOnly = false;
};

/// The one linear problem behind steps, assembly, restarts and reactions:
///
///   | H  Gᵀ | | x |   | nodePart |
///   | B  0  | | λ | = | rowPart  |
///
/// in world axes, over the rows that hold. Redundant rows are dropped, and get λ = 0.
/// It holds workspace only: nothing in it carries over from one step to the next.
class ConstrainedSolver {
 public:
  /// The system must outlive it.
  explicit ConstrainedSolver(const System& system);

  const System& system() const { return system_; }

  /// Works out the kinematics, the forces, the residuals and the Jacobians.
  void evaluate(const State& state);

  /// Adds the rows' time derivatives and biases to the last evaluation.
  void evaluateRates();

  const Kinematics& kinematics() const { return kinematics_; }
  const Equations& equations() const { return equations_; }

  /// Factorizes the matrix of the last evaluation. In `state`, it fixes the multiplier of each row
  /// that is not solved for. Returns the reason if the matrix is singular.
  std::optional<Diagnostic> factor(State& state, const MatrixRequest& request = {});

  RowMask droppedRows(int group) const { return pivotsOfGroup(group).dropped; }
  RowMask activeRows(int group) const { return pivotsOfGroup(group).active; }

  /// The right-hand side before solve(), and the solution after it.
  std::span<Vec6> nodePart() { return std::span(unknowns_).first(system_.nodes.size()); }
  std::span<Vec6> rowPart() { return std::span(unknowns_).subspan(system_.nodes.size()); }

  /// Sets the node part to  f - M v̇ - ω × J ω - Gᵀ λ.
  void setUnbalancedForces(const State& state);

  void solve();

 private:
  const BlockPivots& pivotsOfGroup(int group) const {
    return pivots_[system_.nodes.size() + group];
  }
  void setUpPivots();
  Vec6 rowWeights(int groupIndex) const;
  void measureLevers();
  void selectMatrix(bool withGeometricStiffness);
  void activateRows(State& state, bool positionRowsOnly);
  void addMasses();
  void addConstraints();
  void addAugmentation(int groupIndex);
  Diagnostic explain(const SingularPivot& pivot) const;

  const System& system_;
  double length_;  // It weighs angles in the present factorization.
  Kinematics kinematics_;
  Equations equations_;
  BlockMatrix leanMatrix_;
  std::optional<BlockMatrix> fullMatrix_;
  BlockMatrix* matrix_ = &leanMatrix_;
  std::vector<BlockPivots> pivots_;
  std::vector<int> augmentedGroups_;
  std::vector<Mat6> weightedJacobians_;  // By side: Bᵀ ρ, as it was factorized.
  OneWayCorrection oneWay_;
  std::vector<Vec6> unknowns_;
};

/// Six components in world axes, from those of a NodeState, and back.
inline Vec6 toWorldAxes(const NodeMotion& node, const Vec6& mixed) {
  return stack(mixed.head<3>(), node.R_WN * mixed.tail<3>());
}
inline Vec6 toStateAxes(const NodeMotion& node, const Vec6& world) {
  return stack(world.head<3>(), node.R_WN.transpose() * world.tail<3>());
}

}  // namespace pivotry
