#pragma once

#include <optional>

#include "engine/record/finer_run.h"
#include "engine/record/recorder.h"
#include "engine/run/channels.h"
#include "engine/run/pacer.h"
#include "engine/run/simulation.h"
#include "engine/run/solver_command.h"

namespace pivotry {

/// The work of a SolverThread. It belongs to that thread, and only the channels are shared.
///
/// solver_loop.cpp moves the run on and publishes it, and solver_loop_commands.cpp obeys.
class SolverLoop {
 public:
  SolverLoop(Queue<command::Any>& commands, Latest<Snapshot>& snapshots,
             Queue<Diagnostic>& messages)
      : commands_(commands), snapshots_(snapshots), messages_(messages) {}

  /// Until it is told to quit.
  void run();

 private:
  using Clock = Pacer::Clock;

  void carryOut(command::Verb verb);
  void carryOut(const command::Load& load);
  void carryOut(const command::Show& show);
  void carryOut(const command::ShowRun& show);
  void carryOut(const command::Edit& edit);
  void carryOut(const command::GoBack& back);
  void carryOut(const command::ShowMode& show);
  void carryOut(const command::RunTo& goal);
  void carryOut(const command::SetPull& set);
  void carryOut(const command::Watch& watch) { recorder_.watch(watch.keys); }
  void carryOut(command::ForgetGhost /*forget*/) { recorder_.forgetGhost(); }
  void carryOut(command::CompareFiner compare);
  void carryOut(const command::SendTable& send) { send.reply->set_value(recorder_.table()); }
  void carryOut(command::Quit /*quit*/) {}

  bool isOutdatedBy(const command::Any& earlier, const command::Any& next) const;
  void halt();
  void startAnew(Analysis analysis);
  void stepByHand();
  void recordPresent();
  void recordChange(Change change);
  void record(const Readout& readout);

  bool isAtStart() const { return simulation_ && !isStatic() && simulation_->time() == 0; }
  bool isStatic() const { return simulation_->analysis() == Analysis::Statics; }
  double loadShare() const { return simulation_->loadProgress().share; }
  const SolverSettings& settings() const { return simulation_->system().settings.solver; }
  bool isFinished() const;

  /// These return whether there is anything new to publish.
  bool advance();
  bool advanceRun();
  bool advanceFinerRun();
  double dueProgress(Clock::time_point now);
  void finish();
  void arrive();
  void publish();

  Queue<command::Any>& commands_;
  Latest<Snapshot>& snapshots_;
  Queue<Diagnostic>& messages_;

  std::optional<Simulation> simulation_;
  SnapshotPointer foreign_;  // What is shown in its place.
  bool isRunning_ = false;
  std::optional<command::RunTo> goal_;
  Pacer pacer_;
  Clock::time_point wakeTime_;

  Recorder recorder_;
  bool isNewRun_ = false;  // The last run's recording is kept until this one has a sample.
  bool isFromEquilibrium_ = false;
  std::optional<FinerRun> finerRun_;

  bool wantsModes_ = false;
  std::optional<int> shownMode_;
  Clock::time_point modeStart_;
};

}  // namespace pivotry
