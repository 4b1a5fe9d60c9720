#include "app/python/script_window.h"

#include "engine/model/code.h"
#include "engine/model/merge_edits.h"
#include "engine/model/model_edit.h"
#include "engine/system/compile.h"

namespace pivotry::embedded {
namespace {

// A Python function is made anew when it gets its name in the model's code.
bool isAlike(const Item* first, const Item* second) {
  if (first->id != second->id || first->type != second->type) {
    return false;
  }
  for (std::size_t row = 0; first != second && row < first->values.size(); ++row) {
    const Value& value = first->values[row];
    const Value& other = second->values[row];
    if (value != other && (codeIn(value) == nullptr || codeIn(other) == nullptr)) {
      return false;
    }
  }
  return true;
}

bool lacksOnlyShapes(const Model& bare, const Model& drawn) {
  std::vector<const Item*> parts = drawn.items();
  const auto shapeCount = std::erase_if(parts, [&](const Item* item) {
    return item->type->category == Category::Shape && bare.find(item->id) == nullptr;
  });
  return shapeCount > 0 && std::ranges::equal(parts, bare.items(), isAlike);
}

}  // namespace

void ScriptWindow::showModel(const Model& model) {
  Model shown = model;
  ErrorCollector postponed;  // They are reported when the script has left its model.
  for (const std::string& assignment : assignments_) {
    ModelEdit edit(shown);
    if (postponed.attempt([&] { edit.assign(assignment); }) &&
        differOnlyInView(shown, edit.result())) {
      shown = edit.result();
    }
  }
  shown_ = compile(shown, shown_.get());
  link_.post(shown_);
}

void ScriptWindow::showSnapshot(Snapshot snapshot, bool isMoving) {
  // A script's bodies get their shapes when they are first shown, so its run may be older.
  if (shown_ && lacksOnlyShapes(snapshot.system->model, shown_->model)) {
    snapshot.system = shown_;
  }
  const Pacer::Clock::time_point now = Pacer::Clock::now();
  if (!std::exchange(wasMoving_, isMoving) || snapshot.time < lastTime_) {
    pacer_.restart(snapshot.time, now);
  }
  lastTime_ = snapshot.time;
  snapshot.status = isMoving ? RunStatus::Running : RunStatus::Paused;
  snapshot.realTimeFactor =
      isMoving && !snapshot.isStatic ? pacer_.measureFactor(snapshot.time, now) : 0;
  link_.post(SnapshotPointer(std::make_shared<Snapshot>(std::move(snapshot))));
}

void ScriptWindow::showSolution(std::vector<Snapshot> instants, double period, bool playsAtOnce) {
  ReplayRequest request{{}, period, playsAtOnce};
  SystemPointer last;
  bool lacksShapes = false;
  for (Snapshot& instant : instants) {
    if (std::exchange(last, instant.system) != instant.system) {
      lacksShapes = shown_ && lacksOnlyShapes(last->model, shown_->model);
    }
    instant.system = lacksShapes ? shown_ : last;
    request.instants.push_back(std::make_shared<Snapshot>(std::move(instant)));
  }
  if (!instants.empty()) {
    link_.post(std::move(request));
  }
}

}  // namespace pivotry::embedded
