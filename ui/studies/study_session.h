#pragma once

#include <QObject>
#include <QTimer>
#include <functional>

#include "engine/study/study_run.h"

namespace pivotry {

/// Plans and runs the window's study on other threads. It belongs to the GUI thread.
///
/// An unfinished study has a journal in the state folder, so it resumes also after a crash.
class StudySession : public QObject {
  Q_OBJECT

 public:
  struct Plan {
    StudyPointer study;  ///< Null if there are errors.
    std::vector<Diagnostic> messages;
    bool hasJournal = false;
  };

  StudySession();

  /// Calls `makeStudy` on another thread. What it gives or throws becomes the plan.
  void replan(std::function<StudyPointer()> makeStudy);
  const Plan& plan() const { return plan_; }

  /// Runs what is planned, as soon as it is, if that has no errors.
  void start();
  void cancel();

  /// Cancels, and forgets the results. The journal stays.
  void clear();

  bool isRunning() const { return isStarting_ || run_ != nullptr; }

  /// These two are null until a run has begun.
  const StudyRun* run() const { return run_.get(); }
  const Ledger* ledger() const { return ledger_.get(); }

  /// Whether the results are those of the plan.
  bool isCurrent() const;
  bool canResume() const;

 Q_SIGNALS:
  void changed();
  void started();
  void ended(const pivotry::Tally& tally);
  void resultsChanged();
  void reported(const pivotry::Diagnostic& message);

 private:
  void openLedger();
  void begin(std::shared_ptr<Ledger> ledger);
  void poll();
  void closeJournal();

  Plan plan_;
  int planNumber_ = 0;  // These two tell an answer that comes too late.
  int runNumber_ = 0;
  bool isPlanning_ = false;
  bool startsWhenPlanned_ = false;
  bool isStarting_ = false;
  std::shared_ptr<Ledger> ledger_;
  std::unique_ptr<StudyRun> run_;
  QTimer polling_;
};

}  // namespace pivotry
