#pragma once

#include <bitset>
#include <optional>
#include <string>

#include "engine/record/series.h"
#include "engine/system/output.h"

namespace pivotry {

/// Names an output in a way that outlasts edits.
struct OutputKey {
  ItemId item;  ///< None for an output of the whole model.
  std::string name;

  bool operator==(const OutputKey&) const = default;
};

/// None if the system lacks it.
std::optional<Output> findOutput(const System& system, const OutputKey& key);

/// In place of a component: the length of the vector.
constexpr int magnitude = 3;

inline double componentOf(const Vec3& value, int component) {
  return component == magnitude ? value.norm() : value[component];
}

struct TimeRange {
  double from = 0;
  double to = 0;

  double length() const { return to - from; }
  bool operator==(const TimeRange&) const = default;
};

struct TrackPoint {
  double time = 0;
  Vec3 value;
};

/// Of one component of a track, which is taken to be straight between its points.
struct Statistics {
  double minimum = 0;
  double timeOfMinimum = 0;
  double maximum = 0;
  double timeOfMaximum = 0;
  double mean = 0;
  double rms = 0;
};

/// One output over a run. Times never fall, and one occurs twice where an edit was made.
struct Track {
  OutputKey key;
  Series<TrackPoint> points;
  std::bitset<3> isIndeterminate;  ///< At some time.

  /// How many points lie before this time, and how many not after it.
  std::size_t countBefore(double time) const;
  std::size_t countUpTo(double time) const;

  /// None outside its points.
  std::optional<double> valueAt(double time, int component) const;

  /// Over the part of the range that it covers, if any.
  std::optional<Statistics> statistics(const TimeRange& range, int component) const;
};

}  // namespace pivotry
