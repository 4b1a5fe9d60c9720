#include "engine/record/recording.h"

#include <algorithm>

namespace pivotry {

TimeRange Recording::span() const {
  return isEmpty() ? TimeRange{} : TimeRange{instants.front()->time, instants.back()->time};
}

std::size_t Recording::countUpTo(double time) const {
  return instants.countLeading(
      [=](const SnapshotPointer& instant) { return instant->time <= time; });
}

std::size_t Recording::indexNearest(double time) const {
  const std::size_t count = countUpTo(time);
  if (count == 0 || count == instants.size()) {
    return count == 0 ? 0 : count - 1;
  }
  return time - instants[count - 1]->time <= instants[count]->time - time ? count - 1 : count;
}

const Track* Recording::findTrack(const OutputKey& key) const {
  const auto found = std::ranges::find(tracks, key, &Track::key);
  return found != tracks.end() ? &*found : nullptr;
}

RunSummary Recording::summaryOf(const TimeRange& range) const {
  const double roundOff = 1e-12 * std::abs(range.to);
  const std::size_t end = countUpTo(range.to + roundOff);
  std::size_t index = instants.countLeading(
      [&](const SnapshotPointer& instant) { return instant->time < range.from - roundOff; });
  RunSummary result;
  for (; index < end; ++index) {
    result.add(*instants[index]);
  }
  return result;
}

}  // namespace pivotry
