#pragma once

#include <QObject>
#include <QString>
#include <functional>

#include "engine/model/history.h"
#include "engine/model/model_edit.h"
#include "engine/run/solver_thread.h"
#include "ui/gui_waker.h"

namespace pivotry {

/// The open model, with its history, its selection and its solver thread. The panels talk to this,
/// and not to each other. It belongs to the GUI thread.
///
/// The model in it always compiles: an edit that would not is refused.
class Document : public QObject {
  Q_OBJECT

 public:
  Document();

  /// `path` is empty for a model that has no file yet.
  void replace(SystemPointer system, const QString& title, const QString& path);

  /// Writes the model, with this camera. Throws InputError.
  void save(const QString& path, const CameraSettings& camera);

  const Model& model() const { return history_.current(); }
  const System& system() const { return *system_; }
  const QString& title() const { return title_; }
  const QString& path() const { return path_; }
  bool isModified() const { return scopeOfChange(saved_, model()) != EditScope::None; }

  /// Whether a change is undone by itself, or together with the one before it.
  enum class Step { New, Same };

  /// Makes one undoable change, which reaches a running simulation. Returns the errors that refused
  /// it, in which case nothing has changed.
  std::vector<Diagnostic> tryEdit(const QString& label,
                                  const std::function<void(ModelEdit&)>& change,
                                  Step step = Step::New);

  /// The same, but a refusal goes to the messages.
  bool edit(const QString& label, const std::function<void(ModelEdit&)>& change,
            Step step = Step::New);

  const History& history() const { return history_; }
  void undo();
  void redo();

  ItemId selection() const { return selection_; }
  void select(ItemId item);

  SolverThread& solver() { return solver_; }

  /// The newest that the GUI thread has seen. It is null at first, and may lag behind the model.
  const SnapshotPointer& snapshot() const { return snapshot_; }
  bool isRunning() const { return snapshot_ && snapshot_->status == RunStatus::Running; }

  void report(const Diagnostic& message) { Q_EMIT reported(message); }

 Q_SIGNALS:
  void replaced();
  void modelChanged();  ///< Also after replaced().
  void saved();
  void selectionChanged();
  void snapshotChanged();
  void reported(const pivotry::Diagnostic& message);

 private:
  void adopt(SystemPointer system);
  void hearFromSolver();

  History history_;
  SystemPointer system_;
  Model saved_;
  QString title_;
  QString path_;
  ItemId selection_;
  SolverThread solver_;
  SnapshotPointer snapshot_;
  GuiWaker waker_;
  Subscription subscription_;  // Last, so that it ends first.
};

}  // namespace pivotry
