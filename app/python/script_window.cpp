#include "app/python/script_window.h"

#include "engine/model/model_edit.h"
#include "engine/system/compile.h"
#include "ui/scripting/merge_edits.h"

namespace pivotry::embedded {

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
  link_.post(compile(shown));
}

void ScriptWindow::showSnapshot(Snapshot snapshot, bool isMoving) {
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

}  // namespace pivotry::embedded
