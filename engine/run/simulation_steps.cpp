// How a Simulation moves on in time or in load, and when it is sampled.

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

#include <fmt/core.h>

#include "engine/drives/coupling.h"
#include "engine/drives/drive_assembly.h"
#include "engine/drives/switching.h"
#include "engine/run/simulation_parts.h"
#include "engine/solve/consistency.h"

namespace pivotry {
namespace {

constexpr int stepsBetweenEnergyChecks = 64;
constexpr int stepsBetweenDerivativeChecks = 32;

// With more, the clock could not tell one from the next, and the run would never end.
void checkStepCount(double endTime, double step, std::string_view setting) {
  constexpr double mostSteps = 1e15;
  if (step > 0 && endTime / step > mostSteps) {
    throw InputError(fmt::format(
        "{} is {:g} s, which makes {:.2g} of them up to the end time, and the limit is {:g}. "
        "Lengthen it, or end sooner.",
        setting, step, endTime / step, mostSteps));
  }
}

// Times that differ only in their last bits are the same, as 3 × 0.1 and 0.3 are.
bool isBefore(double time, double other) {
  return time * (1 + 8 * std::numeric_limits<double>::epsilon()) < other;
}

// An explicit step starts from the accelerations, and new forces may also break a joint loose.
void answerNewForces(ConstrainedSolver& solver, State& state, std::vector<Diagnostic>& warnings) {
  if (std::ranges::none_of(solver.system().drives, &Drive::hasSwitches)) {
    solveAccelerations(solver, state);
    return;
  }
  State switched = state;
  switchGrips(solver, switched, warnings);
  state = std::move(switched);
}

}  // namespace

bool Simulation::step() {
  if (analysis_ == Analysis::Statics) {
    return stepTowards(0);
  }
  const bool hadReachedEnd = hasReachedEnd();
  const double timeBefore = time();
  const std::int64_t stepsBefore = statistics().steps;
  while (stepTowards(std::numeric_limits<double>::infinity())) {
    if ((statistics().steps > stepsBefore && time() > timeBefore) ||
        hasReachedEnd() != hadReachedEnd || isStopped()) {
      return true;
    }
  }
  return false;
}

bool Simulation::stepTowards(double time) {
  guarded([this, time] {
    if (analysis_ == Analysis::Dynamics) {
      advanceTowards(time);
    } else if (!hasReachedEnd()) {
      advanceLoad();
    }
  });
  return !failure_;
}

bool Simulation::hasReachedEnd() const {
  if (isStopped()) {
    return true;
  }
  return analysis_ == Analysis::Statics ? loadProgress_.isComplete()
                                        : !isBefore(time(), system_->settings.solver.endTime);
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
  if (isStopped() || !isBefore(this->time(), target)) {
    return;
  }
  announceStep(workspace_->stepper->plannedEnd(state_));
  if (failure_) {
    return;
  }
  const bool hadReachedEnd = hasReachedEnd();
  const bool samplesEachStep = system_->settings.solver.sensorsWritePeriod == 0;
  Stepper& stepper = *workspace_->stepper;
  bool takesWholeStep = !isBefore(target, stepper.plannedEnd(state_));
  if (!takesWholeStep) {
    State branch = state_;
    // If it gives up, the step will be cut far shorter, and the run gets there by steps of its own.
    takesWholeStep = !stepper.branchTo(branch, target);
    if (!takesWholeStep) {
      branch_ = std::move(branch);
    }
  }
  if (takesWholeStep) {
    stepper.advance(state_, log_);
    if (branch_ && (samplesEachStep || !isBefore(state_.time, branch_->time))) {
      branch_.reset();
    }
  }
  isAtModelStart_ = false;
  workspace_->energyWatch.noteWork(std::max(std::abs(state_.account.work), log_.peakWork));
  refuseStrayFollowers(*system_, state());
  watchCouplers();
  ++changeCount_;
  if (takesWholeStep && statistics().steps % stepsBetweenDerivativeChecks == 0) {
    verifyCouplers(*system_, state_);
  }
  if (takesWholeStep) {
    stepFunctions_.noteWholeStep();
  }
  if (takesWholeStep || (hasReachedEnd() && !hadReachedEnd)) {
    concludeStep();
  }
  const bool hasJustEnded = hasReachedEnd() && !hadReachedEnd;
  if (hasJustEnded || (!branch_ && statistics().steps % stepsBetweenEnergyChecks == 0)) {
    workspace_->energyWatch.inspect(readout(), *system_, log_.messages);
  }
  if (isStopped() || (samplesEachStep && !branch_) || !isBefore(this->time(), sampleTime)) {
    sample();
  }
}

void Simulation::advanceLoad() {
  const StaticSettings& settings = system_->settings.solver.statics;
  State next;
  setLoadLevel(settings, std::round(loadProgress_.share * settings.numberOfLoadSteps) + 1, next);
  announceStep(next.time);
  if (failure_) {
    return;
  }
  takeLoadStep(workspace_->solver, state_, loadProgress_, log_, checkpoint_);
  ++changeCount_;
  isAtModelStart_ = false;
  refuseStrayFollowers(*system_, state_);
  watchCouplers();
  if (loadProgress_.isAtWholeStep) {
    stepFunctions_.noteWholeStep();
    concludeStep();
    sample();
  }
}

void Simulation::watchCouplers() {
  if (assembled_ && !std::ranges::equal(assembled_->couplers, state().couplers, {},
                                        &CouplerState::isEngaged, &CouplerState::isEngaged)) {
    assembled_ = withSwitchesReleased(*system_, state());  // It has other degrees of freedom now.
    diagnosis_.reset();
  }
  for (const Diagnostic& warning : findCouplersOutOfRange(*system_, state())) {
    if (!cautions_ || std::ranges::count(*cautions_, warning) == 0) {
      std::vector<Diagnostic> all = cautions_ ? *cautions_ : std::vector<Diagnostic>();
      all.push_back(warning);
      setCautions(std::move(all));
    }
  }
}

void Simulation::announceStep(double end) {
  {
    const ScopedValue<bool> betweenSteps(isBusy_, false);
    stepFunctions_.callBefore(system_, end);
  }
  if (std::exchange(needsAccelerations_, false) && !failure_) {
    answerNewForces(workspace_->solver, state_, log_.messages);
  }
}

void Simulation::concludeStep() {
  const ScopedValue<bool> betweenSteps(isBusy_, false);
  stepFunctions_.callAfter(system_, time());
  if (hasStepCode(*system_)) {
    needsAccelerations_ = mayStepExplicitly(*system_, analysis_);
  }
}

void Simulation::setSampleListener(std::function<void(const Readout&)> listener) {
  sampleListener_ = std::move(listener);
  hasSampledStart_ = false;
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

bool runToEnd(Simulation& simulation, const std::function<void(double, const Readout&)>& onSample,
              const std::function<bool()>& goOn) {
  if (simulation.analysis() == Analysis::Dynamics) {
    const SolverSettings& settings = simulation.system().settings.solver;
    checkStepCount(settings.endTime, settings.stepSize, "timeIntegration.stepSize");
    checkStepCount(settings.endTime, onSample ? settings.sensorsWritePeriod : 0,
                   "solutionSettings.sensorsWritePeriod");
  }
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
