#include "engine/dynamics/generalized_alpha.h"

#include <algorithm>
#include <limits>

#include "engine/sparse/lanes.h"
#include "engine/system/mass_coupling.h"
#include "engine/system/strand.h"

namespace pivotry {
namespace {

// An iteration that shrinks the correction by less than this factor is too slow.
constexpr double slowestContraction = 0.3;

// A correction below this share of the largest coordinate is lost in round-off.
constexpr double roundOffShare = 4 * std::numeric_limits<double>::epsilon();

// Near a singular pose, round-off is magnified by up to this.
constexpr double largestMagnification = 1e4;

// As a share of the step. It needs a spectral radius of at most 0.9.
constexpr double leastLagForATrend = 0.05;

// After a correction δ, an iteration that contracts by θ leaves an error of about θ δ. So a step
// need not iterate again only to confirm what recent ones have measured: its first correction may
// exceed the tolerance while that error stays below a share of it. The allowance is capped, since θ
// may change at once, and fades in each step until θ is measured again.
constexpr double errorShareOfTolerance = 0.1;
constexpr double allowanceKept = 0.95;

double allowanceFor(double contraction) {
  return std::clamp(errorShareOfTolerance / contraction, 1.0, StepControl::largestNewtonAllowance);
}

// A section that is turned displaces only the elements beside it.
std::vector<double> leversOfNodes(const System& system) {
  constexpr double mostElementsCounted = 16;
  std::vector<double> levers(system.nodes.size(), system.length);
  for (const auto& strand : system.strands) {
    const auto elementCount = static_cast<double>(strand->knots.size() - 1);
    for (const Strand::Knot& knot : strand->knots) {
      levers[knot.section.node] = strand->length() / std::min(elementCount, mostElementsCounted);
    }
  }
  return levers;
}

using Six = Lanes<6>;

Six lanesOf(const Vec6& numbers) {
  return Six::load(numbers.data());
}

void addTo(Vec6& sum, const Six& term) {
  (lanesOf(sum) + term).store(sum.data());
}

void moveBy(bool canTurn, const NodeState& from, const Vec6& movement, NodeState& to) {
  to.p_WC = from.p_WC + movement.head<3>();
  to.q_WN = canTurn ? from.q_WN * rotationFromVector(movement.tail<3>()) : from.q_WN;
}

}  // namespace

GeneralizedAlpha::GeneralizedAlpha(ConstrainedSolver& solver)
    : solver_(solver),
      settings_(solver.system().settings.solver.newton),
      levers_(leversOfNodes(solver.system())),
      movements_(solver.system().nodes.size()) {
  const SolverSettings& settings = solver.system().settings.solver;
  if (settings.method != Method::Trapezoidal) {
    alphaM_ = (2 * settings.spectralRadius - 1) / (settings.spectralRadius + 1);
    alphaF_ = settings.spectralRadius / (settings.spectralRadius + 1);
  }
  gamma_ = 0.5 + alphaF_ - alphaM_;
  beta_ = 0.25 * (gamma_ + 0.5) * (gamma_ + 0.5);
  share_ = (1 - alphaF_) / (1 - alphaM_);

  // The history a is v̇ at αm - αf steps from now, so it tells how v̇ goes on. That guess often saves
  // the second iteration. But it magnifies ringing, the more the less that is damped.
  if (alphaF_ - alphaM_ >= leastLagForATrend) {
    trend_ = 1 / (alphaM_ - alphaF_);
  }
  for (int node = 0; node < std::ssize(movements_); ++node) {
    if (solver.system().nodes[node].canTurn()) {
      turningNodes_.push_back(node);
    }
  }
}

// Most steps need one factorization, without the geometric stiffness of joints. Where that
// converges slowly, as with a heavy tip on light links, the step starts again with a full Newton.
StepOutcome GeneralizedAlpha::step(const State& from, double h, double time, State& to) {
  beginStep(from, time, to);
  StepOutcome outcome;
  outcome.hasConverged =
      iterate(from, h, false, to, outcome) || iterate(from, h, true, to, outcome);

  for (const int node : turningNodes_) {
    to.nodes[node].q_WN.normalize();
    outcome.noteTurn(node, movements_[node].tail<3>());
  }
  outcome.refuseImplausibleTurn();

  // The trapezoidal rule, which is of the method's order.
  to.account.power = solver_.power(to);
  to.account.work += h / 2 * (from.account.power.supplied + to.account.power.supplied);
  to.account.dissipated += h / 2 * (from.account.power.dissipated + to.account.power.dissipated);
  return outcome;
}

// The error of the positions is c h³ v̈. The step's own accelerations ring across the joints, so
// they are passed through its matrix, which removes that. What drives a joint is let through.
LocalError GeneralizedAlpha::estimateError(const State& from, double h, const State& to) {
  solver_.clear();
  const std::span<Vec6> changes = solver_.nodePart();
  for (int node = 1; node < std::ssize(to.nodes); ++node) {
    changes[node] = toWorldAxes(solver_.kinematics().nodes[node],
                                to.nodes[node].acceleration - from.nodes[node].acceleration);
  }
  for (const int group : solver_.drivenGroups()) {
    solver_.rowPart()[group] = solver_.timesJacobian(group, changes);
  }
  for (int node = 1; node < std::ssize(to.nodes); ++node) {
    changes[node] = solver_.timesMass(node, changes[node]);
  }
  addCoupledMomenta(
      solver_.system(),
      [&](int node) -> Vec6 { return to.nodes[node].acceleration - from.nodes[node].acceleration; },
      [&](int node, const Vec3& part) { changes[node].head<3>() += part; });
  solver_.solve();
  LocalError error;
  for (int node = 1; node < std::ssize(to.nodes); ++node) {
    error.include(node, errorOf(node, changes[node], h), 0);
  }
  return error;
}

// The matrix also hides a stiff spring that was struck within the step, and all of its energy.
void GeneralizedAlpha::includeSettledError(const State& from, double h, const State& to,
                                           LocalError& error) const {
  for (int node = 1; node < std::ssize(to.nodes); ++node) {
    const Node& own = solver_.system().nodes[node];
    if (own.strand == noStrand && !own.isInner()) {
      const Vec6 change = to.nodes[node].acceleration - from.nodes[node].acceleration;
      error.include(node, errorOf(node, change, h), 0);
    }
  }
}

double GeneralizedAlpha::errorOf(int node, const Vec6& changeOfAcceleration, double h) const {
  const double constant = std::abs(beta_ + (alphaM_ - alphaF_) / 2 - 1.0 / 6);
  return constant * h * h *
         std::hypot(changeOfAcceleration.head<3>().norm(),
                    levers_[node] * changeOfAcceleration.tail<3>().norm());
}

bool GeneralizedAlpha::iterate(const State& from, double h, bool isThorough, State& to,
                               StepOutcome& outcome) {
  // The stiffness of a strand has the geometric part, much of which that of its joints cancels.
  const bool isComplete = isThorough || !solver_.system().strands.empty();

  // ∂q/∂v̇ and ∂v/∂v̇
  const MatrixRequest weights{beta_ * h * h * share_, gamma_ * h * share_, isComplete};

  const double trend = isThorough ? 0 : trend_;
  predict(from, h, trend, to);
  const double allowance =
      trend != 0 && h == from.control.lastSize ? from.control.newtonAllowance : 1;
  to.control.newtonAllowance = std::max(1.0, allowanceKept * allowance);
  double previous = std::numeric_limits<double>::infinity();
  for (int iteration = 0; iteration < settings_.maxIterations; ++iteration) {
    solver_.evaluate(to);
    integrateErrors(from, h, to);
    // In this order, a large model's Jacobians, and then its factors, are still in the cache.
    solver_.setUnbalancedForces(to);
    if (iteration == 0 || isThorough) {
      if (solver_.factor(to, weights)) {
        return false;
      }
      if (solver_.hasClearedAMultiplier()) {
        solver_.setUnbalancedForces(to);
      }
    }
    setRowPart(weights);
    solver_.solve();
    ++outcome.iterations;

    // Only positions count: multipliers are unbounded near a singular pose.
    const Progress progress = correct(from, weights, to, outcome);
    if (!std::isfinite(progress.correction)) {
      return false;
    }
    // From a guess without the trend, what is left lags the motion and would feed a vibration.
    if (iteration == 1 && trend != 0) {
      to.control.newtonAllowance = allowanceFor(progress.correction / previous);
    }
    const double tolerance = progress.tolerance * (iteration == 0 ? allowance : 1);
    const bool isSlow = progress.correction > slowestContraction * previous;
    const double noise = progress.roundOff * (isSlow ? largestMagnification : 1);
    if (progress.correction <= std::max(tolerance, noise)) {
      return true;
    }
    if (isSlow && !isThorough) {
      return false;
    }
    previous = progress.correction;
  }
  return false;
}

// The guess is λ₊ = λ and v̇₊ = v̇ + trend (a - v̇).
[[gnu::flatten]] void GeneralizedAlpha::predict(const State& from, double h, double trend,
                                                State& to) {
  to.multipliers = from.multipliers;
  for (std::size_t drive = 0; drive < to.drives.size(); ++drive) {
    to.drives[drive].integral = from.drives[drive].integral + h * from.drives[drive].error;
  }
  // The history leads the acceleration by a share of the step, so the lead shrinks with the step.
  // Were it to grow with it too, a run of growing steps would amplify its ringing.
  const double last = from.control.lastSize;
  const double stretch = last > 0 && last != h ? std::min(h, last) / std::max(h, last) - 1 : 0;
  const double lead = 1 / (1 - alphaM_);
  for (std::size_t node = 1; node < from.nodes.size(); ++node) {
    const NodeState& old = from.nodes[node];
    NodeState& next = to.nodes[node];
    const Six velocity = lanesOf(old.velocity);
    const Six acceleration = lanesOf(old.acceleration);
    const Six history = lanesOf(old.pseudoAcceleration);
    const Six a = history + (history - acceleration) * stretch;
    const Six change = (a - acceleration) * trend;
    const Six nextA = (acceleration - a * alphaM_) * lead + change * share_;
    const Six nextVelocity = velocity + (a * (1 - gamma_) + nextA * gamma_) * h;
    const Six movement = velocity * h + (a * (0.5 - beta_) + nextA * beta_) * (h * h);
    (acceleration + change).store(next.acceleration.data());
    nextA.store(next.pseudoAcceleration.data());
    nextVelocity.store(next.velocity.data());
    movement.store(movements_[node].data());
    moveBy(solver_.system().inertias[node].canTurn, old, movements_[node], next);
  }
}

void GeneralizedAlpha::setRowPart(const MatrixRequest& weights) {
  const RowValues& rows = solver_.equations().rows;
  const std::span<Vec6> rowPart = solver_.rowPart();
  for (std::size_t group = 0; group < rowPart.size(); ++group) {
    rowPart[group] = (-1 / weights.stiffness) * rows.residuals[group];
  }
  for (const int group : solver_.drivenGroups()) {
    for (int row = 0; row < solver_.system().groups[group].rowCount; ++row) {
      if (!solver_.positionRows(group)[row]) {
        rowPart[group][row] = -rows.residuals[group][row] /
                              (weights.damping + weights.stiffness * rows.gains[group][row]);
      }
    }
  }
}

// The trapezoidal rule, with the controllers' errors as they were last evaluated.
void GeneralizedAlpha::integrateErrors(const State& from, double h, State& to) const {
  for (std::size_t drive = 0; drive < to.drives.size(); ++drive) {
    const DriveState& old = from.drives[drive];
    to.drives[drive].error = solver_.equations().controlErrors[drive];
    to.drives[drive].integral = old.integral + h / 2 * (old.error + to.drives[drive].error);
  }
}

[[gnu::flatten]] GeneralizedAlpha::Progress GeneralizedAlpha::correct(const State& from,
                                                                      const MatrixRequest& weights,
                                                                      State& to,
                                                                      StepOutcome& outcome) {
  const double length = solver_.system().length;
  const std::span<const Vec6> nodePart = solver_.nodePart();

  // These three are squares.
  double largestChange = 0;
  double largestMovement = 0;
  double largestCoordinate = length * length;
  for (int index = 1; index < std::ssize(to.nodes); ++index) {
    NodeState& node = to.nodes[index];
    const bool canTurn = solver_.system().inertias[index].canTurn;
    const Vec6 change =
        canTurn ? toStateAxes(solver_.kinematics().nodes[index], nodePart[index]) : nodePart[index];
    const Six packed = Six::gather([&](int row) { return change[row]; });
    addTo(node.acceleration, packed);
    addTo(node.pseudoAcceleration, packed * share_);
    addTo(node.velocity, packed * weights.damping);
    addTo(movements_[index], packed * weights.stiffness);
    moveBy(canTurn, from.nodes[index], movements_[index], node);

    const Vec6 toMetres = stack(Vec3::Ones(), Vec3::Constant(levers_[index]));
    const double size = change.cwiseProduct(toMetres).squaredNorm();
    const double movement = movements_[index].cwiseProduct(toMetres).squaredNorm();
    if (!std::isfinite(size + movement)) {
      outcome.leastSettledNode = index;
      return {.correction = size + movement};
    }
    if (size > largestChange) {
      largestChange = size;
      outcome.leastSettledNode = index;
    }
    largestMovement = std::max(largestMovement, movement);
    largestCoordinate = std::max(largestCoordinate, node.p_WC.squaredNorm());
  }
  const std::span<const Vec6> rowPart = solver_.rowPart();
  for (std::size_t group = 0; group < rowPart.size(); ++group) {
    to.multipliers[group] += rowPart[group];
  }
  return {weights.stiffness * std::sqrt(largestChange),
          settings_.absoluteTolerance + settings_.relativeTolerance * std::sqrt(largestMovement),
          roundOffShare * std::sqrt(largestCoordinate)};
}

}  // namespace pivotry
