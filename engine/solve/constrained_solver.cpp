#include "engine/solve/constrained_solver.h"

#include <algorithm>

#include <fmt/core.h>

#include "engine/core/large_pages.h"
#include "engine/core/scoped_value.h"
#include "engine/sparse/lanes.h"
#include "engine/system/elimination.h"
#include "engine/system/mass_coupling.h"

namespace pivotry {
namespace {

// With ρ Bᵀ B added to the masses, the pivot of an independent row is about 1 / ρ, whatever the
// masses are. These are the shares of that below which a row is redundant, or singular.
constexpr double redundantPivot = 1e-8;
constexpr double singularPivot = 1e-22;

// A light node has no inertia if its pivot is below this share of the largest mass.
constexpr double masslessPivot = 1e-13;

}  // namespace

ConstrainedSolver::ConstrainedSolver(const System& system)
    : system_(system),
      length_(system.length),
      oneWay_(system),
      hasConstantMasses_(std::ranges::none_of(system.nodes, &Node::canTurn)),
      hasConstantTangent_(std::ranges::all_of(system.batches, &Batch::hasConstantTangent)),
      unknowns_(system.nodes.size() + system.groups.size(), Vec6::Zero()) {
  kinematics_.nodes.resize(system.nodes.size());
  kinematics_.angles.resize(system.countedAngles.size());
  equations_.forces_W.resize(system.nodes.size());
  equations_.controlErrors.resize(system.drives.size());
  positionRows_.resize(system.groups.size());
  RowValues& rows = equations_.rows;
  rows.residuals.assign(system.groups.size(), Vec6::Zero());
  rows.timeDerivatives = rows.residuals;
  rows.biases = rows.residuals;
  rows.gains = rows.residuals;
  fillOnLargePages(rows.jacobians, system.sides.size(), Mat6::Zero());
  if (std::any_of(system.groups.begin(), system.groups.end(),
                  [](const ConstraintGroup& group) { return group.hasOneWayRows; })) {
    rows.forceDirections = rows.jacobians;
  }
  setUpPivots();
}

void ConstrainedSolver::setUpPivots() {
  const Elimination& elimination = *system_.elimination;
  const double inertia = system_.mass * length_ * length_;
  pivots_.reserve(system_.nodes.size() + system_.groups.size());
  for (std::size_t node = 0; node < system_.nodes.size(); ++node) {
    BlockPivots& pivots = pivots_.emplace_back();
    pivots.active = system_.nodes[node].components;
    if (elimination.topology.isLight[node]) {
      pivots.floor = masslessPivot * stack(Vec3::Constant(system_.mass), Vec3::Constant(inertia));
    }
  }
  for (int group = 0; group < std::ssize(system_.groups); ++group) {
    pivots_.push_back(
        {singularPivot * rowWeights(group).cwiseInverse(), elimination.mayDrop[group]});
    if (elimination.isAugmented[group]) {
      usuallyAugmented_.push_back(group);
    }
    allGroups_.push_back(group);
    const auto rows = system_.rows.begin() + system_.groups[group].firstRow;
    if (std::any_of(rows, rows + system_.groups[group].rowCount,
                    [](const RowDeclaration& row) { return row.isDriven || row.isOneWay; })) {
      drivenGroups_.push_back(group);
    }
  }
}

// ρ, times length² for an angle.
Vec6 ConstrainedSolver::rowWeights(int groupIndex) const {
  const ConstraintGroup& group = system_.groups[groupIndex];
  Vec6 weights = Vec6::Constant(system_.mass);
  for (int row = 0; row < group.rowCount; ++row) {
    weights[row] *= system_.rows[group.firstRow + row].isAngle ? length_ * length_ : 1;
  }
  return weights;
}

// A slider's lever grows with its travel. Were angles still weighed by a far shorter length, the
// rows that hold them would look redundant.
void ConstrainedSolver::measureLevers() {
  double longestSquared = system_.length * system_.length;
  for (const int index : augmentedGroups_) {
    const ConstraintGroup& group = system_.groups[index];
    for (int side = group.firstSide; side < group.firstSide + group.sideCount; ++side) {
      const bool canTurn = system_.nodes[system_.sides[side].node].canTurn();
      for (int row = 0; canTurn && row < group.rowCount; ++row) {
        if (!system_.rows[group.firstRow + row].isAngle) {
          const Vec6 jacobian = equations_.rows.jacobians[side].col(row);
          longestSquared = std::max(longestSquared, jacobian.tail<3>().squaredNorm());
        }
      }
    }
  }
  length_ = std::sqrt(longestSquared);
}

[[gnu::flatten]] void computeKinematics(const System& system, const State& state,
                                        Kinematics& kinematics) {
  kinematics.time = state.time;
  kinematics.loadFactor = state.loadFactor;
  for (int angle = 0; angle < std::ssize(state.angles); ++angle) {
    kinematics.angles[angle] = system.countedAngles[angle].isInEquations
                                   ? system.angleIn(state, angle)
                                   : state.angles[angle];
  }
  kinematics.drives = state.drives;
  kinematics.couplers = state.couplers;
  kinematics.loadValues = state.loadValues;
  for (std::size_t index = 0; index < state.nodes.size(); ++index) {
    const NodeState& node = state.nodes[index];
    NodeMotion& motion = kinematics.nodes[index];
    motion.p_WC = node.p_WC;
    motion.v_WC = node.velocity.head<3>();
    motion.q_WN = node.q_WN;
    if (system.inertias[index].canTurn) {
      motion.R_WN = node.q_WN.toRotationMatrix();
      motion.w_WN = motion.R_WN * node.velocity.tail<3>();
    } else {
      motion.R_WN.setIdentity();
      motion.w_WN.setZero();
    }
  }
}

void ConstrainedSolver::evaluate(const State& state) {
  const ScopedValue<const State*> inEvaluation(stateInEvaluation_, &state);
  computeKinematics(system_, state, kinematics_);
  equations_.power = {};
  std::ranges::fill(equations_.forces_W, Vec6::Zero());
  for (const auto& batch : system_.batches) {
    batch->evaluate(kinematics_, equations_);
  }
}

void ConstrainedSolver::evaluateRates() {
  for (const auto& batch : system_.batches) {
    batch->evaluateRates(kinematics_, equations_.rows);
  }
}

std::optional<Diagnostic> ConstrainedSolver::factor(State& state, const MatrixRequest& request) {
  hasClearedAMultiplier_ = false;
  const std::pair weights(request.stiffness, request.damping);
  if (constantWeights_ == weights && isConstant(request)) {
    return std::nullopt;
  }
  constantWeights_.reset();
  selectMatrix(request);
  augmentedGroups_ = request.keepsRows ? allGroups_ : usuallyAugmented_;
  if (!augmentedGroups_.empty()) {
    weightedJacobians_.resize(system_.sides.size(), Mat6::Zero());
  }
  activateRows(state, request);
  matrix_->setZero();
  addMasses(request);
  addConstraints();
  if (request.stiffness != 0 || request.damping != 0) {
    const TangentRequest tangent{request.stiffness, request.damping, request.withGeometricStiffness,
                                 state.multipliers};
    for (const auto& batch : system_.batches) {
      batch->addTangent(kinematics_, tangent, *matrix_);
    }
  }

  const bool mayUseSecondThread = system_.settings.solver.threadCount > 1;
  if (const auto pivot = factorInPlace(*matrix_, pivots_, mayUseSecondThread)) {
    return explain(*pivot);
  }
  for (const int group : augmentedGroups_) {
    for (int row = 0; row < system_.groups[group].rowCount; ++row) {
      if (droppedRows(group)[row]) {
        clearMultiplier(state.multipliers[group][row]);
      }
    }
  }
  isTwoWay_ = request.isTwoWay;
  if (!isTwoWay_) {
    oneWay_.prepare(*matrix_, equations_.rows);
  }
  if (isConstant(request)) {
    constantWeights_ = weights;
  }
  return std::nullopt;
}

// As for point masses, alone or on linear springs.
bool ConstrainedSolver::isConstant(const MatrixRequest& request) const {
  const bool isPlain = request.mass == 1 && request.evenMass == 0 && !request.padsMasses &&
                       request.addedMasses.empty() && !request.withGeometricStiffness;
  const bool needsTangent = request.stiffness != 0 || request.damping != 0;
  return system_.groups.empty() && hasConstantMasses_ && isPlain &&
         (hasConstantTangent_ || !needsTangent);
}

void ConstrainedSolver::clearMultiplier(double& multiplier) {
  hasClearedAMultiplier_ = hasClearedAMultiplier_ || multiplier != 0;
  multiplier = 0;
}

void ConstrainedSolver::factorOrThrow(State& state, const MatrixRequest& request) {
  if (const std::optional<Diagnostic> singular = factor(state, request)) {
    throw SolverError(singular->item, singular->message);
  }
}

// Each row that holds gives the whole matrix one negative eigenvalue.
int ConstrainedSolver::countNegativeEigenvalues() const {
  int count = countNegativePivots(*matrix_);
  for (const int group : allGroups_) {
    count -= static_cast<int>(activeRows(group).count());
  }
  return count;
}

// The fewer links a layout has, the less fill.
void ConstrainedSolver::selectMatrix(const MatrixRequest& request) {
  const Elimination& elimination = *system_.elimination;
  if (request.withGeometricStiffness) {
    if (!fullMatrix_) {
      fullMatrix_.emplace(
          std::make_shared<BlockLayout>(elimination.topology.pattern, elimination.order, true));
    }
    matrix_ = &*fullMatrix_;
  } else if (request.stiffness == 0 && request.damping == 0 && elimination.massLayout) {
    if (!massMatrix_) {
      massMatrix_.emplace(elimination.massLayout);
    }
    matrix_ = &*massMatrix_;
  } else {
    if (!leanMatrix_) {
      leanMatrix_.emplace(elimination.layout);
    }
    matrix_ = &*leanMatrix_;
  }
}

void ConstrainedSolver::activateRows(State& state, const MatrixRequest& request) {
  for (std::size_t index = 0; index < system_.groups.size(); ++index) {
    const ConstraintGroup& group = system_.groups[index];
    RowMask active;
    for (int row = 0; row < group.rowCount; ++row) {
      const RowMode mode = state.rowModes[index][row];
      positionRows_[index][row] = mode == RowMode::HoldsPosition;
      active[row] =
          request.positionRowsOnly ? mode == RowMode::HoldsPosition : mode != RowMode::Off;
      if (mode == RowMode::Off) {
        clearMultiplier(state.multipliers[index][row]);
      }
    }
    BlockPivots& pivots = pivots_[system_.nodes.size() + index];
    pivots.active = request.keepsRows ? pivots.active & ~pivots.dropped : active;
    pivots.mayDrop = !request.keepsRows && system_.elimination->mayDrop[index];
    pivots.dropped.reset();
  }
}

[[gnu::flatten]] void ConstrainedSolver::addMasses(const MatrixRequest& request) {
  for (int node = 1; node < std::ssize(system_.nodes); ++node) {
    const NodeInertia& mass = system_.inertias[node];
    const double evenMass = request.evenMass * system_.mass +
                            (request.padsMasses ? request.mass * padding(node) : 0) +
                            (request.addedMasses.empty() ? 0 : request.addedMasses[node]);
    matrix_->addMassToDiagonal(node, request.mass * mass.mass + evenMass);
    if (mass.canTurn) {
      const Mat3& R_WN = kinematics_.nodes[node].R_WN;
      Mat3 inertia_W = request.mass * (R_WN * mass.inertia_N * R_WN.transpose());
      inertia_W.diagonal().array() += evenMass * system_.length * system_.length;
      matrix_->addToDiagonal(node, bottomRight, inertia_W);
    }
  }
  for (const MassCoupling& coupling : system_.massCouplings) {
    matrix_->addMassToLink(coupling.link, request.mass * coupling.mass);
  }
}

void ConstrainedSolver::addConstraints() {
  measureLevers();
  for (std::size_t side = 0; side < system_.sides.size(); ++side) {
    matrix_->addToLink(system_.sides[side].link, equations_.rows.jacobians[side]);
  }
  for (const int group : augmentedGroups_) {
    addAugmentation(group);
  }
}

// Adding Bᵀ ρ times the lower equations to the upper ones changes no solution. It makes the pivots
// of nodes without mass regular, and those of rows independent of the masses.
[[gnu::flatten]] void ConstrainedSolver::addAugmentation(int groupIndex) {
  const ConstraintGroup& group = system_.groups[groupIndex];
  Vec6 weights = rowWeights(groupIndex);
  BlockPivots& pivots = pivots_[system_.nodes.size() + groupIndex];
  pivots.floor = (pivots.mayDrop ? redundantPivot : singularPivot) * weights.cwiseInverse();
  for (int row = 0; row < weights.size(); ++row) {
    weights[row] *= pivots.active[row] ? 1 : 0;
  }
  const std::vector<Mat6>& jacobians = equations_.rows.jacobians;
  const int endSide = group.firstSide + group.sideCount;
  int pairLink = group.firstPairLink;
  for (int side = group.firstSide; side < endSide; ++side) {
    if (system_.sides[side].node == groundNode) {
      pairLink += endSide - side - 1;
      continue;
    }
    const Mat6& weighted = weightedJacobians_[side] = withColumnsScaled(jacobians[side], weights);
    matrix_->addToDiagonal(system_.sides[side].node, timesTransposed(weighted, jacobians[side]));
    for (int other = side + 1; other < endSide; ++other) {
      matrix_->addToLink(pairLink++, timesTransposed(weighted, jacobians[other]));
    }
  }
}

[[gnu::flatten]] void ConstrainedSolver::setUnbalancedForces(const State& state) {
  for (std::size_t node = 0; node < system_.nodes.size(); ++node) {
    const NodeInertia& mass = system_.inertias[node];
    const Vec6& acceleration = state.nodes[node].acceleration;
    Vec3 torque_W = Vec3::Zero();
    if (mass.canTurn) {
      const Vec3 w_N = state.nodes[node].velocity.tail<3>();
      const Vec3 torque_N =
          mass.inertia_N * acceleration.tail<3>() + w_N.cross(mass.inertia_N * w_N);
      torque_W = kinematics_.nodes[node].R_WN * torque_N;
    }
    unknowns_[node] =
        equations_.forces_W[node] - stack(mass.mass * acceleration.head<3>(), torque_W);
  }
  // Such nodes cannot turn, so a fourth lane does no harm.
  const auto subtractCoupled = [&](int node, int source, double mass) {
    const Lanes<4> inertia = Lanes<4>::load(state.nodes[source].acceleration.data()) * mass;
    (Lanes<4>::load(unknowns_[node].data()) - inertia).store(unknowns_[node].data());
  };
  for (const auto [first, second, link, mass] : system_.massCouplings) {
    subtractCoupled(first, second, mass);
    subtractCoupled(second, first, mass);
  }
  const RowValues& rows = equations_.rows;
  for (std::size_t index = 0; index < system_.groups.size(); ++index) {
    const ConstraintGroup& group = system_.groups[index];
    const std::vector<Mat6>& directions =
        group.hasOneWayRows ? rows.forceDirections : rows.jacobians;
    for (int side = group.firstSide; side < group.firstSide + group.sideCount; ++side) {
      subtractProduct(unknowns_[system_.sides[side].node], directions[side],
                      state.multipliers[index]);
    }
  }
}

[[gnu::flatten]] void ConstrainedSolver::solve() {
  for (const int index : augmentedGroups_) {
    const ConstraintGroup& group = system_.groups[index];
    for (int side = group.firstSide; side < group.firstSide + group.sideCount; ++side) {
      addProduct(unknowns_[system_.sides[side].node], weightedJacobians_[side], rowPart()[index]);
    }
  }
  unknowns_[groundNode].setZero();
  solveInPlace(*matrix_, unknowns_);
  if (!isTwoWay_) {
    oneWay_.apply(unknowns_);
  }
}

Vec6 ConstrainedSolver::timesJacobian(int group, std::span<const Vec6> x) const {
  const int firstSide = system_.groups[group].firstSide;
  Vec6 product = Vec6::Zero();
  for (int side = firstSide; side < firstSide + system_.groups[group].sideCount; ++side) {
    product += equations_.rows.jacobians[side].transpose() * x[system_.sides[side].node];
  }
  return product;
}

Vec6 ConstrainedSolver::timesMass(int node, const Vec6& x) const {
  const MassProperties& mass = system_.nodes[node].mass_N;
  const Mat3& R_WN = kinematics_.nodes[node].R_WN;
  return stack(mass.mass * x.head<3>(), R_WN * (mass.inertia * (R_WN.transpose() * x.tail<3>())));
}

double ConstrainedSolver::kineticEnergy() const {
  const auto velocityOf = [&](int node) { return kinematics_.nodes[node].velocity(); };
  double energy = coupledMassProduct(system_, velocityOf, velocityOf) / 2;
  for (int node = 1; node < std::ssize(system_.nodes); ++node) {
    const Vec6 velocity = kinematics_.nodes[node].velocity();
    energy += timesMass(node, velocity).dot(velocity) / 2;
  }
  return energy;
}

Power ConstrainedSolver::power(const State& state) const {
  Power power = equations_.power;
  const RowValues& rows = equations_.rows;
  for (const int index : drivenGroups_) {
    const ConstraintGroup& group = system_.groups[index];
    const std::vector<Mat6>& directions =
        group.hasOneWayRows ? rows.forceDirections : rows.jacobians;
    for (int side = group.firstSide; side < group.firstSide + group.sideCount; ++side) {
      const Vec6 velocity = kinematics_.nodes[system_.sides[side].node].velocity();
      power.supplied -= velocity.dot(directions[side] * state.multipliers[index]);
    }
  }
  return power;
}

Diagnostic ConstrainedSolver::explain(const SingularPivot& pivot) const {
  const auto nodeCount = static_cast<int>(system_.nodes.size());
  if (pivot.block >= nodeCount) {
    return {Severity::Error, system_.nameOf(system_.groups[pivot.block - nodeCount].item),
            "its equations are singular in this pose. Check that its two markers lie as the joint "
            "needs them: their axes may be at right angles to each other."};
  }
  if (system_.nodes[pivot.block].coordinateCount == 1) {
    return {Severity::Error, system_.nameOfNode(pivot.block),
            "its coordinate is free but has no inertia, or too little beside the largest body. "
            "Give it a Mass1D or a Rotor with more, or hold it with a constraint."};
  }
  if (system_.nodes[pivot.block].isDirection) {
    return {Severity::Error, system_.nameOfNode(pivot.block),
            "a slope is free but has no mass to resist its change. Give each slope node a cable "
            "element with a massPerLength, or hold its coordinates."};
  }
  const bool isRotation = pivot.row >= 3;
  return {Severity::Error, system_.nameOfNode(pivot.block),
          fmt::format("it is free to {} {} but has no {} to resist that, or too little beside the "
                      "largest body. Give it more, or hold that motion with a joint.",
                      isRotation ? "turn about" : "move along", "xyz"[pivot.row % 3],
                      isRotation ? "inertia" : "mass")};
}

}  // namespace pivotry
