#include "engine/solve/consistency.h"

#include <algorithm>

#include <fmt/core.h>

#include "engine/core/text.h"
#include "engine/system/elimination.h"

namespace pivotry {
namespace {

constexpr int mostAssemblyIterations = 100;
constexpr double largestAssemblyTurn = 0.5;
constexpr double assembledShare = 1e-12;

void factorOrThrow(ConstrainedSolver& solver, State& state, const MatrixRequest& request = {}) {
  if (const std::optional<Diagnostic> singular = solver.factor(state, request)) {
    throw SolverError(singular->item, singular->message);
  }
}

void clearNodePart(ConstrainedSolver& solver) {
  std::fill(solver.nodePart().begin(), solver.nodePart().end(), Vec6::Zero());
}

void keepLarger(Correction& largest, const Correction& candidate, double length) {
  if (candidate.translation + length * candidate.rotation >
      largest.translation + length * largest.rotation) {
    largest = candidate;
  }
}

// One Gauss-Newton step. Returns its size, relative to the positions that it changes.
double stepTowardsAssembly(ConstrainedSolver& solver, State& state) {
  factorOrThrow(solver, state, {.positionRowsOnly = true});
  clearNodePart(solver);
  for (std::size_t group = 0; group < solver.rowPart().size(); ++group) {
    solver.rowPart()[group] = -solver.equations().rows.residuals[group];
  }
  solver.solve();

  double largestTurn = largestAssemblyTurn;
  for (const Vec6& change : solver.nodePart()) {
    largestTurn = std::max(largestTurn, change.tail<3>().norm());
  }
  double size = 0;
  for (std::size_t index = 1; index < state.nodes.size(); ++index) {
    NodeState& node = state.nodes[index];
    const Vec6 change_W = largestAssemblyTurn / largestTurn * solver.nodePart()[index];
    node.p_WC += change_W.head<3>();
    node.q_WN = (rotationFromVector(change_W.tail<3>()) * node.q_WN).normalized();
    size = std::max({size, change_W.head<3>().norm() / (solver.system().length + node.p_WC.norm()),
                     change_W.tail<3>().norm()});
  }
  solver.evaluate(state);
  return size;
}

std::vector<std::string> openItems(const ConstrainedSolver& solver) {
  const System& system = solver.system();
  std::vector<std::string> names;
  for (int group = 0; group < std::ssize(system.groups); ++group) {
    if (!(gapOf(solver, group, solver.activeRows(group)) <= largestClosedGap)) {
      names.push_back(system.nameOf(system.groups[group].item));
    }
  }
  return names;
}

bool tryToAssemble(ConstrainedSolver& solver, State& state) {
  solver.evaluate(state);
  for (int iteration = 0; iteration < mostAssemblyIterations; ++iteration) {
    if (stepTowardsAssembly(solver, state) < assembledShare) {
      break;
    }
  }
  return openItems(solver).empty();
}

// Links that lie in one line have no first-order way to fold, so the nodes in loops are shifted a
// little, in a fixed pattern without any symmetry.
void nudgeLoops(const System& system, State& state) {
  constexpr double share = 0.02;
  std::vector<bool> isInLoop(system.nodes.size(), false);
  for (std::size_t index = 0; index < system.groups.size(); ++index) {
    const ConstraintGroup& group = system.groups[index];
    for (int side = 0; system.elimination->mayDrop[index] && side < group.sideCount; ++side) {
      isInLoop[system.sides[group.firstSide + side].node] = true;
    }
  }
  for (int node = 1; node < std::ssize(system.nodes); ++node) {
    const Vec3 pattern = share * (node * Eigen::Array3d(1.1, 2.3, 3.7)).sin();
    if (isInLoop[node] && system.nodes[node].coordinateCount >= 3) {
      state.nodes[node].p_WC += system.length * pattern;
    }
    if (isInLoop[node] && system.nodes[node].coordinateCount == 6) {
      state.nodes[node].q_WN *= rotationFromVector(pattern);
    }
  }
}

}  // namespace

double gapOf(const ConstrainedSolver& solver, int group, RowMask rows) {
  const System& system = solver.system();
  Vec6 gaps = Vec6::Zero();
  for (int row = 0; row < system.groups[group].rowCount; ++row) {
    const RowDeclaration& declared = system.rows[system.groups[group].firstRow + row];
    if (rows[row] && declared.level == RowLevel::Position) {
      gaps[row] =
          solver.equations().rows.residuals[group][row] / (declared.isAngle ? 1 : system.length);
    }
  }
  return gaps.cwiseAbs().maxCoeff<Eigen::PropagateNaN>();
}

Correction projectPositions(ConstrainedSolver& solver, State& state) {
  const std::vector<NodeState> before = state.nodes;
  solver.evaluate(state);
  factorOrThrow(solver, state, {.positionRowsOnly = true});
  const std::vector<std::string> openAtFirst = openItems(solver);
  if (!tryToAssemble(solver, state)) {
    state.nodes = before;
    nudgeLoops(solver.system(), state);
    if (!tryToAssemble(solver, state)) {
      const std::vector<std::string> blamed = openAtFirst.empty() ? openItems(solver) : openAtFirst;
      throw SolverError(blamed.front(),
                        fmt::format("the mechanism cannot be assembled: no pose nearby closes {}. "
                                    "Check the lengths, the axes and the start positions.",
                                    listNames(blamed, "and")));
    }
  }

  Correction largest;
  for (int node = 1; node < std::ssize(before); ++node) {
    keepLarger(largest,
               {node, (state.nodes[node].p_WC - before[node].p_WC).norm(),
                state.nodes[node].q_WN.angularDistance(before[node].q_WN)},
               solver.system().length);
  }
  return largest;
}

Correction projectVelocities(ConstrainedSolver& solver, State& state) {
  const System& system = solver.system();
  solver.evaluate(state);
  solver.evaluateRates();
  factorOrThrow(solver, state);
  clearNodePart(solver);
  const RowValues& rows = solver.equations().rows;
  for (std::size_t index = 0; index < system.groups.size(); ++index) {
    const ConstraintGroup& group = system.groups[index];
    Vec6 rates = rows.timeDerivatives[index];
    for (int side = group.firstSide; side < group.firstSide + group.sideCount; ++side) {
      const NodeMotion& node = solver.kinematics().nodes[system.sides[side].node];
      rates += rows.jacobians[side].transpose() * stack(node.v_WC, node.w_WN);
    }
    solver.rowPart()[index] = -rates;
  }
  solver.solve();

  Correction largest;
  for (int node = 1; node < std::ssize(state.nodes); ++node) {
    const Vec6& change_W = solver.nodePart()[node];
    state.nodes[node].velocity += toStateAxes(solver.kinematics().nodes[node], change_W);
    keepLarger(largest, {node, change_W.head<3>().norm(), change_W.tail<3>().norm()},
               system.length);
  }
  return largest;
}

void solveAccelerations(ConstrainedSolver& solver, State& state) {
  for (NodeState& node : state.nodes) {
    node.acceleration.setZero();
  }
  std::fill(state.multipliers.begin(), state.multipliers.end(), Vec6::Zero());
  solver.evaluate(state);
  solver.evaluateRates();
  factorOrThrow(solver, state);
  solver.setUnbalancedForces(state);
  for (std::size_t group = 0; group < state.multipliers.size(); ++group) {
    solver.rowPart()[group] = -solver.equations().rows.biases[group];
  }
  solver.solve();

  for (int index = 0; index < std::ssize(state.nodes); ++index) {
    NodeState& node = state.nodes[index];
    node.acceleration = toStateAxes(solver.kinematics().nodes[index], solver.nodePart()[index]);
    node.pseudoAcceleration = node.acceleration;
    if (index != groundNode && !node.acceleration.allFinite()) {
      throw SolverError(solver.system().nameOfNode(index),
                        "its acceleration is not a finite number. Check the size of its mass and "
                        "of the loads on it.");
    }
  }
  for (std::size_t group = 0; group < state.multipliers.size(); ++group) {
    state.multipliers[group] += solver.rowPart()[group];
  }
}

Mobility countMobility(const ConstrainedSolver& solver) {
  Mobility mobility;
  for (const Node& node : solver.system().nodes) {
    mobility.degreesOfFreedom += node.coordinateCount;
  }
  for (int group = 0; group < std::ssize(solver.system().groups); ++group) {
    const auto dropped = static_cast<int>(solver.droppedRows(group).count());
    mobility.redundantRows += dropped;
    mobility.degreesOfFreedom -= static_cast<int>(solver.activeRows(group).count()) - dropped;
  }
  return mobility;
}

}  // namespace pivotry
