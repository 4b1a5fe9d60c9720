#include "engine/run/simulation.h"

#include <algorithm>
#include <cassert>
#include <cmath>
#include <limits>
#include <utility>

#include <fmt/core.h>

#include "engine/drives/drive_assembly.h"
#include "engine/dynamics/stepper.h"
#include "engine/solve/consistency.h"
#include "engine/solve/diagnosis.h"
#include "engine/solve/state_transfer.h"
#include "engine/statics/eigenmodes.h"

namespace pivotry {
namespace {

constexpr int stepsBetweenEnergyChecks = 64;

// Times that differ only in their last bits are the same, as 3 × 0.1 and 0.3 are.
bool isBefore(double time, double other) {
  return time * (1 + 8 * std::numeric_limits<double>::epsilon()) < other;
}

bool canEvaluate(ConstrainedSolver& solver, const State& state) {
  try {
    solver.evaluate(state);
    return true;
  } catch (const SolverError&) {
    return false;
  }
}

bool differsInLoads(ConstrainedSolver& solver, const State& state, const State& other) {
  solver.evaluate(state);
  const Equations first = solver.equations();
  solver.evaluate(other);
  const auto isNear = [](const Vec6& a, const Vec6& b) {
    return (a - b).norm() <= 1e-9 * (1 + a.norm());
  };
  return !std::ranges::equal(first.forces_W, solver.equations().forces_W, isNear) ||
         !std::ranges::equal(first.rows.residuals, solver.equations().rows.residuals, isNear);
}

}  // namespace

struct Simulation::Workspace {
  explicit Workspace(const System& system) : solver(system) {}

