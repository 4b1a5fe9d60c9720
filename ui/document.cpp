#include "ui/document.h"

#include <QFileInfo>

#include "engine/io/model_file.h"
#include "engine/system/compile.h"

namespace pivotry {

Document::Document()
    : system_(compile(history_.current())),
      waker_([this] { hearFromSolver(); }),
      subscription_(solver_.snapshots().subscribe([this] { waker_.wake(); })) {}

void Document::replace(SystemPointer system, const QString& title, const QString& path) {
  system_ = std::move(system);
  history_ = History(system_->model);
  saved_ = model();
  title_ = title;
  path_ = path;
  select({});
  solver_.load(system_);
  Q_EMIT replaced();
  Q_EMIT modelChanged();
}

void Document::save(const QString& path, const CameraSettings& camera) {
  ModelEdit withCamera(model());
  for (const auto& [name, value] : toAssignments(camera)) {
    withCamera.setSetting(name, value);
  }
  saveModel(withCamera.result(), path.toStdString());
  saved_ = model();
  path_ = path;
  title_ = QFileInfo(path).fileName();
  Q_EMIT saved();
}

std::vector<Diagnostic> Document::tryEdit(const QString& label,
                                          const std::function<void(ModelEdit&)>& change,
                                          Step step) {
  SystemPointer edited;
  try {
    ModelEdit draft(model());
    change(draft);
    const Model result = draft.result();
    if (scopeOfChange(model(), result) == EditScope::None) {
      return {};
    }
    edited = compile(result, system_.get());
  } catch (const InputError& error) {
    return error.diagnostics();
  }
  if (step == Step::Same) {
    history_.amend(edited->model);
  } else {
    history_.push(label.toStdString(), edited->model);
  }
  adopt(std::move(edited));
  return {};
}

bool Document::edit(const QString& label, const std::function<void(ModelEdit&)>& change,
                    Step step) {
  const std::vector<Diagnostic> errors = tryEdit(label, change, step);
  for (const Diagnostic& error : errors) {
    report(error);
  }
  return errors.empty();
}

void Document::undo() {
  history_.undo();
  adopt(compile(model(), system_.get()));
}

void Document::redo() {
  history_.redo();
  adopt(compile(model(), system_.get()));
}

void Document::select(ItemId item) {
  if (std::exchange(selection_, item) != item) {
    Q_EMIT selectionChanged();
  }
}

void Document::adopt(SystemPointer system) {
  system_ = std::move(system);
  solver_.edit(system_);
  if (model().find(selection_) == nullptr) {
    select({});
  }
  Q_EMIT modelChanged();
}

void Document::hearFromSolver() {
  snapshot_ = solver_.snapshots().get();
  for (const Diagnostic& message : solver_.takeMessages()) {
    report(message);
  }
  Q_EMIT snapshotChanged();
}

}  // namespace pivotry
