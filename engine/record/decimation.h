#pragma once

#include <span>
#include <string>
#include <vector>

#include "engine/record/table.h"
#include "engine/record/track.h"

// Tracks as a plot needs them: with no more points than its pixels can show, and no peak lost.

namespace pivotry {

/// One component of a track, which must outlive it.
struct Signal {
  const Track* track = nullptr;
  int component = 0;
};

using Polyline = std::vector<Eigen::Vector2d>;

/// Times and values, with one point more at each end of the range. Each of so many columns keeps
/// its first, lowest, highest and last point, which draws the same pixels as all would.
Polyline decimateOverTime(const Signal& signal, const TimeRange& range, int columns);

/// Of y against x, at the times of y in the range.
Eigen::AlignedBox2d boundsOfPath(const Signal& x, const Signal& y, const TimeRange& range);

/// That path, less the stretches that only run over pixels which it has passed already.
std::vector<Polyline> decimatePath(const Signal& x, const Signal& y, const TimeRange& range,
                                   const Eigen::AlignedBox2d& shown, const Eigen::Vector2i& pixels);

/// When the path comes nearest to a point. Distances along the axes count in `units`.
std::optional<double> timeNearest(const Signal& x, const Signal& y, const TimeRange& range,
                                  const Eigen::Vector2d& point, const Eigen::Vector2d& units);

/// Every point, in one row for each time. The first heading is that of the time.
Table tableOf(std::span<const Signal> signals, std::vector<std::string> headings);

}  // namespace pivotry
