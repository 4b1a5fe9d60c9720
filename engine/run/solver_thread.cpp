#include "engine/run/solver_thread.h"

#include <optional>

#include "engine/run/pacer.h"
#include "engine/run/simulation.h"

namespace pivotry {
namespace {

using Clock = Pacer::Clock;

// The longest time between two looks at the commands, unless one step takes longer.
constexpr std::chrono::milliseconds longestSlice(16);

// How long the thread sleeps once it has caught up with the clock.
constexpr std::chrono::milliseconds nap(8);

}  // namespace

// Everything here belongs to the solver thread.
class SolverThread::Loop {
 public:
  explicit Loop(SolverThread& owner) : owner_(owner) {}

  void run() {
    while (true) {
      const std::vector<Command> commands = isRunning_ ? owner_.commands_.waitAndTakeAll(wakeTime_)
                                                       : owner_.commands_.waitAndTakeAll();
      for (const Command& command : commands) {
        if (command.verb == Verb::Quit) {
          return;
        }
        carryOut(command);
      }
      const bool hasAdvanced = isRunning_ && advanceOneSlice();
      if (simulation_ && (hasAdvanced || !commands.empty())) {
        publish();
      }
    }
  }

 private:
  void carryOut(const Command& command) {
    if (command.verb == Verb::Load) {
      simulation_.emplace(command.system);
    }
    if (!simulation_) {
      return;
    }
    if (command.verb == Verb::Edit) {
      simulation_->applyEdit(command.system);
      return;
    }
    isRunning_ = command.verb == Verb::Run || (command.verb == Verb::Toggle && !isRunning_);
    if (command.verb == Verb::Reset || (isRunning_ && isFinished())) {
      simulation_->reset();
    }
    if (command.verb == Verb::Step && !isFinished()) {
      simulation_->step();
    }
    pacer_.restart(simulation_->time(), Clock::now());
  }

  bool isFinished() const {
    return simulation_->hasReachedEnd() && !simulation_->system().settings.solver.runUntilStopped;
  }

  // Returns whether there is anything new to publish.
  bool advanceOneSlice() {
    const SolverSettings& settings = simulation_->system().settings.solver;
    const Clock::time_point start = Clock::now();
    const double stepSize = simulation_->state().grid.stepSize;
    const double timeBefore = simulation_->time();
    const double dueTime =
        settings.simulateInRealtime
            ? pacer_.dueTime(timeBefore, stepSize, settings.realtimeFactor, start)
            : std::numeric_limits<double>::infinity();
    wakeTime_ = start;
    while (Clock::now() - start < longestSlice) {
      if (isFinished() || simulation_->failure()) {
        isRunning_ = false;
        return true;
      }
      if (simulation_->time() + stepSize > dueTime) {
        wakeTime_ = start + nap;
        break;
      }
      simulation_->step();
    }
    return simulation_->time() != timeBefore;
  }

  void publish() {
    auto snapshot = std::make_shared<Snapshot>(simulation_->snapshot());
    if (simulation_->failure()) {
      isRunning_ = false;
    } else if (isRunning_) {
      snapshot->status = RunStatus::Running;
      snapshot->realTimeFactor = pacer_.measureFactor(snapshot->time, Clock::now());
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
  bool isRunning_ = false;
  Pacer pacer_;
  Clock::time_point wakeTime_;
};

SolverThread::SolverThread() : thread_([this] { Loop(*this).run(); }) {}

SolverThread::~SolverThread() {
  commands_.push({Verb::Quit});
  thread_.join();
}

}  // namespace pivotry
