#include "ui/timeline/timeline.h"

#include <QPointer>
#include <algorithm>
#include <cmath>

#include "engine/record/replay.h"
#include "ui/workers.h"

namespace pivotry {
namespace {

constexpr int millisecondsBetweenTicks = 16;

const Snapshot* firstOf(const Recording& recording) {
  return recording.isEmpty() ? nullptr : recording.instants.front().get();
}

}  // namespace

Timeline::Timeline(SolverThread& solver)
    : solver_(solver),
      waker_([this] { hearFromSolver(); }),
      subscription_(solver.snapshots().subscribe([this] {
        passOn();
        waker_.wake();
      })) {
  ticker_.setInterval(millisecondsBetweenTicks);
  ticker_.setTimerType(Qt::PreciseTimer);
  ticker_.callOnTimeout(this, [this] { tick(); });
}

// On either thread.
void Timeline::passOn() {
  const std::scoped_lock lock(mutex_);
  if (passesLive_) {
    channel_.publish(solver_.snapshots().get());
  }
}

void Timeline::hearFromSolver() {
  const SnapshotPointer before = std::exchange(live_, solver_.snapshots().get());
  const bool hasOtherStart = firstOf(*live_->recording) != firstOf(*recording_);
  recording_ = live_->recording;
  if (replayed_ && (hasOtherStart || live_->runNumber != before->runNumber)) {
    goLive();
  }
  if (awaited_ && hasOtherStart && recording_->isHandedOver()) {
    const auto [period, playsAtOnce] = *std::exchange(awaited_, std::nullopt);
    const double spacing = recording_->span().length() / static_cast<double>(std::max<std::size_t>(
                                                             recording_->instants.size() - 1, 1));
    speed_ = spacing > 0 ? spacing / period : 1;
    isLooping_ = true;
    seek(recording_->span().from);
    setPlaying(playsAtOnce);
  }
  Q_EMIT changed();
}

void Timeline::setSystem(SystemPointer system) {
  system_ = std::move(system);
  if (replayed_ && !isLeaving_) {
    show(*replayed_);
    waker_.wake();
  }
}

void Timeline::show(const Snapshot& instant) {
  auto shown = std::make_shared<Snapshot>(system_ ? withLooksOf(instant, system_) : instant);
  shown->recording = recording_;
  shown->isReplay = true;
  replayed_ = std::move(shown);
  ++seekCount_;
  {
    const std::scoped_lock lock(mutex_);
    passesLive_ = false;
    channel_.publish(replayed_);
  }
}

void Timeline::goLive() {
  ticker_.stop();
  ++seekCount_;
  isLeaving_ = false;
  if (std::exchange(replayed_, nullptr)) {
    {
      const std::scoped_lock lock(mutex_);
      passesLive_ = true;
    }
    passOn();
    Q_EMIT changed();
  }
}

void Timeline::seek(double time) {
  if (!recording_->isEmpty()) {
    ticker_.stop();
    show(*recording_->instants[recording_->indexNearest(time)]);
    Q_EMIT changed();
  }
}

void Timeline::stepBy(int instants) {
  if (recording_->isEmpty()) {
    return;
  }
  const Series<SnapshotPointer>& all = recording_->instants;
  const std::size_t before =
      all.countLeading([&](const auto& each) { return each->time < time(); });
  const auto index =
      static_cast<std::ptrdiff_t>(instants < 0 ? before : recording_->countUpTo(time()) - 1);
  seek(all[std::clamp<std::ptrdiff_t>(index + instants, 0, std::ssize(all) - 1)]->time);
}

void Timeline::seekExactly(double time) {
  if (recording_->isEmpty() || (time > recording_->span().to && recording_->canBeSolvedAgain())) {
    goLive();
    solver_.runTo(time);
    return;
  }
  seek(time);
  if (replayed_->time == time || !isSolvableBetween(*recording_)) {
    return;
  }
  const auto take = [self = QPointer(this), count = seekCount_](const Snapshot& solved) {
    if (self != nullptr && self->seekCount_ == count) {
      self->show(solved);
      Q_EMIT self->changed();
    }
  };
  inBackground([recording = recording_, time] { return instantAt(*recording, time); }, take);
}

void Timeline::setPlaying(bool isOn) {
  const TimeRange played = rangeOrAll();
  if (isOn && played.length() > 0) {
    const bool goesOn = replayed_ && time() >= played.from && time() < played.to;
    playhead_ = goesOn ? time() : played.from;
    seek(playhead_);
    sinceTick_.start();
    ticker_.start();
  } else {
    ticker_.stop();
  }
  Q_EMIT changed();
}

void Timeline::tick() {
  const TimeRange played = rangeOrAll();
  playhead_ += speed_ * 1e-3 * static_cast<double>(sinceTick_.restart());
  if (playhead_ > played.to && isLooping_ && played.length() > 0) {
    playhead_ = played.from + std::fmod(playhead_ - played.from, played.length());
  } else if (playhead_ > played.to) {
    const bool hasCaughtUp = !range_ && recording_->instants.back()->runNumber == live_->runNumber;
    hasCaughtUp ? goLive() : seek(played.to);
    return;
  }
  if (const Snapshot& instant = *recording_->instants[recording_->indexNearest(playhead_)];
      instant.time != time()) {
    show(instant);
    Q_EMIT changed();
  }
}

void Timeline::setLooping(bool isOn) {
  isLooping_ = isOn;
  Q_EMIT changed();
}

void Timeline::setSpeed(double speed) {
  speed_ = speed;
  Q_EMIT changed();
}

void Timeline::setRange(const std::optional<TimeRange>& range) {
  if (std::exchange(range_, range) != range) {
    Q_EMIT rangeChanged();
  }
}

TimeRange Timeline::rangeOrAll() const {
  const TimeRange all = recording_->span();
  return range_ ? TimeRange{std::clamp(range_->from, all.from, all.to),
                            std::clamp(range_->to, all.from, all.to)}
                : all;
}

bool Timeline::canGoOnFromHere() const {
  return replayed_ && !isLeaving_ && recording_->canBeSolvedAgain();
}

void Timeline::goOnFromHere(SystemPointer system) {
  ticker_.stop();
  ++seekCount_;
  isLeaving_ = true;
  solver_.goBack(replayed_, std::move(system));
}

void Timeline::replay(std::vector<SnapshotPointer> instants, double period, bool playsAtOnce) {
  awaited_ = {period, playsAtOnce};
  setRange(std::nullopt);
  solver_.showRun(std::move(instants));
}

}  // namespace pivotry
