#include "engine/record/track_reader.h"

#include <algorithm>

namespace pivotry {
namespace {

// The values of a function lie where the instant's own system put them.
bool canReadAfresh(const System& system, const OutputKey& key) {
  const auto sensor = std::ranges::find(system.sensors, key.item, &Sensor::item);
  return sensor != system.sensors.end() && !sensor->function;
}

}  // namespace

std::optional<Reading> TrackReader::read(const Snapshot& instant, const SystemPointer& newest) {
  if (system_ != instant.system || newest_ != newest) {
    system_ = instant.system;
    newest_ = newest;
    const bool takesNewest =
        newest && canReadAfresh(*newest, key_) && movesAlike(system_->model, newest->model);
    output_ = findOutput(takesNewest ? *newest : *system_, key_);
  }
  return output_ ? std::optional(output_->read(instant.readout)) : std::nullopt;
}

void TrackReader::addTo(Track& track, const Snapshot& instant, const SystemPointer& newest) {
  std::optional<Reading> reading = read(instant, newest);
  if (!reading) {
    return;
  }
  for (int component = output_->size; component < 3; ++component) {
    reading->value[component] = 0;
  }
  if (!reading->value.allFinite()) {
    return;
  }
  track.isIndeterminate |= reading->isIndeterminate;
  if (const std::size_t count = track.points.size();
      count > 1 && track.points[count - 2].time == instant.time) {
    track.points.replaceBack({instant.time, reading->value});
  } else {
    track.points.push({instant.time, reading->value});
  }
}

}  // namespace pivotry