  ConstrainedSolver solver;
  std::unique_ptr<Stepper> stepper = Stepper::create(solver);
  EnergyWatch energyWatch;
  State scratch;
  Readout readout;
};

Simulation::Simulation(SystemPointer system, Analysis analysis) : system_(std::move(system)) {
  reset(analysis);
}

Simulation::~Simulation() = default;

void Simulation::reset(Analysis analysis) {
  cautions_.reset();
  restart(analysis);
}

void Simulation::restart(Analysis analysis) {
  State start = system_->start;
  if (analysis == Analysis::Statics) {
    setLoadLevel(system_->settings.solver.statics, 0, start);
    for (NodeState& node : start.nodes) {
      node.velocity.setZero();
    }
  }
  begin(std::move(start), analysis);
  // No equilibrium is asked for before the first load step, so a function needs no value there.
  if (analysis == Analysis::Statics && !canEvaluate(workspace_->solver, state_)) {
    setLoadLevel(system_->settings.solver.statics, 1, state_);
    state_.loadFactor = 0;
  }
  isAtModelStart_ = true;
  assemble(true, 0, drivesWithStart(*system_));
}

void Simulation::startDynamicsHere() {
  startDynamicsWith({});
}

void Simulation::startDynamicsWith(const std::vector<int>& posed) {
  State start = state();
  start.time = 0;
  start.loadFactor = 1;
  guarded([&] {
    if (differsInLoads(workspace_->solver, state(), start)) {
      log_.messages.push_back(
          {Severity::Warning, "",
           fmt::format("The equilibrium is that of the quasi-time {:g} s, but loads or drives are "
                       "different at t = 0, where the run starts. For a start in balance, set "
                       "staticSolver.loadStepStart and loadStepDuration to 0.",
                       time())});
    }
  });
  begin(std::move(start), Analysis::Dynamics);
  assemble(true, 0, posed);
}

void Simulation::resume(const SavedRun& saved) {
  begin(saved.lastStep.value_or(saved.state), Analysis::Dynamics);
  if (!saved.lastStep) {
    std::vector<int> posed = drivesWithStart(*system_);
    std::erase_if(posed,
                  [this](int drive) { return system_->drives[drive].mode != JointMode::Passive; });
    assemble(true, 0, posed);
    return;
  }
  assembled_ = withSwitchesReleased(*system_, saved.state);
  if (saved.state.time > state_.time) {
    branch_ = saved.state;
  }
}

void Simulation::applyEdit(SystemPointer edited) {
  const bool changesMotion = scopeOfChange(system_->model, edited->model) > EditScope::Looks;
  const double energyError = changesMotion ? readout().totals.energyError : 0;
  const bool wasInEquilibrium = analysis_ == Analysis::Statics && hasReachedEnd();
  const SystemPointer before = std::exchange(system_, std::move(edited));
  workspace_ = std::make_unique<Workspace>(*system_);
  diagnosis_.reset();  // It holds names.
  renameCautions(*before);
  if (!changesMotion) {
    return;
  }
  if (isAtModelStart_) {
    restart(analysis_);
    return;
  }
  if (const int node = firstNodeWithNewStart(*before, *system_); node != groundNode) {
    log_.messages.push_back({Severity::Note, system_->nameOfNode(node),
                             "its start has changed. That shows when the run is reset."});
  }
  state_ = transferState(*before, state(), *system_);
  branch_.reset();
  const std::vector<int> posed =
      drivesWithNewStart(lastAssembled_ ? *lastAssembled_ : *before, *system_);
  if (wasInEquilibrium) {
    startDynamicsWith(posed);
  } else {
    failure_.reset();
    assemble(state_.time == 0, energyError, posed);
  }
}

bool Simulation::step() {
  if (analysis_ == Analysis::Statics) {
    return stepTowards(0);
  }
  const bool hadReachedEnd = hasReachedEnd();
  const double timeBefore = time();
  const std::int64_t stepsBefore = statistics().steps;
  while (stepTowards(std::numeric_limits<double>::infinity())) {
    if ((statistics().steps > stepsBefore && time() > timeBefore) ||
        hasReachedEnd() != hadReachedEnd) {
      return true;
    }
  }
  return false;
}

bool Simulation::stepTowards(double time) {
  guarded([this, time] {
    if (analysis_ == Analysis::Dynamics) {
      advanceTowards(time);
    } else if (!loadProgress_.isComplete()) {
      takeLoadStep(workspace_->solver, state_, loadProgress_, log_, checkpoint_);
      isAtModelStart_ = false;
      refuseStrayFollowers(*system_, state_);
      if (loadProgress_.isAtWholeStep) {
        sample();
      }
    }
  });
  return !failure_;
}

void Simulation::setSampleListener(std::function<void(const Readout&)> listener) {
  sampleListener_ = std::move(listener);
  hasSampledStart_ = false;
}

std::shared_ptr<const Modes> Simulation::findModes() {
  assert(analysis_ == Analysis::Statics && hasReachedEnd());
  guarded([this] {
    modes_ = std::make_shared<Modes>(pivotry::findModes(workspace_->solver, state_, checkpoint_));
    if (modes_->truncatedTo > 0) {
      log_.messages.push_back(
          {Severity::Note, "",
           fmt::format(
               "The model is large, so damping and follower loads couple only its lowest {} "
               "undamped modes. Raise eigenSolver.numberOfModes to include more.",
               modes_->truncatedTo)});
    }
  });
  return modes_;
}

bool Simulation::hasReachedEnd() const {
  return analysis_ == Analysis::Statics ? loadProgress_.isComplete()
                                        : !isBefore(time(), system_->settings.solver.endTime);
}

const Readout& Simulation::readout() {
  try {
    workspace_->scratch = state();
    readOut(workspace_->solver, workspace_->scratch, analysis_, workspace_->readout);
    mobility_ = countMobility(workspace_->solver);
    // What motors, limits and friction hold comes and goes, and is not counted.
    if (std::ranges::any_of(system_->drives, &Drive::hasSwitches)) {
      const std::shared_ptr<const Diagnosis> found = diagnosis();
      mobility_ = found ? found->mobility : mobility_;
    }
  } catch (const SolverError& error) {
    guarded([&] { throw error; });
    workspace_->readout = emptyReadout(*system_, state());
  }
  return workspace_->readout;
}

Snapshot Simulation::snapshot() {
  Snapshot snapshot{.time = time(),
                    .system = system_,
                    .X_WN = posesIn(state()),
                    .readout = readout(),
                    .mobility = mobility_,
                    .diagnosis = diagnosis(),
                    .cautions = cautions_,
                    .isStatic = analysis_ == Analysis::Statics,
                    .modes = modes_};
  snapshot.status = failure_ ? RunStatus::Failed : RunStatus::Paused;
  return snapshot;
}

Snapshot Simulation::snapshotInMode(int mode, double phase) {
  Snapshot displaced = snapshot();
  displaced.X_WN = posesIn(poseInMode(workspace_->solver, state_, modes_->list.at(mode), phase));
  displaced.shownMode = mode;
  return displaced;
}

std::shared_ptr<const Diagnosis> Simulation::diagnosis() {
  if (!diagnosis_ && assembled_) {
    guarded([this] {
      diagnosis_ = std::make_shared<Diagnosis>(diagnose(workspace_->solver, *assembled_));
    });
  }
  return diagnosis_;
}

std::vector<Diagnostic> Simulation::takeMessages() {
  return std::exchange(log_.messages, {});
}

void Simulation::guarded(const std::function<void()>& work) {
  if (failure_) {
    return;
  }
  try {
    work();
  } catch (const SolverError& error) {
    failure_ = error.diagnostic();
    log_.messages.push_back(error.diagnostic());
  } catch (const Interrupted&) {
    return;  // Whoever interrupted knows.
  }
}

void Simulation::begin(State start, Analysis analysis) {
  workspace_ = std::make_unique<Workspace>(*system_);
  analysis_ = analysis;
  state_ = std::move(start);
  branch_.reset();
  loadProgress_ = {};
  isAtModelStart_ = false;
  hasSampledStart_ = false;
  diagnosis_.reset();
  modes_.reset();
  log_.statistics = {};
  log_.peakWork = 0;
  failure_.reset();
}

// At the start the energy's books open. Later, the energy that an edit brings is booked as work.
void Simulation::assemble(bool isStart, double energyError, const std::vector<int>& posed) {
  assembled_.reset();
  state_.control = {.origin = state_.time};
  guarded([&] {
    ConstrainedSolver& solver = workspace_->solver;
    State assembled = state_;
    std::vector<Diagnostic> warnings = system_->warnings;
    try {
      assemblePose(solver, assembled, analysis_, posed, warnings);
      if (analysis_ == Analysis::Dynamics) {
        assembleRates(solver, assembled, isStart, warnings);
      }
    } catch (const SolverError&) {
      setCautions(std::move(warnings));
      throw;
    }
    setCautions(std::move(warnings));
    state_ = std::move(assembled);
    lastAssembled_ = system_;
    assembled_ = withSwitchesReleased(*system_, state_);
    if (isStart) {
      state_.account = {.power = state_.account.power};
    }
    const double unbooked = readout().totals.energyError - (isStart ? 0 : energyError);
    (isStart ? state_.account.opening : state_.account.work) += unbooked;
    workspace_->readout.totals.energyError -= unbooked;
    workspace_->energyWatch.inspect(workspace_->readout, *system_, log_.messages);
  });
}

// An edit does not repeat those that still stand.
void Simulation::setCautions(std::vector<Diagnostic> warnings) {
  for (const Diagnostic& warning : warnings) {
    if (!cautions_ || std::ranges::count(*cautions_, warning) == 0) {
      log_.messages.push_back(warning);
    }
  }
  cautions_ = std::make_shared<std::vector<Diagnostic>>(std::move(warnings));
}

void Simulation::renameCautions(const System& before) {
  std::vector<Diagnostic> renamed = cautions_ ? *cautions_ : std::vector<Diagnostic>();
  for (Diagnostic& caution : renamed) {
    const Item* old = before.model.find(caution.item);
    if (const Item* item = old != nullptr ? system_->model.find(old->id) : nullptr) {
      caution.item = item->name;
    }
  }
  cautions_ = std::make_shared<std::vector<Diagnostic>>(std::move(renamed));
}

void Simulation::advanceTowards(double time) {
  if (!std::exchange(hasSampledStart_, true)) {
    sample();
    if (failure_) {
      return;
    }
  }
  const double sampleTime = nextSampleTime();
  const double target = std::min(time, sampleTime);
  if (!isBefore(this->time(), target)) {
    return;
  }
  const bool hadReachedEnd = hasReachedEnd();
  const bool samplesEachStep = system_->settings.solver.sensorsWritePeriod == 0;
  Stepper& stepper = *workspace_->stepper;
  if (isBefore(target, stepper.plannedEnd(state_))) {
    State branch = state_;
    stepper.branchTo(branch, target);
    branch_ = std::move(branch);
  } else {
    stepper.advance(state_, log_);
    if (branch_ && (samplesEachStep || !isBefore(state_.time, branch_->time))) {
      branch_.reset();
    }
  }
  isAtModelStart_ = false;
  workspace_->energyWatch.noteWork(std::max(std::abs(state_.account.work), log_.peakWork));
  refuseStrayFollowers(*system_, state());
  const bool hasJustEnded = hasReachedEnd() && !hadReachedEnd;
  if (hasJustEnded || (!branch_ && statistics().steps % stepsBetweenEnergyChecks == 0)) {
    workspace_->energyWatch.inspect(readout(), *system_, log_.messages);
  }
  if ((samplesEachStep && !branch_) || !isBefore(this->time(), sampleTime)) {
    sample();
  }
}

double Simulation::nextSampleTime() const {
  const SolverSettings& settings = system_->settings.solver;
  const double end = hasReachedEnd() ? std::numeric_limits<double>::infinity() : settings.endTime;
  const double period = settings.sensorsWritePeriod;
  if (!sampleListener_ || period == 0) {
    return end;
  }
  const double count = std::round(time() / period);
  const double next = (isBefore(time(), count * period) ? count : count + 1) * period;
  return isBefore(time(), next) ? std::min(next, end) : end;
}

void Simulation::sample() {
  if (sampleListener_) {
    const Readout& now = readout();
    if (!failure_) {
      sampleListener_(now);
    }
  }
}

std::vector<Pose> Simulation::posesIn(const State& state) const {
  std::vector<Pose> X_WN;
  X_WN.reserve(state.nodes.size());
  for (int node = 0; node < std::ssize(state.nodes); ++node) {
    X_WN.push_back(system_->poseOf(node, state));
  }
  return X_WN;
}

bool runToEnd(Simulation& simulation, const std::function<void(double, const Readout&)>& onSample,
              const std::function<bool()>& goOn) {
  if (onSample) {
    simulation.setSampleListener([&](const Readout& now) { onSample(now.kinematics.time, now); });
  }
  bool goesOn = true;
  do {
    goesOn =
        simulation.stepTowards(simulation.system().settings.solver.endTime) && (!goOn || goOn());
  } while (goesOn && !simulation.hasReachedEnd());
  if (onSample) {
    simulation.setSampleListener({});
  }
  return simulation.hasReachedEnd() && !simulation.failure();
}

}  // namespace pivotry
