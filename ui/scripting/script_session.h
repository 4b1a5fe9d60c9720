#pragma once

#include <QObject>
#include <QStringList>
#include <QTimer>
#include <deque>
#include <functional>

#include "ui/gui_waker.h"
#include "ui/scripting/interpreter.h"

namespace pivotry {

class Document;

/// Gives the interpreter one job at a time, and brings what comes back into the document. It
/// belongs to the GUI thread.
class ScriptSession : public QObject {
  Q_OBJECT

 public:
  ScriptSession(Document& document, Interpreter& interpreter);

  /// The script has the document until it ends, and then leaves its model there.
  void runScript(ScriptJob job);

  /// Lends the document to the script that has opened the window.
  void attachTo(const QString& path);

  /// Whatever it changes is one step to undo.
  void runCommand(const QString& source);

  /// Runs the code that the open model carries.
  void loadCode();

  /// Answers with completed(), unless it is busy.
  void complete(const QString& start);

  /// Also forgets the jobs that are waiting.
  void interrupt();

  /// Ignored unless the script is listening.
  void request(ScriptRequest request);

  bool takesJobs() const { return interpreter_.takesJobs(); }
  Activity activity() const { return activity_; }
  bool isBusy() const { return activity_ != Activity::Idle; }

  /// Whether the window's solver has been in one call of a user function for over a second.
  bool isFunctionStuck() const;

  /// Whether the view shows a script's run or a command's, and not the window's own.
  bool drivesView() const;

 Q_SIGNALS:
  void activityChanged();  ///< Also when a function gets stuck, or comes free.
  void scriptStarted(const QString& name);
  void commandStarted(const QString& source);
  void printed(const QString& text, bool isError);
  void completed(const QString& start, const QStringList& names);
  void lookRequested(const pivotry::LookRequest& request);
  void pictureRequested(const pivotry::SnapshotPointer& snapshot, const QString& path);
  void windowRequested(bool isOpen);

 private:
  using Finish = std::function<void(const JobResult&)>;

  void whenFree(std::function<void()> begin);
  void start(Job job, Finish finish);
  void setActivity(Activity activity);
  void watchFunctionCall();
  void hearFromInterpreter();
  void take(const PrintedText& printed);
  void take(const SystemPointer& system);
  void take(const SnapshotPointer& snapshot);
  void take(Activity activity) { setActivity(activity); }
  void take(const LookRequest& request) { Q_EMIT lookRequested(request); }
  void take(const ReplayRequest& request);
  void take(const PictureRequest& request);
  void take(const WindowRequest& request) { Q_EMIT windowRequested(request.isOpen); }
  void take(const JobResult& result);
  void flushText();
  bool adopt(const QString& label, const JobResult& result);
  void printErrors(const std::vector<Diagnostic>& errors);

  Document& document_;
  Interpreter& interpreter_;
  Activity activity_ = Activity::Idle;
  std::deque<std::function<void()>> waiting_;
  Finish finish_;
  Model base_;                   // As it was when the job began.
  bool isBaseReplaced_ = false;  // Another model has been opened since.
  SnapshotPointer shown_;        // The job's last.
  PrintedText unprinted_;
  std::uint64_t watchedCall_ = 0;
  int looksAtCall_ = 0;
  QTimer callWatch_;
  GuiWaker waker_;
  Subscription subscription_;  // Last, so that it ends first.
};

}  // namespace pivotry
