#include "engine/record/finer_run.h"

#include <algorithm>
#include <limits>

#include "engine/model/model_edit.h"
#include "engine/system/compile.h"

namespace pivotry {
namespace {

constexpr double endOfTime = std::numeric_limits<double>::max();

SystemPointer refined(const Model& model, const System* previous) {
  const SolverSettings settings = resolveSettings(model).solver;
  ModelEdit edit(model);
  const auto tighten = [&](const std::string& name, double tolerance, double tightest) {
    edit.setSetting("timeIntegration." + name,
                    std::min(tolerance, std::max(tolerance / 100, tightest)));
  };
  if (settings.controlsError()) {
    tighten("relativeTolerance", settings.relativeTolerance, 1e-13);
    tighten("absoluteTolerance", settings.absoluteTolerance, 1e-15);
    edit.setSetting("timeIntegration.maximumStepSize", settings.maximumStepSize / 4);
  } else {
    edit.setSetting("timeIntegration.stepSize", settings.stepSize / 4);
  }
  tighten("newton.relativeTolerance", settings.newton.relativeTolerance, 1e-11);
  tighten("newton.absoluteTolerance", settings.newton.absoluteTolerance, 1e-13);
  return compile(edit.result(), previous);
}

}  // namespace

FinerRun::FinerRun(RecordingPointer recording)
    : recording_(std::move(recording)), comparedTime_(recording_->span().from) {
  comparison_.endTime = recording_->span().to;
  for (const Track& track : recording_->tracks) {
    comparison_.tracks.push_back({track.key});
    readers_.emplace_back(track.key);
  }
}

void FinerRun::advance() {
  const Series<Change>& changes = recording_->changes;
  const double sampleTime = nextTime();
  const double changeTime = nextChange_ < changes.size() ? changes[nextChange_].time : endOfTime;
  const double target = std::min(sampleTime, changeTime);
  try {
    if (simulation_ && simulation_->time() < target * (1 - 1e-14)) {
      simulation_->stepTowards(target);
    } else if (!simulation_ || changeTime < sampleTime) {
      apply(changes[nextChange_++]);
    } else {
      compareAt(sampleTime);
    }
    comparison_.failure = simulation_->failure();
  } catch (const InputError& error) {
    comparison_.failure = error.diagnostics().front();
  }
  const TimeRange span = recording_->span();
  comparison_.isDone = comparison_.failure || comparedTime_ >= span.to || simulation_->isStopped();
  comparison_.progress = span.length() > 0 ? (comparedTime_ - span.from) / span.length() : 1;
  if (comparison_.isDone) {
    comparison_.endTime = comparedTime_;
  }
}

double FinerRun::nextTime() const {
  const std::size_t count = recording_->countUpTo(comparedTime_);
  double next = count < recording_->instants.size() ? recording_->instants[count]->time : endOfTime;
  for (const Track& track : recording_->tracks) {
    if (const std::size_t passed = track.countUpTo(comparedTime_); passed < track.points.size()) {
      next = std::min(next, track.points[passed].time);
    }
  }
  return next;
}

void FinerRun::apply(const Change& change) {
  const bool isEdit =
      !system_ || change.model.revision() != recording_->changes[nextChange_ - 2].model.revision();
  if (isEdit) {
    system_ = refined(change.model, system_.get());
  }
  if (!simulation_) {
    simulation_ = std::make_unique<Simulation>(system_, system_->start, Analysis::Dynamics);
    simulation_->goBackTo(*recording_->instants.front(), system_);
  } else if (change.jump) {
    simulation_->goBackTo(*change.jump, system_);
  } else {
    if (isEdit) {
      simulation_->applyEdit(system_);
    }
    simulation_->setPull(change.pull);
  }
}

// Where the model was edited, the recording has two values, and neither is compared.
void FinerRun::compareAt(double time) {
  comparedTime_ = time;
  const Series<Change>& changes = recording_->changes;
  if (nextChange_ < changes.size() && changes[nextChange_].time <= time) {
    return;
  }
  const Snapshot finer = simulation_->snapshot();
  for (std::size_t index = 0; index < readers_.size(); ++index) {
    const Track& track = recording_->tracks[index];
    const std::size_t place = track.countBefore(time);
    Track again;
    readers_[index].addTo(again, finer, nullptr);
    if (place == track.points.size() || track.points[place].time != time || again.points.empty()) {
      continue;
    }
    for (int component = 0; component <= magnitude; ++component) {
      const double moved = componentOf(again.points.back().value, component) -
                           componentOf(track.points[place].value, component);
      double& largest = comparison_.tracks[index].largest[component];
      largest = std::max(largest, std::abs(moved));
    }
  }
  const Snapshot& recorded = *recording_->instants[recording_->indexNearest(time)];
  const std::vector<NodeMotion>& nodes = recorded.readout.kinematics.nodes;
  for (std::size_t node = 0; recorded.time == time && node < nodes.size(); ++node) {
    const double moved = (finer.readout.kinematics.nodes.at(node).p_WC - nodes[node].p_WC).norm();
    if (moved > comparison_.position.value) {
      comparison_.position = {moved, time};
    }
  }
}

}  // namespace pivotry
