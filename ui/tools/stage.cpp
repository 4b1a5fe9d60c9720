#include "ui/tools/stage.h"

#include "engine/core/scoped_value.h"
#include "engine/core/text.h"
#include "engine/editing/start_pose.h"
#include "render/scene/magnification.h"
#include "ui/plain_text.h"
#include "ui/viewport/viewport.h"

namespace pivotry {

Stage::Stage(Document& document, Viewport& viewport) : document_(document), viewport_(viewport) {
  connect(&document, &Document::snapshotChanged, this, &Stage::runWhatIsReady);
}

Projection Stage::projection() const {
  return viewport_.projection();
}

WorkPlane Stage::plane() const {
  // Seen at a slant, a mechanism is more likely to stand than to lie.
  Vec3 facing = projection().toEye().cwiseAbs();
  facing[view().upAxis] *= 0.7;
  facing.x() *= 0.9;
  Eigen::Index axis = 0;
  facing.maxCoeff(&axis);
  return {options.planeNormal.value_or(axis), options.planeOffset, viewport_.gridSpacing()};
}

std::optional<Hit> Stage::itemAt(const Pixel& pixel) const {
  if (!document_.snapshot()) {
    return std::nullopt;
  }
  const Projection seen = projection();
  const std::optional<Hit> hit = Picker(*document_.snapshot(), view(), seen).itemAt(pixel);
  return hit && document_.model().find(hit->item) != nullptr ? hit : std::nullopt;
}

SnapshotPointer Stage::drawn() const {
  const SnapshotPointer& shown = document_.snapshot();
  return magnificationOf(*shown, view()) != 1 ? asDrawn(*shown, view()) : shown;
}

bool Stage::isCurrent() const {
  return document_.snapshot() && document_.isCurrent(*document_.snapshot());
}

bool Stage::isAtStart() const {
  const SnapshotPointer& snapshot = document_.snapshot();
  return snapshot && snapshot->time == 0 && !snapshot->isStatic && !document_.isRunning();
}

void Stage::goToStart() {
  document_.solver().reset();
  document_.timeline().goLive();
}

void Stage::when(std::function<bool()> isReady, std::function<void()> action) {
  waiting_.push_back({std::move(isReady), std::move(action)});
  runWhatIsReady();
  if (!waiting_.empty() && !isCurrent()) {  // An instant from before an edit will never be.
    document_.timeline().goLive();
  }
}

void Stage::runWhatIsReady() {
  while (!waiting_.empty() && waiting_.front().isReady()) {
    const std::function<void()> action = std::move(waiting_.front().action);
    waiting_.pop_front();
    action();
    Q_EMIT toolChanged();
  }
  // An edit that began from a retuned run would write the functions' values into the model.
  const SnapshotPointer& shown = document_.snapshot();
  if (!waiting_.empty() && shown && !shown->isReplay && !isCurrent() &&
      !document_.lagsBehind(*shown)) {
    waiting_.clear();
    document_.report({Severity::Note, "",
                      "This run is not as the model has it, since step functions or a pull have "
                      "changed it. Reset it to edit with the mouse."});
  }
}

QString Stage::propose(const QString& label, const Model& model, Document::Step step) {
  const ScopedValue editing(isEditing_, true);
  const std::vector<Diagnostic> errors = document_.propose(label, model, step);
  return errors.empty() ? QString() : asSentence(describe(errors.front()));
}

void Stage::retract() {
  const ScopedValue editing(isEditing_, true);
  document_.retract();
}

void Stage::noteLostFormulas(const Model& before) {
  if (const std::vector<std::string> names = itemsThatLostFormulas(before, document_.model());
      !names.empty()) {
    document_.report({Severity::Warning, names.front(),
                      "numbers have taken the place of formulas in " + listNames(names, "and") +
                          ". Undo brings the formulas back."});
  }
}

}  // namespace pivotry
