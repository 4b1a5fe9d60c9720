#include "ui/document.h"

#include <QFileInfo>

#include "engine/editing/closing.h"
#include "engine/editing/start_pose.h"
#include "engine/import/open_model.h"
#include "engine/io/model_file.h"
#include "engine/model/merge_edits.h"
#include "engine/model/subroutine.h"
#include "engine/run/simulation.h"
#include "engine/system/compile.h"
#include "ui/scripting/interpreter.h"

namespace pivotry {
namespace {

bool haveSameJoints(const System& first, const System& second) {
  return std::ranges::equal(first.joints, second.joints, [](const Joint& a, const Joint& b) {
    return a.item == b.item && a.size() == b.size();
  });
}

// The script's system, with the view settings that the user has changed since `before`.
SystemPointer withUsersView(const SystemPointer& system, const Model& before, const Model& edited) {
  if (scopeOfChange(before, edited) == EditScope::None) {
    return system;
  }
  ModelEdit edit(system->model);
  repeatViewSettings(before, edited, edit);
  try {
    return compile(edit.result(), system.get());
  } catch (const InputError&) {
    return system;
  }
}

// Each file of `model` that `shown` has too becomes that of `trusted`.
Model withSameTrust(const Model& model, const Model& shown, const Model& trusted) {
  ModelEdit edit(model);
  bool hasChanged = false;
  for (const NamedSubroutine& named : untrustedSubroutines(shown)) {
    const Item* item = model.find(shown.at(named.item).id);
    for (std::size_t row = 0; item != nullptr && row < item->values.size(); ++row) {
      if (subroutineFileIn(item->values[row]) == named.file.get()) {
        edit.set(item->id, item->values.table()[row].name, trusted.at(item->id).values[row]);
        hasChanged = true;
      }
    }
  }
  return hasChanged ? edit.result() : model;
}

// A step of the history compiled once, but a mesh file that it needs may have gone since.
SystemPointer compileOrReport(Document& document) {
  try {
    return compile(document.model(), &document.system());
  } catch (const InputError& error) {
    for (const Diagnostic& reason : error.diagnostics()) {
      document.report(reason);
    }
    return nullptr;
  }
}

}  // namespace

Document::Document() : system_(compile(history_.current())) {
  connect(&timeline_, &Timeline::changed, this, &Document::hearFromSolver);
  connect(this, &Document::replaced, this, [this] { timeline_.setRange(std::nullopt); });
}

void Document::replace(SystemPointer system, const QString& title, const QString& path) {
  Q_EMIT aboutToBeReplaced();
  title_ = title;
  path_ = path;
  restart(std::move(system), true);
  Q_EMIT aboutToSolve();
  solver_.load(system_);
}

void Document::restart(SystemPointer system, bool isOtherModel) {
  system_ = std::move(system);
  timeline_.setSystem(system_);
  scriptsSystem_ = nullptr;
  history_ = History(system_->model);
  otherModels_.clear();
  saved_ = model();
  if (isOtherModel) {
    select({});
    hover({});
    Q_EMIT replaced();
  }
  Q_EMIT modelChanged();
}

void Document::lend(const QString& path) {
  Q_EMIT aboutToBeReplaced();
  title_ = QFileInfo(path).fileName();
  path_ = QFileInfo(path).absoluteFilePath();
  const SystemPointer empty = compile(Model());
  followed_ = empty->model;
  solver_.unload();
  solver_.show(std::make_shared<Snapshot>(Simulation(empty).snapshot()));  // It clears the view.
  restart(empty, true);
  Q_EMIT lendingChanged();
}

void Document::follow(const SystemPointer& system) {
  const Model before = std::exchange(*followed_, system->model);
  const bool isOtherModel =
      scopeOfChange(before, *followed_) == EditScope::Topology ||
      before.settings(SettingsGroup::Camera) != followed_->settings(SettingsGroup::Camera);
  restart(withUsersView(system, before, model()), isOtherModel);
}

void Document::takeBack(const SystemPointer& system) {
  if (system) {
    follow(system);
  }
  followed_.reset();
  saved_ = model();
  solver_.load(system_);
  Q_EMIT lendingChanged();
}

void Document::show(SnapshotPointer snapshot) {
  scriptsSystem_ = haveSameJoints(*snapshot->system, *system_) ? snapshot->system : nullptr;
  timeline_.goLive();
  solver_.show(std::move(snapshot));
}

void Document::runOnFromReplay() {
  if (timeline_.canGoOnFromHere()) {
    timeline_.goOnFromHere(system_);
    solver_.run();
  }
}

bool Document::isCurrent(const Snapshot& snapshot) const {
  return snapshot.system == system_ || snapshot.system == scriptsSystem_;
}

bool Document::lagsBehind(const Snapshot& snapshot) const {
  return !snapshot.isReplay && !isCurrent(snapshot) && snapshot.untuned != system_;
}

void Document::save(const QString& path, const CameraSettings& camera) {
  if (isScript(path.toStdString())) {
    throw InputError("a .py file is a script, and is never saved over. Choose a .pivotry file.");
  }
  refuseSavingAsForeign(path.toStdString());
  saveModel(withCamera(model(), camera), path.toStdString());
  saved_ = model();
  path_ = path;
  title_ = QFileInfo(path).fileName();
  Q_EMIT saved();
}

std::vector<Diagnostic> Document::tryEdit(const QString& label,
                                          const std::function<void(ModelEdit&)>& change,
                                          Step step) {
  ModelEdit draft(model());
  try {
    change(draft);
  } catch (const InputError& error) {
    return error.diagnostics();
  }
  return propose(label, draft.result(), step);
}

std::vector<Diagnostic> Document::propose(const QString& label, const Model& edited, Step step) {
  SystemPointer system;
  try {
    if (scopeOfChange(model(), edited) == EditScope::None) {
      return {};
    }
    if (isLent() && !differOnlyInView(model(), edited)) {
      throw InputError(
          "the script has the model, and would undo this. Let it end, or stop it, and edit then.");
    }
    system = keptAssembled(system_, compile(edited, system_.get()));
  } catch (const InputError& error) {
    return error.diagnostics();
  }
  if (step == Step::Same) {
    history_.amend(system->model);
  } else {
    history_.push(label.toStdString(), system->model);
  }
  adopt(std::move(system), false);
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

void Document::push(const QString& label, SystemPointer system, bool isOtherModel) {
  if (isOtherModel) {
    Q_EMIT aboutToBeReplaced();
  }
  history_.push(label.toStdString(), system->model);
  if (isOtherModel) {
    otherModels_.insert(model().revision());
  }
  adopt(std::move(system), isOtherModel);
}

void Document::trustSubroutinesOf(const Model& shown) {
  const Model withTrust = withSubroutinesTrusted(shown);
  const std::uint64_t before = model().revision();
  history_.rewrite([&](const Model& step) {
    Model changed = withSameTrust(step, shown, withTrust);
    if (otherModels_.contains(step.revision())) {
      otherModels_.insert(changed.revision());
    }
    return changed;
  });
  saved_ = withSameTrust(saved_, shown, withTrust);
  if (model().revision() != before) {
    Q_EMIT trusted();
    adopt(compile(model(), system_.get()), false);
  }
}

void Document::undo() {
  const bool isOtherModel = otherModels_.contains(model().revision());
  history_.undo();
  if (SystemPointer system = compileOrReport(*this)) {
    adopt(std::move(system), isOtherModel);
  } else {
    history_.redo();
  }
}

void Document::redo() {
  history_.redo();
  if (SystemPointer system = compileOrReport(*this)) {
    adopt(std::move(system), otherModels_.contains(model().revision()));
  } else {
    history_.undo();
  }
}

void Document::retract() {
  history_.retract();
  adopt(compile(model(), system_.get()), false);
}

void Document::markUnsaved() {
  saved_ = Model();
  Q_EMIT modelChanged();
}

void Document::selectAll(std::vector<ItemId> items) {
  std::erase_if(items, [this](ItemId item) { return model().find(item) == nullptr; });
  if (items != selected_) {
    selected_ = std::move(items);
    pointedAt_.reset();
    Q_EMIT selectionChanged();
  }
}

void Document::hover(ItemId item) {
  if (std::exchange(hovered_, item) != item) {
    Q_EMIT hoverChanged();
  }
}

void Document::adopt(SystemPointer system, bool isOtherModel) {
  const bool leavesReplay = timeline_.isReplaying() && !movesAlike(system_->model, system->model);
  system_ = std::move(system);
  Q_EMIT aboutToSolve();
  if (isOtherModel) {
    solver_.load(system_);
  } else if (leavesReplay && timeline_.canGoOnFromHere()) {
    timeline_.goOnFromHere(system_);
  } else if (!isLent()) {
    solver_.edit(system_);
  }
  timeline_.setSystem(system_);
  if (leavesReplay && !timeline_.recording()->canBeSolvedAgain()) {
    timeline_.goLive();
  }
  if (!isLent()) {
    scriptsSystem_ = nullptr;
  }
  selectAll(isOtherModel ? std::vector<ItemId>() : selected_);
  if (isOtherModel || model().find(hovered_) == nullptr) {
    hover({});
  }
  if (isOtherModel) {
    Q_EMIT replaced();
  }
  Q_EMIT modelChanged();
}

void Document::hearFromSolver() {
  for (const Diagnostic& message : solver_.takeMessages()) {
    report(message);
  }
  if (snapshot()) {
    Q_EMIT snapshotChanged();
  }
}

}  // namespace pivotry
