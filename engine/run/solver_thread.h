#pragma once

#include <future>
#include <thread>

#include "engine/run/channels.h"
#include "engine/run/recording.h"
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

  /// Forgets the model. Until the next is loaded, it only shows.
  void unload() { commands_.push({Verb::Unload}); }

  /// Pauses, and publishes an instant of somebody else's run. That stays until the next command.
  void show(SnapshotPointer snapshot) {
    commands_.push({.verb = Verb::Show, .snapshot = std::move(snapshot)});
  }

  /// The same model after an edit. A run goes on with it.
  void edit(SystemPointer system) { commands_.push({Verb::Edit, std::move(system)}); }

  /// A finished run starts again. From finished statics, a dynamic run starts in their pose.
  void run() { commands_.push({Verb::Run}); }
  void pause() { commands_.push({Verb::Pause}); }

  /// Pauses if it is running when the command arrives, and otherwise runs.
  void toggle() { commands_.push({Verb::Toggle}); }

  /// Pauses, and takes one step. With automatic steps, it goes to the next output time.
  void step() { commands_.push({Verb::Step}); }

  /// Pauses at the start.
  void reset() { commands_.push({Verb::Reset}); }

  /// Goes back to the start, and runs through the load steps.
  void solveStatics() { commands_.push({Verb::Statics}); }

  /// The same. Then it finds the modes about that equilibrium, and shows the first.
  void findModes() { commands_.push({Verb::FindModes}); }

  /// Animates one of the modes that were found, until the next command that is not an edit of
  /// looks.
  void showMode(int mode) { commands_.push({.verb = Verb::ShowMode, .mode = mode}); }

  /// The samples of the present run, up to when the command arrives.
  std::future<Recording> requestRecording();

  const Latest<Snapshot>& snapshots() const { return snapshots_; }
  std::vector<Diagnostic> takeMessages() { return messages_.takeAll(); }

 private:
  enum class Verb {
    Load,
    Unload,
    Show,
    Edit,
    Run,
    Pause,
    Toggle,
    Step,
    Reset,
    Statics,
    FindModes,
    ShowMode,
    SendRecording,
    Quit
  };

  struct Command {
    Verb verb = Verb::Quit;
    SystemPointer system;
    int mode = 0;
    SnapshotPointer snapshot;
    std::shared_ptr<std::promise<Recording>> reply;
  };

  class Loop;

  Queue<Command> commands_;
  Latest<Snapshot> snapshots_;
  Queue<Diagnostic> messages_;
  std::thread thread_;
};

}  // namespace pivotry
