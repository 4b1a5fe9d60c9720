// How the solver's thread obeys its commands.

#include <utility>

#include "engine/run/solver_loop.h"

namespace pivotry {

using command::Verb;

void SolverLoop::halt() {
  isRunning_ = false;
  shownMode_.reset();
  goal_.reset();
  carryOut(command::CompareFiner{false});
}

void SolverLoop::startAnew(Analysis analysis) {
  simulation_->reset(analysis);
  recorder_.forgetGhost();
  isNewRun_ = true;
  isFromEquilibrium_ = false;
}

void SolverLoop::carryOut(const command::Load& load) {
  halt();
  foreign_ = nullptr;
  simulation_.reset();
  recorder_.clear();
  isNewRun_ = true;
  isFromEquilibrium_ = false;
  if (!load.system) {
    return;
  }
  simulation_.emplace(load.system);
  simulation_->setSampleListener([this](const Readout& readout) { record(readout); });
  // A command cuts a long load step short. If the run goes on, the step is taken anew.
  simulation_->setCheckpoint([this] {
    if (!commands_.isEmpty()) {
      throw Interrupted();
    }
  });
}

void SolverLoop::carryOut(const command::Show& show) {
  halt();
  foreign_ = show.snapshot;
}

// The window's own run has lost its recording, so it begins again.
void SolverLoop::carryOut(const command::ShowRun& show) {
  halt();
  if (simulation_) {
    startAnew(Analysis::Dynamics);
  }
  recorder_.adopt(show.instants);
  foreign_ = recorder_.recording()->instants.back();
}

void SolverLoop::carryOut(Verb verb) {
  foreign_ = nullptr;
  if (!simulation_) {
    return;
  }
  const bool beginsStatics = verb == Verb::Statics || verb == Verb::FindModes;
  const bool runs = verb == Verb::Run || (verb == Verb::Toggle && !isRunning_ && !shownMode_);
  const bool goesOn = runs || verb == Verb::Step;
  halt();
  isRunning_ = runs || beginsStatics;
  wantsModes_ = verb == Verb::FindModes;
  const bool leavesFailedStatics = goesOn && isStatic() && simulation_->failure();
  if (goesOn && isStatic() && isFinished() && !leavesFailedStatics) {
    simulation_->startDynamicsHere();
    isNewRun_ = true;
    isFromEquilibrium_ = true;
  } else if (beginsStatics || verb == Verb::Reset || leavesFailedStatics ||
             (runs && isFinished())) {
    startAnew(beginsStatics ? Analysis::Statics : Analysis::Dynamics);
  }
  if (verb == Verb::Step && !isFinished()) {
    stepByHand();
  }
  pacer_.restart(isStatic() ? loadShare() : simulation_->time(), Clock::now());
}

// An automatic step may be too short to see, and a fixed one may pass output times without end.
// So this then goes on to the next output time, if that is not too long in coming.
void SolverLoop::stepByHand() {
  constexpr double mostOutputsInAStep = 100;
  const double period = settings().sensorsWritePeriod;
  const bool goesByOutputs =
      settings().controlsError() || settings().stepSize > mostOutputsInAStep * period;
  if (isStatic() || period == 0 || !goesByOutputs) {
    simulation_->step();
    return;
  }
  const double time = simulation_->nextSampleTime();
  const Clock::time_point deadline = Clock::now() + std::chrono::seconds(1);
  bool goesOn = true;
  while (goesOn && simulation_->nextSampleTime() == time && Clock::now() < deadline) {
    goesOn = simulation_->stepTowards(time);
  }
}

void SolverLoop::carryOut(const command::ShowMode& show) {
  halt();
  foreign_ = nullptr;
  wantsModes_ = false;
  const std::shared_ptr<const Modes> modes = simulation_ ? simulation_->modes() : nullptr;
  if (modes && show.mode >= 0 && show.mode < std::ssize(modes->list)) {
    shownMode_ = show.mode;
    modeStart_ = Clock::now();
  }
}

void SolverLoop::carryOut(const command::RunTo& goal) {
  if (simulation_) {
    carryOut(isStatic() ? Verb::Run : Verb::Pause);
    isRunning_ = true;
    goal_ = goal;
  }
}

void SolverLoop::carryOut(const command::Edit& edit) {
  if (!simulation_) {
    return;
  }
  const bool changesMotion = !movesAlike(simulation_->untunedSystem()->model, edit.system->model);
  if (changesMotion || !recorder_.recording()->isHandedOver()) {
    foreign_ = nullptr;  // A run that was handed over can be looked at in other colours.
  }
  carryOut(command::SetPull{});
  const bool wasStatic = isStatic();
  if (changesMotion) {
    recordPresent();
  }
  simulation_->applyEdit(edit.system);
  recorder_.setSystem(edit.system);
  if (wasStatic && !isStatic()) {
    halt();
    isFromEquilibrium_ = true;
  }
  if (isAtStart()) {
    isNewRun_ = true;
  } else if (changesMotion) {
    recordChange({});
  }
}

void SolverLoop::carryOut(const command::GoBack& back) {
  const RecordingPointer recording = recorder_.recording();
  if (!simulation_ || recording->isEmpty()) {
    carryOut(command::Edit{back.system});
    return;
  }
  const bool goesOn = isRunning_ && !isStatic();
  halt();
  foreign_ = nullptr;
  isRunning_ = goesOn;
  isFromEquilibrium_ = recording->isFromEquilibrium;
  recorder_.goBackTo(back.instant->time);
  recorder_.setSystem(back.system);
  simulation_->goBackTo(*back.instant, back.system);
  isNewRun_ = back.instant->time == 0;
  if (isNewRun_ && !isFromEquilibrium_) {
    simulation_->reset();  // So that a new start pose counts too.
  } else if (!isNewRun_) {
    simulation_->skipFirstSample();
    if (recorder_.recording()->span().to < back.instant->time) {
      recorder_.addInstant(*back.instant);
    }
    recordChange({});
  }
  pacer_.restart(simulation_->time(), Clock::now());
}

void SolverLoop::carryOut(const command::SetPull& set) {
  if (!simulation_ || isStatic()) {
    return;
  }
  if (set.pull ? simulation_->failure().has_value() : !simulation_->isPulled()) {
    return;
  }
  try {
    simulation_->setPull(set.pull);
    if (!isNewRun_) {
      recorder_.addChange({simulation_->time(), simulation_->untunedSystem()->model, set.pull});
    }
  } catch (const InputError& error) {
    messages_.push({Severity::Note, "", std::string("It cannot be pulled: ") + error.what()});
  }
}

// Unless the recording has it already.
void SolverLoop::recordPresent() {
  if (!isNewRun_ && !isStatic() && !simulation_->failure() &&
      recorder_.recording()->span().to < simulation_->time()) {
    recorder_.addInstant(simulation_->snapshot());
  }
}

// It fills in the time and the model.
void SolverLoop::recordChange(Change change) {
  carryOut(command::CompareFiner{false});
  if (isNewRun_ || isStatic()) {
    return;
  }
  change.time = simulation_->time();
  change.model = simulation_->untunedSystem()->model;
  recorder_.addChange(std::move(change));
  if (!simulation_->failure()) {
    recorder_.addInstant(simulation_->snapshot());
  }
}

void SolverLoop::carryOut(command::CompareFiner compare) {
  if (std::exchange(finerRun_, std::nullopt)) {
    recorder_.setComparison(std::nullopt);
  }
  const RecordingPointer recording = compare.isWanted ? recorder_.recording() : nullptr;
  if (recording && recording->canBeSolvedAgain()) {
    halt();
    recorder_.setComparison(finerRun_.emplace(recording).comparison());
  }
}

}  // namespace pivotry
