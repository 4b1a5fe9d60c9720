#include "ui/studies/case_replay.h"

#include "engine/model/merge_edits.h"
#include "engine/model/settings.h"
#include "engine/system/compile.h"
#include "ui/document.h"
#include "ui/plain_text.h"

namespace pivotry {
namespace {

// It stops where the case did, so that the plots show the same measures.
Model endingAt(const Model& model, double endTime) {
  ModelEdit edit(model);
  edit.setSetting("timeIntegration.endTime", endTime);
  edit.setSetting("timeIntegration.runUntilStopped", false);
  return edit.result();
}

// With the user's present looks and sensors, unless the mechanism has changed since the study.
Model modelToShow(const Model& ofCase, const Model& own) {
  const double endTime = resolveSettings(ofCase).solver.endTime;
  Model studied = endingAt(ofCase, endTime);
  ModelEdit present(endingAt(own, endTime));
  present.setParameters(ofCase.parameters());
  if (own.parameters().size() == ofCase.parameters().size() &&
      movesAlike(present.result(), studied)) {
    return present.result();
  }
  return studied;
}

}  // namespace

CaseReplay::CaseReplay(Document& document, QObject* parent) : QObject(parent), document_(document) {
  connect(&document, &Document::modelChanged, this, &CaseReplay::followModel);
  connect(&document, &Document::snapshotChanged, this, &CaseReplay::startFromEquilibrium);
  connect(&document, &Document::replaced, this, [this] {
    models_.reset();
    Q_EMIT ended();
  });
}

void CaseReplay::show(const Study& study, std::size_t index) {
  if (document_.isLent()) {
    throw InputError("a script has the view. Let it end, and click the case again.");
  }
  const SystemPointer system =
      compile(modelToShow(study.modelOf(index), usersModel()), &document_.system());
  end();
  models_ = {document_.model(), system->model};
  document_.timeline().goLive();
  SolverThread& solver = document_.solver();
  solver.reset();
  document_.push(tr("replay case %1").arg(toQt(study.cases().nameOf(index))), system, false);
  solver.reset();
  const CaseAnalysis analysis = study.procedure().analysis;
  awaitsEquilibrium_ = analysis == CaseAnalysis::DynamicsFromEquilibrium;
  if (analysis == CaseAnalysis::Dynamics) {
    solver.run();
  } else {
    solver.solveStatics();
  }
}

void CaseReplay::end() {
  if (!models_) {
    return;
  }
  const Model own = usersModel();
  const bool isLastStep = document_.model().revision() == models_->shown.revision();
  models_.reset();
  document_.timeline().goLive();
  document_.solver().reset();
  if (isLastStep) {
    document_.retract();
  } else {
    for (const Diagnostic& error : document_.propose(tr("end the replay"), own)) {
      document_.report(error);
    }
  }
  document_.solver().reset();
  Q_EMIT ended();
}

Model CaseReplay::usersModel() const {
  if (!models_) {
    return document_.model();
  }
  if (document_.model().revision() == models_->shown.revision()) {
    return models_->own;
  }
  return mergeEdits(models_->shown, models_->own, document_.model()).value_or(models_->own);
}

void CaseReplay::followModel() {
  const Model& model = document_.model();
  if (!models_) {
    return;
  }
  const bool isUndone = model.revision() < models_->shown.revision();
  if (!isUndone && model.parameters() == models_->shown.parameters()) {
    return;
  }
  if (!isUndone) {
    document_.report({Severity::Note, "",
                      "You have edited the parameters of a replayed case, so the model keeps that "
                      "case's values. Undo brings back your own."});
  }
  models_.reset();
  Q_EMIT ended();
}

void CaseReplay::startFromEquilibrium() {
  const SnapshotPointer& live = document_.timeline().live();
  if (awaitsEquilibrium_ && models_ && live && live->isStatic && document_.isCurrent(*live) &&
      live->status == RunStatus::Finished) {
    awaitsEquilibrium_ = false;
    document_.solver().run();
  }
}

}  // namespace pivotry
