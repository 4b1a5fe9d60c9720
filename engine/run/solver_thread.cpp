#include "engine/run/solver_thread.h"

#include <numbers>
#include <optional>

#include "engine/run/pacer.h"
#include "engine/run/simulation.h"
#include "engine/run/thread_priority.h"

namespace pivotry {
namespace {

using Clock = Pacer::Clock;
using Seconds = std::chrono::duration<double>;

// The longest time between two looks at the commands, unless one step takes longer.
constexpr std::chrono::milliseconds longestSlice(16);

// How long the thread sleeps once it has caught up with the clock.
constexpr std::chrono::milliseconds nap(8);

// Paced by the clock, load steps are spread over this, so that the loads can be seen to grow.
constexpr Seconds staticsDuration(1.2);

// Every mode is shown at this period, whatever its frequency.
constexpr Seconds modePeriod(1.6);

}  // namespace

// Everything here belongs to the solver thread.
class SolverThread::Loop {
 public:
  explicit Loop(SolverThread& owner) : owner_(owner) {}

  void run() {
    while (true) {
      const std::vector<Command> commands = isRunning_ || shownMode_
                                                ? owner_.commands_.waitAndTakeAll(wakeTime_)
                                                : owner_.commands_.waitAndTakeAll();
      for (std::size_t index = 0; index < commands.size(); ++index) {
        const Verb verb = commands[index].verb;
        if (verb == Verb::Quit) {
          return;
        }
        // A drag may send edits faster than a large model is assembled.
        const bool isOutdated = verb == Verb::Edit && index + 1 < commands.size() &&
                                commands[index + 1].verb == Verb::Edit && isAtStart();
        if (!isOutdated) {
          carryOut(commands[index]);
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

 private:
  void carryOut(const Command& command) {
    if (command.verb == Verb::SendRecording) {
      command.reply->set_value(recorder_.recording());
      return;
    }
    foreign_ = command.snapshot;
    if (command.verb == Verb::Load) {
      load(command.system);
    } else if (command.verb == Verb::Unload) {
      unload();
    }
    if (!simulation_) {
      return;
    }
    if (command.verb == Verb::Edit) {
      edit(command.system);
    } else {
      control(command);
    }
  }

  void load(const SystemPointer& system) {
    simulation_.emplace(system);
    recorder_ = Recorder();
    simulation_->setSampleListener([this](const Readout& readout) {
      if (std::exchange(isNewRun_, false)) {
        recorder_ = Recorder();
      }
      if (auto message = recorder_.add(simulation_->system(), readout, isStatic())) {
        owner_.messages_.push(std::move(*message));
      }
    });
    // A command cuts a long load step short. If the run goes on, the step is taken anew.
    simulation_->setCheckpoint([this] {
      if (!owner_.commands_.isEmpty()) {
        throw Interrupted();
      }
    });
  }

  void unload() {
    simulation_.reset();
    recorder_ = Recorder();
    isRunning_ = false;
    shownMode_.reset();
  }

  void edit(const SystemPointer& system) {
    const bool wasStatic = isStatic();
    simulation_->applyEdit(system);
    isNewRun_ = isNewRun_ || (!isStatic() && simulation_->time() == 0);
    if (wasStatic && !isStatic()) {
      isRunning_ = false;
      shownMode_.reset();
    }
  }

  void control(const Command& command) {
    const Verb verb = command.verb;
    const bool beginsStatics = verb == Verb::Statics || verb == Verb::FindModes;
    const bool runs = verb == Verb::Run || (verb == Verb::Toggle && !isRunning_ && !shownMode_);
    const bool goesOn = runs || verb == Verb::Step;
    isRunning_ = runs || beginsStatics;
    wantsModes_ = verb == Verb::FindModes;
    shownMode_.reset();
    const bool leavesFailedStatics = goesOn && isStatic() && simulation_->failure();
    if (verb == Verb::ShowMode) {
      showMode(command.mode);
    } else if (goesOn && isStatic() && isFinished() && !leavesFailedStatics) {
      simulation_->startDynamicsHere();
      isNewRun_ = true;
    } else if (beginsStatics || verb == Verb::Reset || leavesFailedStatics ||
               (runs && isFinished())) {
      simulation_->reset(beginsStatics ? Analysis::Statics : Analysis::Dynamics);
      isNewRun_ = true;
    }
    if (verb == Verb::Step && !isFinished()) {
      stepByHand();
    }
    pacer_.restart(isStatic() ? loadShare() : simulation_->time(), Clock::now());
  }

  // An automatic step may be too short to see, so this goes on to the next output time, if it is
  // not too long in coming.
  void stepByHand() {
    if (isStatic() || !settings().controlsError() || settings().sensorsWritePeriod == 0) {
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

  void showMode(int mode) {
    if (const auto& modes = simulation_->modes();
        modes && mode >= 0 && mode < std::ssize(modes->list)) {
      shownMode_ = mode;
      modeStart_ = Clock::now();
    }
  }

  bool isAtStart() const { return simulation_ && !isStatic() && simulation_->time() == 0; }
  bool isStatic() const { return simulation_->analysis() == Analysis::Statics; }
  double loadShare() const { return simulation_->loadProgress().share; }
  const SolverSettings& settings() const { return simulation_->system().settings.solver; }

  bool isFinished() const {
    return simulation_->isStopped() ||
           (simulation_->hasReachedEnd() && (isStatic() || !settings().runUntilStopped));
  }

  // Returns whether there is anything new to publish.
  bool advance() {
    if (shownMode_) {
      wakeTime_ = Clock::now() + longestSlice;
      return true;
    }
    if (!isRunning_) {
      return false;
    }
    const Clock::time_point start = Clock::now();
    const double due = dueProgress(start);
    bool hasAdvanced = false;
    wakeTime_ = start;
    while (Clock::now() - start < longestSlice) {
      if (isFinished() || simulation_->failure()) {
        finish();
        return true;
      }
      if (isStatic() ? loadShare() > due : simulation_->time() >= due * (1 - 1e-14)) {
        wakeTime_ = start + nap;
        break;
      }
      simulation_->stepTowards(due);
      hasAdvanced = true;
      if (isStatic() && !owner_.commands_.isEmpty()) {
        break;
      }
    }
    return hasAdvanced;
  }

  // A time, or in statics a share of the load steps.
  double dueProgress(Clock::time_point now) {
    if (!settings().simulateInRealtime || wantsModes_) {
      return std::numeric_limits<double>::infinity();
    }
    return isStatic() ? pacer_.due(loadShare(), 1 / staticsDuration.count(), now)
                      : pacer_.due(simulation_->time(), settings().realtimeFactor, now);
  }

  void finish() {
    if (wantsModes_ && !simulation_->failure()) {
      if (!simulation_->findModes() && !simulation_->failure()) {
        return;  // It was interrupted.
      }
      showMode(0);
    }
    isRunning_ = false;
  }

  void publish() {
    if (foreign_) {
      owner_.snapshots_.publish(foreign_);
    }
    if (foreign_ || !simulation_) {
      return;
    }
    const double phase = 2 * std::numbers::pi * ((Clock::now() - modeStart_) / modePeriod - 0.25);
    auto snapshot = std::make_shared<Snapshot>(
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
      owner_.messages_.push(std::move(message));
    }
    owner_.snapshots_.publish(std::move(snapshot));
  }

  SolverThread& owner_;
  std::optional<Simulation> simulation_;
  SnapshotPointer foreign_;  // What is shown in its place.
  bool isRunning_ = false;
  Pacer pacer_;
  Clock::time_point wakeTime_;

  Recorder recorder_;
  bool isNewRun_ = false;  // The last run's recording is kept until this one has a sample.

  bool wantsModes_ = false;
  std::optional<int> shownMode_;
  Clock::time_point modeStart_;
};

SolverThread::SolverThread()
    : thread_([this] {
        lowerPriorityTo(ThreadPriority::Solver);
        Loop(*this).run();
      }) {}

SolverThread::~SolverThread() {
  commands_.push({Verb::Quit});
  thread_.join();
}

std::future<Recording> SolverThread::requestRecording() {
  auto reply = std::make_shared<std::promise<Recording>>();
  std::future<Recording> recording = reply->get_future();
  commands_.push({.verb = Verb::SendRecording, .reply = std::move(reply)});
  return recording;
}

}  // namespace pivotry
