#include <numbers>

#include "engine/io/csv.h"
#include "engine/record/decimation.h"
#include "support/checks.h"

namespace pivotry::test {
namespace {

using std::numbers::pi;

// (2 + 3 sin 2πt, cos 2πt, t)
Track waves(int count, double spacing) {
  Track track;
  for (int index = 0; index < count; ++index) {
    const double time = index * spacing;
    track.points.push({time, {2 + 3 * std::sin(2 * pi * time), std::cos(2 * pi * time), time}});
  }
  return track;
}

TEST(Series, ACopyStaysAsItWasWhileTheOriginalGrows) {
  Series<int> series;
  for (int value = 0; value < 1500; ++value) {
    series.push(value);
  }
  const Series<int> copy = series;
  series.replaceBack(-1);
  for (int value = 1500; value < 3000; ++value) {
    series.push(value);
  }
  ASSERT_EQ(copy.size(), 1500U);
  for (int index = 0; index < 1500; ++index) {
    ASSERT_EQ(copy[index], index);
  }
  EXPECT_EQ(series[1499], -1);
  EXPECT_EQ(copy.countLeading([](int value) { return value < 1024; }), 1024U);
  EXPECT_EQ(copy.sampled(1001, 10).back(), 1000);
}

TEST(Track, HasTheStatisticsOfASineOverWholePeriods) {
  const Statistics found = *waves(301, 0.01).statistics({0.5, 1.5}, 0);
  EXPECT_NEAR(found.minimum, -1, 1e-12);
  EXPECT_NEAR(found.timeOfMinimum, 0.75, 1e-12);
  EXPECT_NEAR(found.maximum, 5, 1e-12);
  EXPECT_NEAR(found.timeOfMaximum, 1.25, 1e-12);
  EXPECT_NEAR(found.mean, 2, 1e-12);
  EXPECT_NEAR(found.rms, std::sqrt(4 + 4.5), 1e-12);
}

TEST(Track, WeighsByTimeAndEndsExactlyAtTheEndsOfItsRange) {
  Track ramp;
  for (const double time : {0.0, 0.01, 0.02, 0.03, 1.0}) {
    ramp.points.push({time, {time, 0, 0}});
  }
  const Statistics found = *ramp.statistics({0.005, 0.6}, 0);
  EXPECT_DOUBLE_EQ(found.minimum, 0.005);
  EXPECT_DOUBLE_EQ(found.maximum, 0.6);
  EXPECT_DOUBLE_EQ(found.mean, 0.3025);
  EXPECT_DOUBLE_EQ(ramp.statistics({-1, 9}, 0)->mean, 0.5);
  EXPECT_FALSE(ramp.statistics({2, 3}, 0));
}

TEST(Decimation, OfAMillionPointsKeepsASpikeOfOne) {
  Track track;
  for (int index = 0; index < 1000000; ++index) {
    track.points.push({1e-3 * index, {index == 654321 ? 50 : std::sin(index), 0, 0}});
  }
  const Polyline line = decimateOverTime({&track, 0}, {0, 1000}, 800);
  EXPECT_LE(line.size(), 4U * 802);
  EXPECT_EQ(std::ranges::count(line, Eigen::Vector2d(1e-3 * 654321, 50)), 1);
  EXPECT_TRUE(
      std::ranges::is_sorted(line, {}, [](const Eigen::Vector2d& point) { return point.x(); }));

  // Zoomed in it has every point, and the two that lead out of the range.
  EXPECT_EQ(decimateOverTime({&track, 0}, {0.9995, 1.0105}, 800).size(), 13U);
}

TEST(Decimation, DrawsACycleThatRepeatsOnlyUntilItsPixelsAreInked) {
  const Track track = waves(1000000, 0.00123);
  const Signal x{&track, 0};
  const Signal y{&track, 1};
  const Eigen::AlignedBox2d bounds = boundsOfPath(x, y, {0, 2000});
  EXPECT_NEAR(bounds.sizes().x(), 6, 1e-6);
  std::size_t count = 0;
  double length = 0;
  for (const Polyline& line : decimatePath(x, y, {0, 2000}, bounds, {400, 400})) {
    count += line.size();
    for (std::size_t index = 1; index < line.size(); ++index) {
      length += (line[index] - line[index - 1]).cwiseQuotient(Eigen::Vector2d(3, 1)).norm();
    }
  }
  EXPECT_LT(count, 5000U);
  EXPECT_GT(length, 2 * pi);
  EXPECT_NEAR(*timeNearest(x, y, {0, 1}, {6, 0}, {3, 1}), 0.25, 0.001);
}

TEST(Decimation, ATableOfTracksLeavesEmptyWhatOneLacks) {
  const Track fine = waves(3, 0.5);
  const Track coarse = waves(2, 1);
  const ScratchFolder folder;
  saveCsv(tableOf(std::vector<Signal>{{&fine, 2}, {&coarse, 1}}, {"t", "a", "b"}),
          folder / "out.csv");
  EXPECT_EQ(textOf(folder / "out.csv"), "t,a,b\n0,0,1\n0.5,0.5,\n1,1,1\n");
}

}  // namespace
}  // namespace pivotry::test
