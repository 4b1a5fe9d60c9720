#include "engine/dynamics/runge_kutta.h"

#include "engine/solve/consistency.h"

namespace pivotry {
namespace {

// After a closing step of this size, what is left is its square.
constexpr double lastClosingStep = 1e-7;

}  // namespace

RungeKutta::RungeKutta(ConstrainedSolver& solver)
    : solver_(solver),
      tableau_(tableauOf(solver.system().settings.solver.method)),
      stages_(tableau_.stageCount) {}

StepOutcome RungeKutta::step(const State& from, double h, double time, State& to) {
  movements_.resize(from.nodes.size());
  for (Stage& stage : stages_) {
    stage.nodes.resize(from.nodes.size());
  }
  for (std::size_t node = 0; node < from.nodes.size(); ++node) {
    stages_[0].nodes[node] = {from.nodes[node].velocity, from.nodes[node].acceleration};
  }
  keepScalarRates(from, stages_[0]);

  beginStep(from, time, to);
  for (std::size_t stage = 1; stage < stages_.size(); ++stage) {
    to.time = time - (1 - tableau_.times.at(stage)) * h;
    takeStage(stage, from, h, to);
  }
  for (std::size_t stage = 0; stage < stages_.size(); ++stage) {
    const double weight = h * tableau_.weights.at(stages_.size() - 1).at(stage);
    to.account.work += weight * stages_.at(stage).power.supplied;
    to.account.dissipated += weight * stages_.at(stage).power.dissipated;
  }

  StepOutcome outcome{.hasConverged = true};
  measure(h, outcome);
  outcome.refuseImplausibleTurn();
  if (outcome.hasConverged && !solver_.system().groups.empty()) {
    outcome.hasConverged = project(h, to);
  }
  return outcome;
}

// The stages see only a drive's second derivative. Its jumps and corners show in the projection.
bool RungeKutta::project(double h, State& to) {
  const bool isDriven = !solver_.drivenGroups().empty();
  if (isDriven) {
    unprojected_ = to.nodes;
  }
  const bool hasClosed = closeJoints(solver_, to, {}, lastClosingStep);
  settleRates(solver_, to);
  for (int index = 1; isDriven && index < std::ssize(to.nodes); ++index) {
    const NodeState& before = unprojected_[index];
    const NodeState& after = to.nodes[index];
    const double moved = (after.p_WC - before.p_WC).norm() +
                         solver_.system().length * after.q_WN.angularDistance(before.q_WN);
    error_.include(index, moved + h * solver_.system().sizeOf(after.velocity - before.velocity), 0);
  }
  return hasClosed;
}

RungeKutta::Rates RungeKutta::combine(const Weights& weights, std::size_t count, int node) const {
  Rates sum;
  for (std::size_t stage = 0; stage < count; ++stage) {
    sum.movement += weights[stage] * stages_[stage].nodes[node].movement;
    sum.velocity += weights[stage] * stages_[stage].nodes[node].velocity;
  }
  return sum;
}

void RungeKutta::takeStage(std::size_t stage, const State& from, double h, State& to) {
  for (int node = 0; node < std::ssize(from.nodes); ++node) {
    const NodeState& start = from.nodes[node];
    const Rates mean = combine(tableau_.weights.at(stage), stage, node);
    movements_[node] = h * mean.movement;
    to.nodes[node].p_WC = start.p_WC + movements_[node].head<3>();
    to.nodes[node].q_WN =
        (start.q_WN * rotationFromVector(movements_[node].tail<3>())).normalized();
    to.nodes[node].velocity = start.velocity + h * mean.velocity;
  }
  for (std::size_t drive = 0; drive < from.drives.size(); ++drive) {
    double& integral = to.drives[drive].integral = from.drives[drive].integral;
    for (std::size_t earlier = 0; earlier < stage; ++earlier) {
      integral +=
          h * tableau_.weights.at(stage).at(earlier) * stages_.at(earlier).controlErrors[drive];
    }
  }
  solveAccelerations(solver_, to);
  for (std::size_t node = 0; node < from.nodes.size(); ++node) {
    const Vec6& velocity = to.nodes[node].velocity;
    stages_.at(stage).nodes[node] = {
        stack(velocity.head<3>(),
              rateOfRotationVector(movements_[node].tail<3>(), velocity.tail<3>())),
        to.nodes[node].acceleration};
  }
  keepScalarRates(to, stages_.at(stage));
}

void RungeKutta::keepScalarRates(const State& state, Stage& stage) {
  stage.power = state.account.power;
  stage.controlErrors.clear();
  for (const DriveState& drive : state.drives) {
    stage.controlErrors.push_back(drive.error);
  }
}

// The last two stages of Dormand-Prince are at the same time, so the difference of their
// accelerations shows how strongly those depend on the state.
void RungeKutta::measure(double h, StepOutcome& outcome) {
  const System& system = solver_.system();
  const std::size_t last = stages_.size() - 1;
  Weights apartWeights{};
  for (std::size_t stage = 0; stage < stages_.size(); ++stage) {
    apartWeights.at(stage) =
        tableau_.weights.at(last).at(stage) - tableau_.weights.at(last - 1).at(stage);
  }
  error_ = {};
  double cause = 0;
  double effect = 0;
  for (int node = 1; node < std::ssize(movements_); ++node) {
    outcome.noteTurn(node, movements_[node].tail<3>());
    const Rates error = combine(tableau_.errorWeights, stages_.size(), node);
    error_.include(node, h * system.sizeOf(error.movement), h * system.sizeOf(error.velocity));

    const Rates apart = combine(apartWeights, stages_.size(), node);
    cause = std::max(cause, system.sizeOf(apart.movement) + h * system.sizeOf(apart.velocity));
    effect = std::max(effect, h * system.sizeOf(stages_[last].nodes[node].velocity -
                                                stages_[last - 1].nodes[node].velocity));
  }
  stiffness_ = cause > 0 ? effect / cause : 0;
  outcome.leastSettledNode = error_.node;
}

}  // namespace pivotry
