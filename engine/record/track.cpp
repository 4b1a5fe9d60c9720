#include "engine/record/track.h"

#include <algorithm>
#include <cmath>

#include "engine/system/system.h"

namespace pivotry {

std::optional<Output> findOutput(const System& system, const OutputKey& key) {
  if (key.item && system.model.find(key.item) == nullptr) {
    return std::nullopt;
  }
  const std::vector<Output> outputs = key.item ? outputsOf(system, key.item) : outputsOfModel();
  const auto found = std::ranges::find(outputs, key.name, &Output::name);
  return found != outputs.end() ? std::optional(*found) : std::nullopt;
}

std::size_t Track::countBefore(double time) const {
  return points.countLeading([=](const TrackPoint& point) { return point.time < time; });
}

std::size_t Track::countUpTo(double time) const {
  return points.countLeading([=](const TrackPoint& point) { return point.time <= time; });
}

std::optional<double> Track::valueAt(double time, int component) const {
  if (points.empty() || time < points.front().time || time > points.back().time) {
    return std::nullopt;
  }
  const std::size_t count = countUpTo(time);
  const TrackPoint& before = points[count - 1];
  if (before.time == time) {
    return componentOf(before.value, component);
  }
  const TrackPoint& after = points[count];
  return std::lerp(componentOf(before.value, component), componentOf(after.value, component),
                   (time - before.time) / (after.time - before.time));
}

// The trapezoidal rule, for the square too: over whole periods it is exact for a sampled sine.
std::optional<Statistics> Track::statistics(const TimeRange& range, int component) const {
  if (points.empty()) {
    return std::nullopt;
  }
  const double from = std::max(range.from, points.front().time);
  const double to = std::min(range.to, points.back().time);
  if (!(from <= to)) {
    return std::nullopt;
  }
  double lastTime = from;
  double last = *valueAt(from, component);
  Statistics result{last, from, last, from};
  double integral = 0;
  double integralOfSquare = 0;
  const auto add = [&](double time, double value) {
    if (value < result.minimum) {
      result.minimum = value;
      result.timeOfMinimum = time;
    }
    if (value > result.maximum) {
      result.maximum = value;
      result.timeOfMaximum = time;
    }
    integral += (time - lastTime) * (last + value) / 2;
    integralOfSquare += (time - lastTime) * (last * last + value * value) / 2;
    lastTime = time;
    last = value;
  };
  const std::size_t end = countUpTo(to);
  for (std::size_t index = countUpTo(from); index < end; ++index) {
    const TrackPoint& point = points[index];
    add(point.time, componentOf(point.value, component));
  }
  add(to, *valueAt(to, component));
  result.mean = to > from ? integral / (to - from) : last;
  result.rms = to > from ? std::sqrt(integralOfSquare / (to - from)) : std::abs(last);
  return result;
}

}  // namespace pivotry
