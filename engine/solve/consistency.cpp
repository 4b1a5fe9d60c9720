#include "engine/solve/consistency.h"

#include <algorithm>
#include <functional>

#include <fmt/core.h>

namespace pivotry {
namespace {

constexpr int mostClosingSteps = 100;
constexpr int mostWindingSteps = 4000;
constexpr double largestClosingTurn = 0.5;
constexpr double lastRateStep = 1e-10;

// Returns the step's size, relative to the positions that it changes.
double stepTowardsClosure(ConstrainedSolver& solver, State& state, MatrixRequest metric) {
  metric.positionRowsOnly = true;
  if (solver.factor(state, metric)) {
    metric.padsMasses = true;  // What a row on velocities holds needs no mass.
    solver.factorOrThrow(state, metric);
  }
  solver.clear();
  for (std::size_t group = 0; group < solver.rowPart().size(); ++group) {
    solver.rowPart()[group] = -solver.equations().rows.residuals[group];
  }
  solver.solve();

  double largestTurn = largestClosingTurn;
  for (const Vec6& change : solver.nodePart()) {
    largestTurn = std::max(largestTurn, change.tail<3>().norm());
  }
  double size = 0;
  for (std::size_t index = 1; index < state.nodes.size(); ++index) {
    NodeState& node = state.nodes[index];
    const Vec6 change_W = largestClosingTurn / largestTurn * solver.nodePart()[index];
    displace(node, change_W);
    size = std::max({size, change_W.head<3>().norm() / (solver.system().length + node.p_WC.norm()),
                     change_W.tail<3>().norm()});
  }
  solver.system().countTurns(state);
  solver.evaluate(state);
  return size;
}

// Returns the step's size, relative to the speeds, where rest counts as a length in a second.
double stepTowardsRates(ConstrainedSolver& solver, State& state, const MatrixRequest& metric) {
  const System& system = solver.system();
  solver.evaluate(state);
  solver.evaluateRates();
  solver.factorOrThrow(state, metric);
  solver.clear();
  for (int group = 0; group < std::ssize(system.groups); ++group) {
    solver.rowPart()[group] = -ratesOf(solver, group);
  }
  solver.solve();
  double change = 0;
  double speed = system.length;
  for (int node = 1; node < std::ssize(state.nodes); ++node) {
    Vec6& velocity = state.nodes[node].velocity;
    velocity += toStateAxes(solver.kinematics().nodes[node], solver.nodePart()[node]);
    change = std::max(change, system.sizeOf(solver.nodePart()[node]));
    speed = std::max(speed, system.sizeOf(velocity));
  }
  return change / speed;
}

double squaredResidual(const ConstrainedSolver& solver) {
  double sum = 0;
  for (const Vec6& residual : solver.equations().rows.residuals) {
    sum += residual.squaredNorm();
  }
  return sum;
}

void addMultipliers(ConstrainedSolver& solver, State& state) {
  for (std::size_t group = 0; group < state.multipliers.size(); ++group) {
    state.multipliers[group] += solver.rowPart()[group];
  }
}

void noteRates(const ConstrainedSolver& solver, State& state) {
  state.account.power = solver.power(state);
  for (std::size_t drive = 0; drive < state.drives.size(); ++drive) {
    state.drives[drive].error = solver.equations().controlErrors[drive];
  }
}

// An overflow spreads through the joints to every body. It began where the load is largest.
int mostLoadedNode(const ConstrainedSolver& solver, int otherwise) {
  const std::vector<Vec6>& forces_W = solver.equations().forces_W;
  int found = otherwise;
  for (int node = 1; node < std::ssize(forces_W); ++node) {
    if (forces_W[node].cwiseAbs().sum() > forces_W[found].cwiseAbs().sum()) {
      found = node;
    }
  }
  return found;
}

// The solver holds the factors of this pose, and the state's accelerations are clear.
void finishAccelerations(ConstrainedSolver& solver, State& state) {
  solver.evaluateRates();
  solver.setUnbalancedForces(state);
  for (std::size_t group = 0; group < state.multipliers.size(); ++group) {
    solver.rowPart()[group] = -solver.equations().rows.biases[group];
  }
  solver.solve();

  for (int index = 0; index < std::ssize(state.nodes); ++index) {
    NodeState& node = state.nodes[index];
    node.acceleration = toStateAxes(solver.kinematics().nodes[index], solver.nodePart()[index]);
    if (index != groundNode && !node.acceleration.allFinite()) {
      throw SolverError(solver.system().nameOfNode(mostLoadedNode(solver, index)),
                        "its acceleration is not a finite number. Check the size of its mass and "
                        "of the loads on it.");
    }
  }
  addMultipliers(solver, state);
  noteRates(solver, state);
}

}  // namespace

void clearAccelerations(State& state) {
  for (NodeState& node : state.nodes) {
    node.acceleration.setZero();
  }
  std::fill(state.multipliers.begin(), state.multipliers.end(), Vec6::Zero());
}

bool closeJoints(ConstrainedSolver& solver, State& state, const MatrixRequest& metric,
                 double tolerance) {
  solver.evaluate(state);
  // Full turns that narrow the gaps, as when a gear is wound to its place, are counted apart.
  for (int steps = 0, windings = 0; steps < mostClosingSteps && windings < mostWindingSteps;) {
    const double before = squaredResidual(solver);
    const double size = stepTowardsClosure(solver, state, metric);
    if (size < tolerance) {
      break;
    }
    const bool isWinding = size > 0.99 * largestClosingTurn && squaredResidual(solver) < before;
    ++(isWinding ? windings : steps);
  }
  for (int group = 0; group < std::ssize(solver.system().groups); ++group) {
    if (!(gapOf(solver, group, solver.activeRows(group) & ~solver.droppedRows(group)) <=
          largestClosedGap)) {
      return false;
    }
  }
  return true;
}

// Where a ratio depends on the speeds, one step is only the first of Newton's.
void projectVelocities(ConstrainedSolver& solver, State& state, const MatrixRequest& metric) {
  const System& system = solver.system();
  double share = stepTowardsRates(solver, state, metric);
  const auto nonlinear = std::ranges::find_if(system.couplers, [&](const Coupler& coupler) {
    return system.groups[coupler.group.index.group].hasOneWayRows;
  });
  if (nonlinear == system.couplers.end() || share <= lastRateStep) {
    return;
  }
  std::vector<Vec6> change(solver.nodePart().begin(), solver.nodePart().end());
  for (int steps = 1; !(share <= lastRateStep); ++steps) {
    if (steps == mostClosingSteps) {
      throw SolverError(system.nameOf(nonlinear->item),
                        fmt::format("at t = {:g} s no speeds suit its ratio. Look for a ratio that "
                                    "jumps or falls steeply with a speed, and smooth it.",
                                    state.time));
    }
    share = stepTowardsRates(solver, state, metric);
    std::ranges::transform(change, solver.nodePart(), change.begin(), std::plus());
  }
  std::ranges::copy(change, solver.nodePart().begin());
}

void solveAccelerations(ConstrainedSolver& solver, State& state) {
  clearAccelerations(state);
  solver.evaluate(state);
  solver.factorOrThrow(state);
  finishAccelerations(solver, state);
  for (NodeState& node : state.nodes) {
    node.pseudoAcceleration = node.acceleration;
  }
}

void settleRates(ConstrainedSolver& solver, State& state) {
  for (NodeState& node : state.nodes) {
    node.pseudoAcceleration -= node.acceleration;
  }
  clearAccelerations(state);
  projectVelocities(solver, state);
  solver.evaluate(state);
  finishAccelerations(solver, state);
  for (NodeState& node : state.nodes) {
    node.pseudoAcceleration += node.acceleration;
  }
}

void settleRatesAfterStep(ConstrainedSolver& solver, State& state, double stepSize) {
  const System& system = solver.system();
  if (system.strands.empty()) {
    settleRates(solver, state);
    return;
  }
  projectVelocities(solver, state, {.stiffness = stepSize * stepSize / 4, .damping = stepSize / 2});
  solver.evaluate(state);
  solver.evaluateRates();
  solver.clear();
  for (int node = 1; node < std::ssize(state.nodes); ++node) {
    solver.nodePart()[node] =
        toWorldAxes(solver.kinematics().nodes[node], state.nodes[node].acceleration);
  }
  for (int group = 0; group < std::ssize(system.groups); ++group) {
    solver.rowPart()[group] =
        -solver.equations().rows.biases[group] - solver.timesJacobian(group, solver.nodePart());
  }
  std::ranges::fill(solver.nodePart(), Vec6::Zero());
  solver.solve();
  for (int index = 1; index < std::ssize(state.nodes); ++index) {
    const Vec6 change = toStateAxes(solver.kinematics().nodes[index], solver.nodePart()[index]);
    state.nodes[index].acceleration += change;
    state.nodes[index].pseudoAcceleration += change;
  }
  addMultipliers(solver, state);
  noteRates(solver, state);
}

void solveStaticReactions(ConstrainedSolver& solver, State& state) {
  clearAccelerations(state);
  solver.evaluate(state);
  solver.factorOrThrow(state, staticMetric);
  solver.clear();
  solver.setUnbalancedForces(state);
  solver.solve();
  addMultipliers(solver, state);
}

Vec6 ratesOf(const ConstrainedSolver& solver, int group) {
  const System& system = solver.system();
  const RowValues& rows = solver.equations().rows;
  const int firstSide = system.groups[group].firstSide;
  Vec6 rates = rows.timeDerivatives[group];
  for (int side = firstSide; side < firstSide + system.groups[group].sideCount; ++side) {
    rates += rows.jacobians[side].transpose() *
             solver.kinematics().nodes[system.sides[side].node].velocity();
  }
  return rates;
}

double gapOf(const ConstrainedSolver& solver, int group, RowMask rows) {
  const System& system = solver.system();
  Vec6 gaps = Vec6::Zero();
  for (int row = 0; row < system.groups[group].rowCount; ++row) {
    const RowDeclaration& declared = system.rows[system.groups[group].firstRow + row];
    if (rows[row] && solver.positionRows(group)[row]) {
      gaps[row] =
          solver.equations().rows.residuals[group][row] / (declared.isAngle ? 1 : system.length);
    }
  }
  return gaps.cwiseAbs().maxCoeff<Eigen::PropagateNaN>();
}

bool isClosed(const ConstrainedSolver& solver, int group) {
  return gapOf(solver, group, solver.activeRows(group)) <= largestClosedGap;
}

Mobility countMobility(const ConstrainedSolver& solver) {
  Mobility mobility;
  for (const Node& node : solver.system().nodes) {
    mobility.degreesOfFreedom += static_cast<int>(node.components.count());
  }
  for (int group = 0; group < std::ssize(solver.system().groups); ++group) {
    const auto dropped = static_cast<int>(solver.droppedRows(group).count());
    mobility.redundantRows += dropped;
    mobility.degreesOfFreedom -= static_cast<int>(solver.activeRows(group).count()) - dropped;
  }
  return mobility;
}

}  // namespace pivotry
