#pragma once

#include <QObject>
#include <QString>
#include <algorithm>
#include <functional>
#include <optional>
#include <set>

#include "engine/model/history.h"
#include "engine/model/model_edit.h"
#include "engine/run/solver_thread.h"
#include "ui/timeline/timeline.h"

namespace pivotry {

/// The open model, with its history, its selection and its solver thread. The panels talk to this,
/// and not to each other. It belongs to the GUI thread.
///
/// The model in it always compiles: an edit that would not is refused. So is one that leaves
/// a loop open for good; after any other edit, the bodies are moved to keep their joints closed.
class Document : public QObject {
  Q_OBJECT

 public:
  Document();

  /// `path` is empty for a model that has no file yet.
  void replace(SystemPointer system, const QString& title, const QString& path);

  /// Writes the model, with this camera, but never over a script. Throws InputError.
  void save(const QString& path, const CameraSettings& camera);

  const Model& model() const { return history_.current(); }
  const System& system() const { return *system_; }
  const QString& title() const { return title_; }
  const QString& path() const { return path_; }
  bool isModified() const { return !isLent() && scopeOfChange(saved_, model()) != EditScope::None; }

  /// For a model that differs from its file from the outset, as a recovered one does.
  void markUnsaved();

  /// Whether a change is undone by itself, or together with the one before it.
  enum class Step { New, Same };

  /// Makes one undoable change, which reaches a running simulation. Returns the errors that refused
  /// it, in which case nothing has changed.
  std::vector<Diagnostic> tryEdit(const QString& label,
                                  const std::function<void(ModelEdit&)>& change,
                                  Step step = Step::New);

  /// The same for a model that was edited from this one or from an earlier one.
  std::vector<Diagnostic> propose(const QString& label, const Model& edited, Step step = Step::New);

  /// The same, but a refusal goes to the messages.
  bool edit(const QString& label, const std::function<void(ModelEdit&)>& change,
            Step step = Step::New);

  /// One undoable change that has been compiled elsewhere. A run goes on with it, unless it is
  /// another model altogether.
  void push(const QString& label, SystemPointer system, bool isOtherModel);

  /// Trusts the subroutine files of `shown`, wherever the model and its history have those very
  /// ones. It is no edit: there is nothing to save, and undo does not take it back.
  void trustSubroutinesOf(const Model& shown);

  /// Leaves the document, emptied, to the script at `path`. Until it is taken back, the window
  /// solves nothing itself, and refuses all edits but those of the view.
  void lend(const QString& path);
  bool isLent() const { return followed_.has_value(); }

  /// The model as the script has it now. The user's view settings stay.
  void follow(const SystemPointer& system);

  /// With the script's last model, if it has one.
  void takeBack(const SystemPointer& system);

  /// Shows an instant of a script's run, and pauses the window's own.
  void show(SnapshotPointer snapshot);

  const History& history() const { return history_; }
  void undo();
  void redo();

  /// Takes the last edit back, and leaves nothing to redo.
  void retract();

  /// Everything that is selected, in the order in which it was chosen.
  const std::vector<ItemId>& selected() const { return selected_; }
  bool isSelected(ItemId item) const { return std::ranges::count(selected_, item) > 0; }

  /// The item that was chosen last, if any.
  ItemId selection() const { return selected_.empty() ? ItemId{} : selected_.back(); }
  void select(ItemId item) { selectAll(item ? std::vector{item} : std::vector<ItemId>()); }
  void selectAll(std::vector<ItemId> items);

  /// The item under the mouse, in the view or in the tree.
  ItemId hovered() const { return hovered_; }
  void hover(ItemId item);

  /// Asks the view to let the user pick anew where one of an item's markers lies.
  void requestPick(ItemId item, const std::string& parameter) {
    Q_EMIT pickRequested(item, parameter);
  }

  /// Where in the view the user has asked for the selection's commands, if that is how they did.
  const std::optional<Vec3>& pointedAt() const { return pointedAt_; }
  void pointAt(const std::optional<Vec3>& p_W) { pointedAt_ = p_W; }

  SolverThread& solver() { return solver_; }
  Timeline& timeline() { return timeline_; }
  const Timeline& timeline() const { return timeline_; }

  /// Runs on from the instant that is replayed. An edit of the motion during replay goes there too.
  void runOnFromReplay();

  /// The instant on show, live or replayed. It is null at first, and may lag behind the model.
  const SnapshotPointer& snapshot() const { return timeline_.shown(); }
  bool isCurrent(const Snapshot& snapshot) const;  ///< Whether it shows the model as it is now.

  /// Whether a live one is from before the last edit. One that is retuned or pulled need not be.
  bool lagsBehind(const Snapshot& snapshot) const;

  /// Of the solver, whatever is on show.
  bool isRunning() const {
    return timeline_.live() && timeline_.live()->status == RunStatus::Running;
  }

  void report(const Diagnostic& message) { Q_EMIT reported(message); }

 Q_SIGNALS:
  /// The last moment for an edit of the present model. The next one uses the same ids.
  void aboutToBeReplaced();
  void replaced();
  void modelChanged();  ///< Also after replaced().
  void saved();
  void trusted();
  void lendingChanged();
  void selectionChanged();
  void hoverChanged();
  void pickRequested(pivotry::ItemId item, const std::string& parameter);

  /// Just before the solver gets a new or an edited model, and so may load its subroutines.
  void aboutToSolve();
  void snapshotChanged();
  void reported(const pivotry::Diagnostic& message);

 private:
  void restart(SystemPointer system, bool isOtherModel);
  void adopt(SystemPointer system, bool isOtherModel);
  void hearFromSolver();

  History history_;
  std::set<std::uint64_t> otherModels_;  // The revisions at which the history changes to another.
  SystemPointer system_;
  Model saved_;
  std::optional<Model> followed_;  // The script's, without the user's view settings.
  SystemPointer scriptsSystem_;    // That of a script's snapshots, if it matches ours.
  QString title_;
  QString path_;
  std::vector<ItemId> selected_;
  ItemId hovered_;
  std::optional<Vec3> pointedAt_;
  SolverThread solver_;
  Timeline timeline_{solver_};
};

}  // namespace pivotry
