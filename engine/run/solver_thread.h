#pragma once

#include <thread>

#include "engine/run/channels.h"
#include "engine/run/snapshot.h"

namespace pivotry {

/// Runs a simulation on a thread of its own. Any thread may give commands: they return at once, and
/// are carried out in order. After each, and many times a second while running, a snapshot is
/// published. Messages are queued before the snapshot that follows them.
class SolverThread {
 public:
  SolverThread();

  /// Waits for the step in progress.
  ~SolverThread();
  SolverThread(const SolverThread&) = delete;
  SolverThread& operator=(const SolverThread&) = delete;

  /// Another model, paused at its start.
  void load(SystemPointer system) { commands_.push({Verb::Load, std::move(system)}); }

  /// The same model after an edit. A run goes on with it.
  void edit(SystemPointer system) { commands_.push({Verb::Edit, std::move(system)}); }

  /// A finished run starts again.
  void run() { commands_.push({Verb::Run}); }
  void pause() { commands_.push({Verb::Pause}); }

  /// Pauses if it is running when the command arrives, and otherwise runs.
  void toggle() { commands_.push({Verb::Toggle}); }

  /// Pauses, and takes one step.
  void step() { commands_.push({Verb::Step}); }

  /// Pauses at the start.
  void reset() { commands_.push({Verb::Reset}); }

  const Latest<Snapshot>& snapshots() const { return snapshots_; }
  std::vector<Diagnostic> takeMessages() { return messages_.takeAll(); }

 private:
  enum class Verb { Load, Edit, Run, Pause, Toggle, Step, Reset, Quit };

  struct Command {
    Verb verb = Verb::Quit;
    SystemPointer system;
  };

  class Loop;

  Queue<Command> commands_;
  Latest<Snapshot> snapshots_;
  Queue<Diagnostic> messages_;
  std::thread thread_;
};

}  // namespace pivotry
