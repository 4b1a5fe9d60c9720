// How a Simulation begins, and how it goes on with a changed model.

#include <algorithm>
#include <atomic>
#include <cassert>
#include <utility>

#include <fmt/core.h>

#include "engine/drives/coupling.h"
#include "engine/drives/drive_assembly.h"
#include "engine/drives/frozen_assembly.h"
#include "engine/model/code.h"
#include "engine/model/merge_edits.h"
#include "engine/run/simulation_parts.h"
#include "engine/solve/consistency.h"
#include "engine/solve/state_transfer.h"
#include "engine/system/compile.h"

namespace pivotry {
namespace {

bool canEvaluate(ConstrainedSolver& solver, const State& state) {
  try {
    solver.evaluate(state);
    return true;
  } catch (const SolverError&) {
    return false;
  } catch (const CodeError&) {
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

// `edited`, with the changes that led from `own` to `tuned`. Null if they do not go together.
SystemPointer tunedAlike(const System& own, const System& tuned, const System& edited) {
  const std::optional<Model> merged = mergeEdits(own.model, tuned.model, edited.model);
  try {
    return merged ? compile(*merged, &edited) : nullptr;
  } catch (const InputError&) {
    return nullptr;
  }
}

}  // namespace

void Simulation::reset(Analysis analysis) {
  cautions_.reset();
  restart(analysis);
}

void Simulation::restart(Analysis analysis) {
  pulling_.reset();
  if (untuned_) {
    system_ = std::exchange(untuned_, nullptr);
  }
  begin(system_->start, analysis);
  isAtModelStart_ = true;
  startHere(true);
}

void Simulation::startHere(bool posesJoints) {
  if (analysis_ == Analysis::Statics) {
    setLoadLevel(system_->settings.solver.statics, 0, state_);
    for (NodeState& node : state_.nodes) {
      node.velocity.setZero();
    }
    // No equilibrium is asked for before the first load step, so a function needs no value there.
    if (const Activity activity(*this); !canEvaluate(workspace_->solver, state_)) {
      setLoadLevel(system_->settings.solver.statics, 1, state_);
      state_.loadFactor = 0;
    }
  }
  std::vector<int> posed = drivesWithStart(*system_);
  std::erase_if(posed, [&](int drive) {
    return !posesJoints && system_->drives[drive].mode != JointMode::Passive;
  });
  assemble(true, 0, posed);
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

SavedRun Simulation::save() const {
  if (untuned_) {
    return {transferState(*system_, state(), *untuned_)};
  }
  return {state(), state_};
}

void Simulation::resume(const SavedRun& saved) {
  begin(saved.lastStep.value_or(saved.state), Analysis::Dynamics);
  if (!saved.lastStep) {
    startHere(false);
    return;
  }
  assembled_ = withSwitchesReleased(*system_, saved.state);
  if (saved.state.time > state_.time) {
    branch_ = saved.state;
  }
}

void Simulation::goBackTo(const Snapshot& instant, SystemPointer system) {
  pulling_.reset();
  untuned_.reset();
  system_ = std::move(system);
  begin(transferState(*instant.system, stateOf(*instant.system, instant.readout), *system_),
        Analysis::Dynamics);
  assemble(false, instant.readout.totals.energyError,
           drivesWithNewStart(*instant.system, *system_));
}

void Simulation::applyEdit(SystemPointer edited) {
  setPull(std::nullopt);
  const bool isAlike = movesAlike(untunedSystem()->model, edited->model);
  const SystemPointer tuned =
      isAlike && untuned_ ? tunedAlike(*untuned_, *system_, *edited) : nullptr;
  const bool keepsTuning = isAlike && (tuned || !untuned_);
  if (!keepsTuning && (untuned_ || !state_.loadValues.empty())) {
    log_.messages.push_back({Severity::Note, "",
                             "What step functions had set is back at the model's values, until "
                             "they set it again."});
  }
  untuned_ = tuned ? std::exchange(edited, tuned) : nullptr;
  ++changeCount_;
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
  State next = transferState(*before, state(), *system_);
  if (keepsTuning) {
    next.loadValues = state().loadValues;
  }
  state_ = std::move(next);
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

void Simulation::setPull(const std::optional<Pull>& pull) {
  const SystemPointer unpulled = unpulledSystem();
  if (pull) {
    goOnWith(withPull(*unpulled, *pull));
    pulling_ = Pulling{*pull, unpulled};
  } else if (pulling_) {
    goOnWith(unpulled);
    pulling_.reset();
  }
}

void Simulation::retune(SystemPointer tuned) {
  if (pulling_) {
    goOnWith(withPull(*tuned, pulling_->pull));
    pulling_->unpulled = std::move(tuned);
  } else {
    goOnWith(std::move(tuned));
  }
}

void Simulation::goOnWith(SystemPointer tuned) {
  assert(!isBusy_);
  if (differsInForcesAlone(*system_, *tuned)) {
    bookAsWork([&] { replaceSystem(std::move(tuned)); });
    needsAccelerations_ = mayStepExplicitly(*system_, analysis_);
    return;
  }
  const double energyError = readout().totals.energyError;
  const SystemPointer before = system_;
  replaceSystem(std::move(tuned));
  goOnFrom(transferState(*before, state(), *system_), energyError,
           drivesWithNewStart(*before, *system_));
}

void Simulation::setMotion(const State& moved) {
  assert(!isBusy_);
  State next = transferState(*system_, state(), *system_);
  next.nodes = moved.nodes;
  next.angles = moved.angles;
  goOnFrom(std::move(next), readout().totals.energyError, {});
}

// The loads that were set and the grid of times are kept.
void Simulation::goOnFrom(State next, double energyError, const std::vector<int>& posed) {
  const State old = state();
  state_ = std::move(next);
  if (old.loadValues.size() == system_->loadValues.size()) {
    state_.loadValues = old.loadValues;
  }
  const bool isOnGrid = !branch_;
  branch_.reset();
  diagnosis_.reset();
  assemble(false, energyError, posed);
  if (isOnGrid) {
    state_.control.origin = old.control.origin;
    state_.control.stepsTaken = old.control.stepsTaken;
  }
}

// It may happen at every step, so the warnings that were given are remembered.
void Simulation::replaceSystem(SystemPointer tuned) {
  auto workspace = std::make_unique<Workspace>(*tuned);
  workspace->stepper->succeed(*workspace_->stepper);
  workspace->energyWatch = workspace_->energyWatch;
  workspace_ = std::move(workspace);
  untuned_ = untuned_ ? untuned_ : system_;
  system_ = std::move(tuned);
  if (system_ == untuned_) {
    untuned_.reset();
  }
  ++changeCount_;
}

void Simulation::setLoadValue(int load, const Vec3& value) {
  assert(!isBusy_);
  const auto store = [&] {
    for (State* each : {&state_, branch_ ? &*branch_ : &state_}) {
      if (each->loadValues.empty()) {
        each->loadValues = system_->loadValues;
      }
      each->loadValues.at(load) = value;
    }
  };
  if (system_->loadsWithPotential.at(load)) {
    bookAsWork(store);
  } else {
    store();
  }
  ++changeCount_;
  needsAccelerations_ = mayStepExplicitly(*system_, analysis_);
}

// Statics keep no books, and nor does a state that was never assembled.
void Simulation::bookAsWork(const std::function<void()>& change) {
  const auto addEnergy = [this](double sign) {
    if (analysis_ == Analysis::Dynamics && assembled_) {
      guarded([&] {
        state_.account.work += sign * energyOf(workspace_->solver, state_);
        if (branch_) {
          branch_->account.work += sign * energyOf(workspace_->solver, *branch_);
        }
      });
    }
  };
  addEnergy(-1);
  change();
  addEnergy(1);
}

void Simulation::begin(State start, Analysis analysis) {
  workspace_ = std::make_unique<Workspace>(*system_);
  analysis_ = analysis;
  state_ = std::move(start);
  branch_.reset();
  loadProgress_ = {};
  isAtModelStart_ = false;
  hasSampledStart_ = false;
  needsAccelerations_ = hasStepCode(*system_) && mayStepExplicitly(*system_, analysis_);
  stepFunctions_ = {};
  static std::atomic<std::uint64_t> lastRunNumber = 0;
  runNumber_ = ++lastRunNumber;
  ++changeCount_;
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
      beginCouplers(*system_, assembled, posed, isStart);
      assembleFrozen(*system_, assembled, analysis_, posed, isStart, warnings);
      const State unassembled = system_->strands.empty() ? State() : assembled;
      assemblePose(solver, assembled, analysis_, posed, warnings);
      spreadOverBeams(*system_, unassembled, assembled);
      if (analysis_ == Analysis::Dynamics) {
        assembleRates(solver, assembled, isStart, warnings);
      }
    } catch (...) {
      setCautions(std::move(warnings));
      throw;
    }
    setCautions(std::move(warnings));
    state_ = std::move(assembled);
    ++changeCount_;
    lastAssembled_ = system_;
    assembled_ = withSwitchesReleased(*system_, state_);
    watchCouplers();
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

}  // namespace pivotry
