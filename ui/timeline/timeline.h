#pragma once

#include <QElapsedTimer>
#include <QObject>
#include <QTimer>
#include <mutex>
#include <optional>

#include "engine/run/solver_thread.h"
#include "ui/gui_waker.h"

namespace pivotry {

/// Chooses the instant that the window shows: the solver's newest, or one from its recording.
/// Replay asks nothing of the solver, which may go on meanwhile. It belongs to the GUI thread.
class Timeline : public QObject {
  Q_OBJECT

 public:
  explicit Timeline(SolverThread& solver);

  /// For the renderer. Live snapshots pass through on the solver's thread.
  const Latest<Snapshot>& shownChannel() const { return channel_; }

  /// The newest that the GUI thread has seen. Both are null at first.
  const SnapshotPointer& shown() const { return replayed_ ? replayed_ : live_; }
  const SnapshotPointer& live() const { return live_; }

  /// Never null.
  const RecordingPointer& recording() const { return recording_; }
  double time() const { return shown() ? shown()->time : 0; }

  /// Recorded instants are shown with its looks.
  void setSystem(SystemPointer system);

  bool isReplaying() const { return replayed_ != nullptr; }
  void goLive();

  /// To the nearest recorded instant. These three stop the playing.
  void seek(double time);
  void stepBy(int instants);

  /// A time between two instants is solved for, and one beyond the last is run to.
  void seekExactly(double time);

  bool isPlaying() const { return ticker_.isActive(); }
  void setPlaying(bool isOn);
  bool isLooping() const { return isLooping_; }
  void setLooping(bool isOn);
  double speed() const { return speed_; }
  void setSpeed(double speed);

  /// The part of the run that loops, is measured and is exported, if the user has marked one.
  const std::optional<TimeRange>& range() const { return range_; }
  void setRange(const std::optional<TimeRange>& range);

  /// That range within the recording, or all of the recording.
  TimeRange rangeOrAll() const;

  /// Whether the solver could take up its run at the instant on show.
  bool canGoOnFromHere() const;

  /// Has it do so, with this system. The instant stays on show until the solver is there.
  void goOnFromHere(SystemPointer system);

  /// Loops through a script's run, showing each instant for `period`.
  void replay(std::vector<SnapshotPointer> instants, double period, bool playsAtOnce);

 Q_SIGNALS:
  void changed();  ///< The instant on show, the recording, or how it is played.
  void rangeChanged();

 private:
  struct Handover {
    double period = 0;
    bool playsAtOnce = false;
  };

  void passOn();
  void hearFromSolver();
  void show(const Snapshot& instant);
  void tick();

  SolverThread& solver_;
  SystemPointer system_;
  SnapshotPointer live_;
  SnapshotPointer replayed_;
  RecordingPointer recording_ = std::make_shared<Recording>();
  std::optional<TimeRange> range_;
  std::optional<Handover> awaited_;
  bool isLeaving_ = false;  // The solver has been sent back to the instant on show.
  int seekCount_ = 0;       // It tells an outdated answer to seekExactly().

  QTimer ticker_;
  QElapsedTimer sinceTick_;
  double playhead_ = 0;
  double speed_ = 1;
  bool isLooping_ = false;

  Latest<Snapshot> channel_;
  std::mutex mutex_;  // Guards the next, and orders what is published.
  bool passesLive_ = true;

  GuiWaker waker_;
  Subscription subscription_;  // Last, so that it ends first.
};

}  // namespace pivotry
