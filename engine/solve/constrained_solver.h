#pragma once

#include <algorithm>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "engine/solve/one_way_correction.h"
#include "engine/sparse/block_ldlt.h"
#include "engine/system/system.h"

namespace pivotry {

/// Chooses H = mass · M + evenMass · E + damping · C + stiffness · K, and the rows. In E, every
/// node has the model's largest mass, at the model's length from its centre.
struct MatrixRequest {
  double stiffness = 0;
  double damping = 0;
  bool withGeometricStiffness = false;
  bool positionRowsOnly = false;
  double mass = 1;
  double evenMass = 0;

  /// The metric of statics, where a body needs no mass: M also has ConstrainedSolver::padding.
  bool padsMasses = false;
  std::span<const double> addedMasses;  ///< By node, at the model's length. It may be empty.

  /// H may be indefinite or all but singular, so it cannot tell which rows are redundant. Those
  /// that the last factorization dropped stay out. It needs the geometric stiffness.
  bool keepsRows = false;

  /// One-way rows push along their Jacobians too, for questions of geometry alone.
  bool isTwoWay = false;
};

/// It shapes the path to an equilibrium, and never the answer.
constexpr MatrixRequest staticMetric{.padsMasses = true};

/// For what can move, whatever the masses are.
constexpr MatrixRequest geometricMetric{.mass = 0, .evenMass = 1, .isTwoWay = true};

/// The one linear problem behind steps, assembly, statics, modes and reactions:
///
///   | H  Gᵀ | | x |   | nodePart |
///   | B  0  | | λ | = | rowPart  |
///
/// in world axes, over the rows that hold. Redundant rows are dropped, and get λ = 0.
/// It holds workspace only. Factors outlive a step only where they would come out the same again.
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

  /// For user functions: the state that is being evaluated. At any other time it is null.
  const State* stateInEvaluation() const { return stateInEvaluation_; }

  /// Factorizes the matrix of the last evaluation. In `state`, it clears the multiplier of each row
  /// that is off or dropped. Returns the reason if the matrix is singular.
  std::optional<Diagnostic> factor(State& state, const MatrixRequest& request = {});

  /// Whether that found such a multiplier that was not yet zero.
  bool hasClearedAMultiplier() const { return hasClearedAMultiplier_; }

  /// The same, but it throws the reason as a SolverError.
  void factorOrThrow(State& state, const MatrixRequest& request = {});

  /// The part of factor() that decides which rows hold. That is enough to measure gaps.
  void activateRows(State& state, const MatrixRequest& request);

  /// Of H, on the motions that the rows allow. The last factorization must have kept its rows.
  int countNegativeEigenvalues() const;

  RowMask droppedRows(int group) const { return pivotsOfGroup(group).dropped; }
  RowMask activeRows(int group) const { return pivotsOfGroup(group).active; }
  RowMask positionRows(int group) const { return positionRows_[group]; }

  /// Whether some row pushes along another direction than its Jacobian.
  bool hasOneWayRows() const { return !equations_.rows.forceDirections.empty(); }

  /// The right-hand side before solve(), and the solution after it.
  std::span<Vec6> nodePart() { return std::span(unknowns_).first(system_.nodes.size()); }
  std::span<Vec6> rowPart() { return std::span(unknowns_).subspan(system_.nodes.size()); }

  /// Sets the node part to  f - M v̇ - ω × J ω - Gᵀ λ.
  void setUnbalancedForces(const State& state);

  void clear() { std::fill(unknowns_.begin(), unknowns_.end(), Vec6::Zero()); }
  void solve();

  /// B x, for one group and any velocities or movements of the nodes.
  Vec6 timesJacobian(int group, std::span<const Vec6> x) const;

  /// M x in world axes, for one node.
  Vec6 timesMass(int node, const Vec6& x) const;

  /// A millionth of the node's mass or, if it has none, of the largest.
  double padding(int node) const {
    const double mass = system_.nodes[node].mass_N.mass;
    return 1e-6 * (mass > 0 ? mass : system_.mass);
  }

  /// Those with a row that may do work.
  const std::vector<int>& drivenGroups() const { return drivenGroups_; }

  /// Of the last evaluation.
  double kineticEnergy() const;

  /// Of the last evaluation, with the work of the rows that drive.
  Power power(const State& state) const;

 private:
  const BlockPivots& pivotsOfGroup(int group) const {
    return pivots_[system_.nodes.size() + group];
  }
  void setUpPivots();
  Vec6 rowWeights(int groupIndex) const;
  void measureLevers();
  bool isConstant(const MatrixRequest& request) const;
  void clearMultiplier(double& multiplier);
  void selectMatrix(const MatrixRequest& request);
  void addMasses(const MatrixRequest& request);
  void addConstraints();
  void addAugmentation(int groupIndex);
  Diagnostic explain(const SingularPivot& pivot) const;

  const System& system_;
  double length_;  // It weighs angles in the present factorization.
  Kinematics kinematics_;
  Equations equations_;
  const State* stateInEvaluation_ = nullptr;
  std::optional<BlockMatrix> leanMatrix_;  // Each is made on first use.
  std::optional<BlockMatrix> fullMatrix_;
  std::optional<BlockMatrix> massMatrix_;
  BlockMatrix* matrix_ = nullptr;
  std::vector<BlockPivots> pivots_;
  std::vector<RowMask> positionRows_;
  std::vector<int> usuallyAugmented_;
  std::vector<int> allGroups_;
  std::span<const int> augmentedGroups_;  // One of those two.
  std::vector<int> drivenGroups_;
  std::vector<Mat6> weightedJacobians_;  // By side: Bᵀ ρ, as it was factorized.
  OneWayCorrection oneWay_;
  bool isTwoWay_ = false;
  bool hasClearedAMultiplier_ = false;
  bool hasConstantMasses_;
  bool hasConstantTangent_;
  std::optional<std::pair<double, double>> constantWeights_;  // Of K and C in constant factors.
  std::vector<Vec6> unknowns_;
};

/// `kinematics` must have as many nodes and angles as the state.
void computeKinematics(const System& system, const State& state, Kinematics& kinematics);

/// Moves a node by a translation and a rotation vector, both in world axes.
inline void displace(NodeState& node, const Vec6& movement_W) {
  node.p_WC += movement_W.head<3>();
  node.q_WN = (rotationFromVector(movement_W.tail<3>()) * node.q_WN).normalized();
}

/// Six components in world axes, from those of a NodeState, and back.
inline Vec6 toWorldAxes(const NodeMotion& node, const Vec6& mixed) {
  return stack(mixed.head<3>(), node.R_WN * mixed.tail<3>());
}
inline Vec6 toStateAxes(const NodeMotion& node, const Vec6& world) {
  return stack(world.head<3>(), node.R_WN.transpose() * world.tail<3>());
}

}  // namespace pivotry
