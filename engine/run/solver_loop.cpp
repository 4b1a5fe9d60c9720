// How the solver's thread moves a run on, and publishes it.

#include "engine/run/solver_loop.h"

#include <numbers>

namespace pivotry {
namespace {

using Seconds = std::chrono::duration<double>;

// The longest time between two looks at the commands, unless one step takes longer.
constexpr std::chrono::milliseconds longestSlice(16);

// How long the thread sleeps once it has caught up with the clock.
constexpr std::chrono::milliseconds nap(8);

// Paced by the clock, load steps are spread over this, so that the loads can be seen to grow.
constexpr Seconds staticsDuration(1.2);

// Every mode is shown at this period, whatever its frequency.
constexpr Seconds modePeriod(1.6);

bool hasReached(double time, double goal) {
  return time >= goal * (1 - 1e-14);
}

}  // namespace

void SolverLoop::run() {
  while (true) {
    const std::vector<command::Any> commands = isRunning_ || shownMode_ || finerRun_
                                                   ? commands_.waitAndTakeAll(wakeTime_)
                                                   : commands_.waitAndTakeAll();
    for (std::size_t index = 0; index < commands.size(); ++index) {
      if (std::holds_alternative<command::Quit>(commands[index])) {
        return;
      }
      if (index + 1 == commands.size() || !isOutdatedBy(commands[index], commands[index + 1])) {
        std::visit([this](const auto& each) { carryOut(each); }, commands[index]);
      }
    }
    if (!commands.empty()) {
      publish();
    }
    if (advance()) {
      publish();
    }
  }
}

// A drag may send them faster than a large model is assembled.
bool SolverLoop::isOutdatedBy(const command::Any& earlier, const command::Any& next) const {
  return earlier.index() == next.index() &&
         (std::holds_alternative<command::SetPull>(next) ||
          (std::holds_alternative<command::Edit>(next) && isAtStart()));
}

bool SolverLoop::isFinished() const {
  return simulation_->isStopped() ||
         (simulation_->hasReachedEnd() && (isStatic() || !(settings().runUntilStopped || goal_)));
}

bool SolverLoop::advance() {
  if (finerRun_) {
    return advanceFinerRun();
  }
  if (shownMode_) {
    wakeTime_ = Clock::now() + longestSlice;
    return true;
  }
  return isRunning_ && advanceRun();
}

bool SolverLoop::advanceRun() {
  const Clock::time_point start = Clock::now();
  const double due = dueProgress(start);
  bool hasAdvanced = false;
  wakeTime_ = start;
  while (Clock::now() - start < longestSlice) {
    if (isFinished() || simulation_->failure()) {
      finish();
      return true;
    }
    if (goal_ && hasReached(simulation_->time(), goal_->time)) {
      arrive();
      return true;
    }
    if (isStatic() ? loadShare() > due : hasReached(simulation_->time(), due)) {
      wakeTime_ = start + nap;
      break;
    }
    simulation_->stepTowards(due);
    hasAdvanced = true;
    if (isStatic() && !commands_.isEmpty()) {
      break;
    }
  }
  return hasAdvanced;
}

bool SolverLoop::advanceFinerRun() {
  wakeTime_ = Clock::now();
  while (!finerRun_->comparison().isDone && Clock::now() - wakeTime_ < longestSlice) {
    finerRun_->advance();
  }
  recorder_.setComparison(finerRun_->comparison());
  if (finerRun_->comparison().isDone) {
    finerRun_.reset();
  }
  return true;
}

// A time, or in statics a share of the load steps.
double SolverLoop::dueProgress(Clock::time_point now) {
  if (goal_) {
    return goal_->time;
  }
  if (!settings().simulateInRealtime || wantsModes_) {
    return std::numeric_limits<double>::infinity();
  }
  return isStatic() ? pacer_.due(loadShare(), 1 / staticsDuration.count(), now)
                    : pacer_.due(simulation_->time(), settings().realtimeFactor, now);
}

void SolverLoop::finish() {
  if (wantsModes_ && !simulation_->failure()) {
    if (!simulation_->findModes() && !simulation_->failure()) {
      return;  // It was interrupted.
    }
    carryOut(command::ShowMode{0});
  }
  isRunning_ = false;
  goal_.reset();
}

void SolverLoop::arrive() {
  recordPresent();
  if (goal_->motion) {
    simulation_->setMotion(*goal_->motion);
    recordChange({.jump = std::make_shared<Snapshot>(simulation_->snapshot())});
  }
  halt();
}

void SolverLoop::record(const Readout& readout) {
  if (std::exchange(isNewRun_, false)) {
    recorder_.begin(simulation_->untunedSystem(), isFromEquilibrium_);
  }
  recorder_.addSample(simulation_->snapshotOf(readout));
}

void SolverLoop::publish() {
  if (!foreign_ && !simulation_) {
    return;
  }
  std::shared_ptr<Snapshot> snapshot;
  if (foreign_) {
    snapshot = std::make_shared<Snapshot>(*foreign_);
  } else {
    const double phase = 2 * std::numbers::pi * ((Clock::now() - modeStart_) / modePeriod - 0.25);
    snapshot = std::make_shared<Snapshot>(
        shownMode_ ? simulation_->snapshotInMode(*shownMode_, phase) : simulation_->snapshot());
    if (simulation_->failure()) {
      isRunning_ = false;
    } else if (isRunning_ || shownMode_) {
      snapshot->status = RunStatus::Running;
      snapshot->realTimeFactor =
          isStatic() ? 0 : pacer_.measureFactor(snapshot->time, Clock::now());
    } else if (isFinished()) {
      snapshot->status = RunStatus::Finished;
    }
    for (Diagnostic& message : simulation_->takeMessages()) {
      messages_.push(std::move(message));
    }
  }
  for (Diagnostic& message : recorder_.takeMessages()) {
    messages_.push(std::move(message));
  }
  snapshot->recording = recorder_.recording();
  snapshots_.publish(std::move(snapshot));
}

}  // namespace pivotry
