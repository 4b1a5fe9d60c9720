#include "engine/run/simulation.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include <fmt/core.h>

#include "engine/run/assembly_report.h"
#include "engine/solve/accuracy_watch.h"
#include "engine/solve/consistency.h"
#include "engine/solve/generalized_alpha.h"
#include "engine/solve/read_out.h"
#include "engine/solve/state_transfer.h"

namespace pivotry {
namespace {

// Times that differ by less than this share of a step are the same.
constexpr double sameTimeShare = 1e-6;

constexpr double mostSteps = 1e18;
constexpr int mostParts = 256;

}  // namespace

struct Simulation::Workspace {
  explicit Workspace(const System& system)
      : solver(system), integrator(solver), watch(solver), readout(emptyReadout(system)) {}

  ConstrainedSolver solver;
  GeneralizedAlpha integrator;
  AccuracyWatch watch;
  State trial;
  Readout readout;
};

Simulation::Simulation(SystemPointer system)
    : system_(std::move(system)), workspace_(std::make_unique<Workspace>(*system_)) {
  messages_ = system_->warnings;
  reset();
}

Simulation::~Simulation() = default;

void Simulation::reset() {
  state_ = system_->start;
  statistics_ = {};
  failure_.reset();
  workspace_->watch.reset();
  guarded([this] { assemble(); });
}

void Simulation::applyEdit(SystemPointer edited) {
  const SystemPointer before = std::exchange(system_, std::move(edited));
  workspace_ = std::make_unique<Workspace>(*system_);
  for (const Diagnostic& warning : system_->warnings) {
    if (std::count(before->warnings.begin(), before->warnings.end(), warning) == 0) {
      messages_.push_back(warning);
    }
  }
  if (scopeOfChange(before->model, system_->model) <= EditScope::Looks) {
    return;
  }
  if (statistics_.steps == 0) {
    reset();
    return;
  }
  if (const int node = firstNodeWithNewStart(*before, *system_); node != groundNode) {
    messages_.push_back({Severity::Note, system_->nameOfNode(node),
                         "its start has changed. That shows when the run is reset."});
  }
  state_ = transferState(*before, state_, *system_);
  failure_.reset();
  guarded([this] { assemble(); });
}

bool Simulation::step() {
  guarded([this] { advance(); });
  return !failure_;
}

bool Simulation::hasReachedEnd() const {
  const double stepSize = std::min(state_.grid.stepSize, system_->settings.solver.stepSize);
  return state_.time >= system_->settings.solver.endTime - sameTimeShare * stepSize;
}

const Readout& Simulation::readout() {
  const auto read = [this] {
    workspace_->trial = state_;
    readOut(workspace_->solver, workspace_->trial, workspace_->readout);
    mobility_ = countMobility(workspace_->solver);
  };
  if (!failure_) {
    guarded(read);
    return workspace_->readout;
  }
  try {
    read();  // The last good state is still worth showing.
  } catch (const SolverError&) {
    workspace_->readout = emptyReadout(*system_);
  }
  return workspace_->readout;
}

Snapshot Simulation::snapshot() {
  Snapshot snapshot{.time = time(), .system = system_, .readout = readout(), .mobility = mobility_};
  snapshot.X_WN.reserve(state_.nodes.size());
  for (int node = 0; node < std::ssize(state_.nodes); ++node) {
    snapshot.X_WN.push_back(system_->poseOf(node, state_));
  }
  snapshot.status = failure_ ? RunStatus::Failed : RunStatus::Paused;
  return snapshot;
}

std::vector<Diagnostic> Simulation::takeMessages() {
  return std::exchange(messages_, {});
}

void Simulation::guarded(const std::function<void()>& work) {
  if (failure_) {
    return;
  }
  try {
    work();
  } catch (const SolverError& error) {
    failure_ = error.diagnostic();
    messages_.push_back(error.diagnostic());
  }
}

void Simulation::assemble() {
  planSteps();
  ConstrainedSolver& solver = workspace_->solver;
  State assembled = state_;
  const Correction moved = projectPositions(solver, assembled);
  const Correction slowed = projectVelocities(solver, assembled);
  solveAccelerations(solver, assembled);
  state_ = std::move(assembled);
  mobility_ = countMobility(solver);
  for (Diagnostic& message : reportAssembly(solver, moved, slowed, statistics_.steps == 0)) {
    messages_.push_back(std::move(message));
  }
}

void Simulation::planSteps() {
  const SolverSettings& settings = system_->settings.solver;
  const double remaining = settings.endTime - state_.time;
  const double count = std::ceil(remaining / settings.stepSize - sameTimeShare);
  state_.grid = {state_.time, settings.endTime, settings.stepSize, -1};
  if (remaining > 0 && count < mostSteps && (count >= 1 || state_.time == 0)) {
    state_.grid.stepCount = static_cast<std::int64_t>(std::max(count, 1.0));
    state_.grid.stepSize = remaining / static_cast<double>(state_.grid.stepCount);
  }
}

void Simulation::advance() {
  if (state_.grid.stepsTaken == state_.grid.stepCount) {
    planSteps();
  }
  const double h = state_.grid.stepSize;
  const double time = state_.grid.timeOf(state_.grid.stepsTaken + 1);
  const StepOutcome outcome = workspace_->integrator.step(state_, h, time, workspace_->trial);
  statistics_.iterations += outcome.iterations;
  if (outcome.hasConverged) {
    workspace_->watch.inspect(outcome, messages_);
    std::swap(state_, workspace_->trial);
  } else {
    advanceInParts(h, time, outcome.leastSettledNode);
  }
  ++state_.grid.stepsTaken;
  ++statistics_.steps;
}

// The history belongs to one step size, so each change of size restarts it.
void Simulation::advanceInParts(double h, double time, int suspect) {
  const auto restart = [this](State& state) {
    projectVelocities(workspace_->solver, state);
    solveAccelerations(workspace_->solver, state);
  };
  for (int parts = 4; parts <= mostParts; parts *= 4) {
    State partial = state_;
    restart(partial);
    StepOutcome outcome{.hasConverged = true};
    for (int left = parts - 1; left >= 0 && outcome.hasConverged; --left) {
      outcome = workspace_->integrator.step(partial, h / parts, time - left * (h / parts),
                                            workspace_->trial);
      statistics_.iterations += outcome.iterations;
      std::swap(partial, workspace_->trial);
    }
    if (outcome.hasConverged) {
      restart(partial);
      state_ = std::move(partial);
      if (statistics_.splitSteps++ == 0) {
        messages_.push_back(
            {Severity::Warning, "",
             fmt::format("The step to t = {:g} s converged only in {} parts, so the step size "
                         "is too large there. Lower timeIntegration.stepSize.",
                         time, parts)});
      }
      return;
    }
    suspect = outcome.leastSettledNode != groundNode ? outcome.leastSettledNode : suspect;
  }
  const bool hasSuspect = suspect != groundNode;
  throw SolverError(
      hasSuspect ? system_->nameOfNode(suspect) : "",
      fmt::format("the step from t = {:g} s does not converge, even in {} parts{}. Look for links "
                  "that are locked or pulled straight, or for an extreme load, or lower "
                  "timeIntegration.stepSize.",
                  state_.time, mostParts, hasSuspect ? ", and this body settles least" : ""));
}

bool runToEnd(Simulation& simulation, const std::function<void(double, const Readout&)>& onSample,
              const std::function<bool()>& goOn) {
  const double period = simulation.system().settings.solver.sensorsWritePeriod;
  double nextSampleTime = 0;
  while (!simulation.failure()) {
    const double now = simulation.time() + sameTimeShare * simulation.state().grid.stepSize;
    if (onSample && (now >= nextSampleTime || simulation.hasReachedEnd())) {
      const Readout& readout = simulation.readout();
      if (simulation.failure()) {
        return false;
      }
      onSample(simulation.time(), readout);
      nextSampleTime = period > 0 ? (std::floor(now / period) + 1) * period : 0;
    }
    if (simulation.hasReachedEnd()) {
      return true;
    }
    if (!simulation.step() || (goOn && !goOn())) {
      return false;
    }
  }
  return false;
}

}  // namespace pivotry
