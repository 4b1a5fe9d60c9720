#include "engine/record/decimation.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>

namespace pivotry {
namespace {

constexpr double never = std::numeric_limits<double>::max();

Eigen::Vector2d pointOf(const Signal& signal, std::size_t index) {
  const TrackPoint& point = signal.track->points[index];
  return {point.time, componentOf(point.value, signal.component)};
}

// Calls visit(time, point). The two tracks mostly have the same times.
template <class Visit>
void forEachPoint(const Signal& x, const Signal& y, const TimeRange& range, const Visit& visit) {
  const Series<TrackPoint>& ofX = x.track->points;
  const std::size_t countOfX = ofX.size();
  const std::size_t end = y.track->countUpTo(range.to);
  std::size_t inX = x.track->countBefore(range.from);
  for (std::size_t index = y.track->countBefore(range.from); index < end; ++index) {
    const Eigen::Vector2d point = pointOf(y, index);
    const double time = point.x();
    if (const TrackPoint* next = inX < countOfX ? &ofX[inX] : nullptr; next && next->time == time) {
      visit(time, Eigen::Vector2d(componentOf(next->value, x.component), point.y()));
      ++inX;
    } else if (const std::optional<double> between = x.track->valueAt(time, x.component)) {
      visit(time, Eigen::Vector2d(*between, point.y()));
      inX = x.track->countUpTo(time);
    }
  }
}

class InkedPixels {
 public:
  explicit InkedPixels(const Eigen::Vector2i& size)
      : width_(std::max(size.x(), 1)),
        height_(std::max(size.y(), 1)),
        isInked_(static_cast<std::size_t>(width_) * height_) {}

  // Returns whether the middle or the end of the line is new. Outside, it counts as at the border.
  bool ink(const Eigen::Vector2i& from, const Eigen::Vector2i& to) {
    if (std::max(from.x(), to.x()) < 0 || std::min(from.x(), to.x()) >= width_ ||
        std::max(from.y(), to.y()) < 0 || std::min(from.y(), to.y()) >= height_) {
      return false;
    }
    const bool isEndNew = ink(to.x(), to.y());
    return ink((from.x() + to.x()) / 2, (from.y() + to.y()) / 2) || isEndNew;
  }

 private:
  bool ink(int x, int y) {
    const int index = std::clamp(y, 0, height_ - 1) * width_ + std::clamp(x, 0, width_ - 1);
    return std::exchange(isInked_[index], 1) == 0;
  }

  int width_;
  int height_;
  std::vector<std::uint8_t> isInked_;
};

}  // namespace

Polyline decimateOverTime(const Signal& signal, const TimeRange& range, int columns) {
  const Track& track = *signal.track;
  const std::size_t end = std::min(track.countUpTo(range.to) + 1, track.points.size());
  const double width = range.length() / std::max(columns, 1);
  Polyline line;
  std::size_t first = std::max<std::size_t>(track.countBefore(range.from), 1) - 1;
  while (first < end) {
    const double time = track.points[first].time;
    const double border = range.from + width * (std::floor((time - range.from) / width) + 1);
    const std::size_t last = std::clamp(track.countBefore(border), first + 1, end) - 1;
    std::array<std::size_t, 4> kept = {first, first, first, last};
    double lowest = never;
    double highest = -never;
    for (std::size_t index = first; index <= last; ++index) {
      const double value = componentOf(track.points[index].value, signal.component);
      if (value < lowest) {
        lowest = value;
        kept[1] = index;
      }
      if (value > highest) {
        highest = value;
        kept[2] = index;
      }
    }
    std::ranges::sort(kept);
    for (const std::size_t index : std::span(kept.begin(), std::unique(kept.begin(), kept.end()))) {
      line.push_back(pointOf(signal, index));
    }
    first = last + 1;
  }
  return line;
}

Eigen::AlignedBox2d boundsOfPath(const Signal& x, const Signal& y, const TimeRange& range) {
  Eigen::AlignedBox2d bounds;
  forEachPoint(x, y, range, [&](double, const Eigen::Vector2d& point) { bounds.extend(point); });
  return bounds;
}

std::vector<Polyline> decimatePath(const Signal& x, const Signal& y, const TimeRange& range,
                                   const Eigen::AlignedBox2d& shown,
                                   const Eigen::Vector2i& pixels) {
  const Eigen::Vector2d pixelsPerUnit = pixels.cast<double>().cwiseQuotient(shown.sizes());
  const auto pixelOf = [&](const Eigen::Vector2d& point) -> Eigen::Vector2i {
    constexpr double furthest = 1e9;
    const Eigen::Vector2d pixel = (point - shown.min()).cwiseProduct(pixelsPerUnit);
    return pixel.cwiseMax(-furthest).cwiseMin(furthest).cast<int>();
  };
  InkedPixels inked(pixels);
  std::vector<Polyline> lines;
  Eigen::Vector2d last;
  std::optional<Eigen::Vector2i> lastPixel;
  bool isPenDown = false;
  forEachPoint(x, y, range, [&](double, const Eigen::Vector2d& point) {
    const Eigen::Vector2i pixel = pixelOf(point);
    if (pixel == lastPixel) {
      return;
    }
    // A line that is being drawn goes on across one pixel that is inked, so a crossing leaves no
    // gap.
    const bool isNew = lastPixel && inked.ink(*lastPixel, pixel);
    if (isNew && !isPenDown) {
      lines.push_back({last});
    }
    if (isNew || isPenDown) {
      lines.back().push_back(point);
    }
    isPenDown = isNew;
    last = point;
    lastPixel = pixel;
  });
  return lines;
}

std::optional<double> timeNearest(const Signal& x, const Signal& y, const TimeRange& range,
                                  const Eigen::Vector2d& point, const Eigen::Vector2d& units) {
  std::optional<double> best;
  double least = never;
  forEachPoint(x, y, range, [&](double time, const Eigen::Vector2d& passed) {
    if (const double square = (passed - point).cwiseQuotient(units).squaredNorm(); square < least) {
      least = square;
      best = time;
    }
  });
  return best;
}

Table tableOf(std::span<const Signal> signals, std::vector<std::string> headings) {
  constexpr std::size_t valuesInAPart = 1U << 16U;
  const auto shared = std::make_shared<const std::vector<std::string>>(std::move(headings));
  std::vector<std::size_t> next(signals.size());
  const auto nextTime = [&](std::size_t column) {
    const Series<TrackPoint>& points = signals[column].track->points;
    return next[column] < points.size() ? points[next[column]].time : never;
  };
  Table table;
  std::vector<double> values;
  while (true) {
    double time = never;
    for (std::size_t column = 0; column < signals.size(); ++column) {
      time = std::min(time, nextTime(column));
    }
    if (!values.empty() && (time == never || values.size() >= valuesInAPart)) {
      table.push_back(std::make_shared<TablePart>(shared, std::exchange(values, {})));
    }
    if (time == never) {
      return table;
    }
    values.push_back(time);
    for (std::size_t column = 0; column < signals.size(); ++column) {
      values.push_back(nextTime(column) == time ? pointOf(signals[column], next[column]++).y()
                                                : std::numeric_limits<double>::quiet_NaN());
    }
  }
}

}  // namespace pivotry
