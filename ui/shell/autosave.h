#pragma once

#include <QObject>
#include <QThreadPool>
#include <QTimer>
#include <functional>
#include <memory>
#include <string>

#include "engine/model/model.h"

namespace pivotry {

class AutosaveSlot;
class Document;
class Viewport;

/// Keeps a copy of the document on disk for as long as it has unsaved changes. It belongs to the
/// GUI thread, and writes on a thread of its own.
class Autosave : public QObject {
 public:
  Autosave(Document& document, const Viewport& viewport);

  /// Returns when any unsaved changes are on disk. It is for just before a user's code runs.
  void writeAndWait();

  /// What is kept comes from here, so that what is only on show stays out of it.
  void takeModelFrom(std::function<Model()> source) { source_ = std::move(source); }

  /// The user has given the changes up.
  void discard();

  /// The document has been recovered from this slot, which goes on holding it.
  void continueIn(std::shared_ptr<AutosaveSlot> slot);

 private:
  void followDocument();
  void schedule();
  void writeWhenFree();
  void write();
  void guardAgainstSubroutines();
  void hearOutcome(const std::string& error);

  Document& document_;
  const Viewport& viewport_;
  std::function<Model()> source_;
  std::shared_ptr<AutosaveSlot> slot_;  // Only the writer's thread calls it.
  QTimer pause_;                        // Runs from the newest change that is not written.
  QTimer deadline_;                     // Runs from the oldest.
  Model guarded_;                       // The last model that the solver was given.
  bool isAmidEdits_ = false;
  bool hasReportedFailure_ = false;
  QThreadPool writer_;  // Last, so that its jobs end first.
};

}  // namespace pivotry
