#include "engine/record/recorder.h"

#include <algorithm>

#include <fmt/core.h>

namespace pivotry {
namespace {

// Of the limit. While there is a ghost, each run has half of the first two.
constexpr double shareOfInstants = 0.625;
constexpr double shareOfTracks = 0.25;
constexpr double shareOfTable = 0.125;

constexpr std::size_t overheadOfABlock = 48;
constexpr std::size_t bytesOfACompiledItem = 400;

template <class... Lists>
std::size_t bytesOfLists(const Lists&... lists) {
  return (... + (lists.size() * sizeof(typename Lists::value_type) + overheadOfABlock));
}

// An instant that is the first with its system keeps that alive too.
std::size_t bytesOf(const Snapshot& instant, const Snapshot* before) {
  const Readout& now = instant.readout;
  const Kinematics& motion = now.kinematics;
  const bool hasNewSystem = before == nullptr || before->system != instant.system;
  return sizeof(Snapshot) + overheadOfABlock +
         bytesOfLists(instant.X_WN, motion.nodes, motion.angles, motion.drives, motion.couplers,
                      motion.loadValues, now.accelerations_W, now.multipliers, now.efforts,
                      now.loads, now.sensors, now.selfStress) +
         (hasNewSystem ? sizeof(System) + bytesOfACompiledItem * instant.system->sites.size() : 0);
}

std::size_t bytesOfInstants(const Recording& run) {
  std::size_t bytes = 0;
  for (std::size_t index = 0; index < run.instants.size(); ++index) {
    bytes += bytesOf(*run.instants[index], index > 0 ? run.instants[index - 1].get() : nullptr);
  }
  return bytes;
}

std::size_t bytesOfTracks(const Recording& run) {
  std::size_t count = 0;
  for (const Track& track : run.tracks) {
    count += track.points.size();
  }
  return count * sizeof(TrackPoint);
}

// Every second one, and the last.
template <class Value>
void halve(Series<Value>& series) {
  Series<Value> kept = series.sampled(series.size(), 2);
  if (!series.empty() && series.size() % 2 == 0) {
    kept.push(series.back());
  }
  series = std::move(kept);
}

// Returns the bytes that the instants then take.
std::size_t thinInstants(Recording& run, std::size_t bytes, std::size_t mostBytes) {
  constexpr std::size_t fewest = 4;
  while (bytes > mostBytes && run.instants.size() > fewest) {
    halve(run.instants);
    run.stride *= 2;
    bytes = bytesOfInstants(run);
  }
  return bytes;
}

void thinTracks(Recording& run, std::size_t mostBytes) {
  while (bytesOfTracks(run) > std::max(mostBytes, 4 * sizeof(TrackPoint) * run.tracks.size())) {
    for (Track& track : run.tracks) {
      halve(track.points);
    }
    run.trackStride *= 2;
  }
}

}  // namespace

void Recorder::begin(const SystemPointer& system, bool isFromEquilibrium) {
  const RecordingPointer ghost = run_.ghost;
  clear();
  system_ = system;
  run_.ghost = ghost;
  run_.isFromEquilibrium = isFromEquilibrium;
  run_.changes.push({.model = system->model});
}

// Solves that were appended to each other may each begin at 0, and are put end to end.
void Recorder::adopt(const std::vector<SnapshotPointer>& instants) {
  clear();
  double shift = 0;
  double spacing = 1;
  for (const SnapshotPointer& given : instants) {
    Snapshot instant = *given;
    if (!run_.isEmpty()) {
      const double last = run_.instants.back()->time;
      shift = given->time + shift > last ? shift : last + spacing - given->time;
      spacing = given->time + shift - last;
    }
    instant.time += shift;
    system_ = instant.system;
    addSample(std::move(instant));
  }
}

void Recorder::clear() {
  amend() = {};
  system_ = nullptr;
  table_ = {};
  sampleCount_ = 0;
  instantBytes_ = 0;
  isLastOffStride_ = false;
  retrackBoth({});
}

void Recorder::forgetGhost() {
  amend().ghost = nullptr;
}

void Recorder::addSample(Snapshot instant) {
  if (std::optional<Diagnostic> message =
          table_.add(*instant.system, instant.readout, instant.isStatic, share(shareOfTable))) {
    messages_.push_back(std::move(*message));
  }
  amend().summary.add(instant);
  if (sampleCount_ % run_.trackStride == 0) {
    addToTracks(instant);
  }
  keep(std::move(instant));
  isLastOffStride_ = sampleCount_++ % run_.stride != 0;
  keepWithinLimits();
}

// A drag makes many edits at one instant. What is kept is the run before them, and after.
void Recorder::addInstant(Snapshot instant) {
  const std::size_t count = run_.instants.size();
  if (count > 0 && run_.instants.back()->time == instant.time) {
    isLastOffStride_ = count > 1 && run_.instants[count - 2]->time == instant.time;
  }
  amend().summary.add(instant);
  addToTracks(instant);
  keep(std::move(instant));
  keepWithinLimits();
}

void Recorder::keep(Snapshot instant) {
  instant.recording = nullptr;
  instant.status = RunStatus::Paused;
  instant.isReplay = false;
  Series<SnapshotPointer>& instants = amend().instants;
  const bool replacesLast = std::exchange(isLastOffStride_, false);
  const std::size_t place = instants.size() - (replacesLast ? 1 : 0);
  const Snapshot* before = place > 0 ? instants[place - 1].get() : nullptr;
  instantBytes_ += bytesOf(instant, before);
  if (replacesLast) {
    instantBytes_ -= bytesOf(*instants.back(), before);
    instants.replaceBack(std::make_shared<Snapshot>(std::move(instant)));
  } else {
    instants.push(std::make_shared<Snapshot>(std::move(instant)));
  }
}

void Recorder::addToTracks(const Snapshot& instant) {
  for (std::size_t index = 0; index < readers_.size(); ++index) {
    readers_[index].addTo(run_.tracks[index], instant, system_);
  }
}

void Recorder::keepWithinLimits() {
  const std::pair strides(run_.stride, run_.trackStride);
  const double ofRun = run_.ghost ? 0.5 : 1;
  instantBytes_ = thinInstants(run_, instantBytes_, share(ofRun * shareOfInstants));
  thinTracks(run_, share(ofRun * shareOfTracks));
  const auto tell = [&](std::string_view keeper, int stride) {
    messages_.push_back(
        {Severity::Note, "",
         fmt::format("The recording has reached solutionSettings.recordingLimit at t = {:g} s, so "
                     "{} one output time in {}. Peak loads and File > Export Results have all.",
                     run_.span().to, keeper, stride)});
  };
  if (run_.stride != strides.first) {
    tell("the timeline and new plots keep", run_.stride);
  }
  if (run_.trackStride != strides.second) {
    tell("the plots keep", run_.trackStride);
  }
}

std::size_t Recorder::share(double ofLimit) const {
  return static_cast<std::size_t>(ofLimit *
                                  static_cast<double>(system_->settings.solver.recordingBytes));
}

void Recorder::setSystem(const SystemPointer& system) {
  const SystemPointer before = std::exchange(system_, system);
  if (!before || !movesAlike(before->model, system->model)) {
    return;
  }
  if (!run_.changes.empty() && movesAlike(run_.changes.back().model, system->model)) {
    Change last = run_.changes.back();
    last.model = system->model;
    amend().changes.replaceBack(std::move(last));
  }
  std::vector<OutputKey> stale = keys_;
  std::erase_if(stale, [&](const OutputKey& key) {
    const Item* item = system->model.find(key.item);
    return item == nullptr || item->type->category != Category::Sensor ||
           item == before->model.find(key.item);
  });
  if (!stale.empty()) {
    retrackBoth(stale);
  }
}

void Recorder::addChange(Change change) {
  amend().changes.push(std::move(change));
  run_.comparison.reset();
}

void Recorder::goBackTo(double time) {
  if (run_.span().to <= time) {
    return;
  }
  auto ghost = std::make_shared<Recording>(run_);
  ghost->ghost = nullptr;
  thinInstants(*ghost, instantBytes_, share(shareOfInstants / 2));
  thinTracks(*ghost, share(shareOfTracks / 2));

  Recording& run = amend();
  run.ghost = std::move(ghost);
  run.partingTime = time;
  run.comparison.reset();
  run.instants = run.instants.sampled(run.countUpTo(time));
  run.changes = run.changes.sampled(
      run.changes.countLeading([=](const Change& made) { return made.time <= time; }));
  for (Track& track : run.tracks) {
    track.points = track.points.sampled(track.countUpTo(time));
  }
  run.summary = run.summaryOf(run.span());
  if (run.stride > 1) {
    messages_.push_back({Severity::Note, "",
                         fmt::format("Up to t = {:g} s, peak loads are now those of the instants "
                                     "that the thinned timeline has kept.",
                                     time)});
  }
  instantBytes_ = bytesOfInstants(run);
  isLastOffStride_ = false;
  try {
    table_.dropRowsAfter(time);
  } catch (const InputError& error) {
    table_ = {};
    messages_.push_back({Severity::Warning, "",
                         fmt::format("The rows for CSV begin anew, because {}", error.what())});
  }
}

void Recorder::watch(const std::vector<OutputKey>& keys) {
  keys_ = keys;
  retrackBoth({});
}

void Recorder::retrackBoth(const std::vector<OutputKey>& stale) {
  readers_.clear();
  for (const OutputKey& key : keys_) {
    readers_.emplace_back(key);
  }
  retrack(amend(), stale);
  if (run_.ghost) {
    auto ghost = std::make_shared<Recording>(*run_.ghost);
    retrack(*ghost, stale);
    run_.ghost = std::move(ghost);
  }
}

void Recorder::retrack(Recording& run, const std::vector<OutputKey>& stale) const {
  std::vector<Track> tracks;
  for (const OutputKey& key : keys_) {
    if (const Track* known = run.findTrack(key); known && std::ranges::count(stale, key) == 0) {
      tracks.push_back(*known);
      continue;
    }
    Track& track = tracks.emplace_back(Track{key});
    TrackReader reader(key);
    for (std::size_t index = 0; index < run.instants.size(); ++index) {
      reader.addTo(track, *run.instants[index], system_);
    }
  }
  run.tracks = std::move(tracks);
}

void Recorder::setComparison(std::optional<Comparison> comparison) {
  amend().comparison = std::move(comparison);
}

RecordingPointer Recorder::recording() {
  if (!published_) {
    published_ = std::make_shared<Recording>(run_);
  }
  return published_;
}

Recording& Recorder::amend() {
  published_ = nullptr;
  return run_;
}

}  // namespace pivotry
