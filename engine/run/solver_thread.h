#pragma once

#include <future>
#include <thread>

#include "engine/run/channels.h"
#include "engine/run/snapshot.h"
#include "engine/run/solver_command.h"

namespace pivotry {

/// Runs a simulation on a thread of its own. Any thread may give commands: they return at once, and
/// are carried out in order. After each, and many times a second while running, a snapshot is
/// published, with the recording so far. Messages are queued before the snapshot that follows them.
class SolverThread {
 public:
  SolverThread();

  /// Waits for the step in progress.
  ~SolverThread();
  SolverThread(const SolverThread&) = delete;
  SolverThread& operator=(const SolverThread&) = delete;

  /// Another model, paused at its start.
  void load(SystemPointer system) { commands_.push(command::Load{std::move(system)}); }

  /// Forgets the model. Until the next is loaded, it only shows.
  void unload() { commands_.push(command::Load{}); }

  /// Pauses, and publishes an instant of somebody else's run. That stays until the next command.
  void show(SnapshotPointer snapshot) { commands_.push(command::Show{std::move(snapshot)}); }

  /// The same for a whole run, which takes the recording's place. It must have an instant.
  void showRun(std::vector<SnapshotPointer> instants) {
    commands_.push(command::ShowRun{std::move(instants)});
  }

  /// The same model after an edit. A run goes on with it.
  void edit(SystemPointer system) { commands_.push(command::Edit{std::move(system)}); }

  /// The same, but the run goes on from a recorded instant. What came after that becomes the ghost.
  void goBack(SnapshotPointer instant, SystemPointer system) {
    commands_.push(command::GoBack{std::move(instant), std::move(system)});
  }

  void forgetGhost() { commands_.push(command::ForgetGhost{}); }

  /// It lasts until another is given, or none, or the model is edited.
  void pull(const std::optional<Pull>& pull) { commands_.push(command::SetPull{pull}); }

  /// A finished run starts again. From finished statics, a dynamic run starts in their pose.
  void run() { commands_.push(command::Verb::Run); }
  void pause() { commands_.push(command::Verb::Pause); }

  /// Runs flat out, also past the end time, and pauses at `time`. If `motion` is given, the bodies
  /// are then put where that has them.
  void runTo(double time, std::shared_ptr<const State> motion = nullptr) {
    commands_.push(command::RunTo{time, std::move(motion)});
  }

  /// Pauses if it is running when the command arrives, and otherwise runs.
  void toggle() { commands_.push(command::Verb::Toggle); }

  /// Pauses, and takes one step. With automatic steps, it goes to the next output time.
  void step() { commands_.push(command::Verb::Step); }

  /// Pauses at the start.
  void reset() { commands_.push(command::Verb::Reset); }

  /// Goes back to the start, and runs through the load steps.
  void solveStatics() { commands_.push(command::Verb::Statics); }

  /// The same. Then it finds the modes about that equilibrium, and shows the first.
  void findModes() { commands_.push(command::Verb::FindModes); }

  /// Animates one of the modes that were found, until the next command that is not an edit of
  /// looks.
  void showMode(int mode) { commands_.push(command::ShowMode{mode}); }

  /// These outputs get tracks in the recording, in place of any others.
  void watch(std::vector<OutputKey> keys) { commands_.push(command::Watch{std::move(keys)}); }

  /// Pauses, and compares the recording with a finer run. Whatever runs or changes it cancels that.
  void compareFiner(bool isWanted = true) { commands_.push(command::CompareFiner{isWanted}); }

  /// The rows of the present run, up to when the command arrives.
  std::future<Table> requestTable();

  const Latest<Snapshot>& snapshots() const { return snapshots_; }
  std::vector<Diagnostic> takeMessages() { return messages_.takeAll(); }

 private:
  Queue<command::Any> commands_;
  Latest<Snapshot> snapshots_;
  Queue<Diagnostic> messages_;
  std::thread thread_;
};

}  // namespace pivotry
