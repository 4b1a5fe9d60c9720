#include "engine/statics/curved_step.h"

#include "engine/system/strand.h"

namespace pivotry {
namespace {

constexpr int mostCorrections = 60;
constexpr int mostHalvings = 6;
constexpr double slowestContraction = 0.9;

// Of the step. What is left then is lost in round-off.
constexpr double negligibleShare = 1e-12;

// Of the model's length. What is left then is mended by the next step.
constexpr double harmlessShare = 1e-7;

// It leaves the solver with the evaluation at the end of the step.
NodeVector forcesOfUnforeseenStrain(ConstrainedSolver& solver, State state, const Kinematics& start,
                                    const NodeVector& step) {
  const std::vector<Vec6> movements(step.colwise().begin(), step.colwise().end());
  for (int node = 1; node < step.cols(); ++node) {
    displace(state.nodes[node], movements[node]);
  }
  solver.evaluate(state);
  std::vector<Vec6> forces_W(movements.size(), Vec6::Zero());
  for (const auto& strand : solver.system().strands) {
    strand->addForcesOfUnforeseenStrain(start, solver.kinematics(), movements, forces_W);
  }
  return Eigen::Map<NodeVector>(forces_W.front().data(), 6, step.cols());
}

// Newton's method with the factors, and the directions of the forces, of the step's start.
// Returns whether it has converged.
bool bend(ConstrainedSolver& solver, Linearization& linear, const State& from,
          const Kinematics& start, NodeVector& step) {
  const double length = solver.system().length;
  NodeVector earlierForces = NodeVector::Zero(6, step.cols());
  double lastSize = linear.sizeOf(step);
  const double negligible = negligibleShare * std::max(lastSize, 1e-3 * length);
  for (int correction = 0; correction < mostCorrections && lastSize > negligible; ++correction) {
    const NodeVector forces = forcesOfUnforeseenStrain(solver, from, start, step);
    const NodeVector change = linear.solveAndClose(forces - std::exchange(earlierForces, forces));
    if (!(linear.sizeOf(change) < slowestContraction * lastSize)) {
      break;
    }
    step += change;
    lastSize = linear.sizeOf(change);
  }
  return lastSize < harmlessShare * length;
}

}  // namespace

NodeVector curvedStep(ConstrainedSolver& solver, Linearization& linear, const State& from,
                      NodeVector step) {
  solver.evaluate(from);
  const Kinematics start = solver.kinematics();
  try {
    for (int halving = 0;; ++halving, step /= 2) {
      NodeVector curved = step;
      if (bend(solver, linear, from, start, curved) || halving == mostHalvings) {
        return curved;
      }
    }
  } catch (const SolverError&) {
    return step;  // A function has no value there, as the search will find too.
  }
}

}  // namespace pivotry
