// What it costs to lay out and paint a curve of a million points, against one of a thousand.

#include <QImage>
#include <QPainter>
#include <chrono>
#include <cmath>

#include <benchmark/benchmark.h>

#include "ui/document.h"
#include "ui/plots/figure_painter.h"

namespace pivotry::test {
namespace {

enum class Shape { OverTime, Cycle, Tangle };

Recording recordingOf(const OutputKey& key, int count, Shape shape) {
  constexpr double spacing = 0.01;
  Recording recording;
  Track& track = recording.tracks.emplace_back(Track{key});
  const double ratio = shape == Shape::Cycle ? 2 : std::sqrt(2);
  for (int index = 0; index < count; ++index) {
    const double time = index * spacing;
    track.points.push({time, {std::sin(5 * time), std::sin(5 * ratio * time), 0}});
  }
  for (const double time : {0.0, count * spacing}) {
    recording.instants.push(std::make_shared<Snapshot>(Snapshot{time}));
  }
  return recording;
}

void redrawAPlot(benchmark::State& state, Shape shape) {
  const OutputKey key{{}, "Momentum"};
  Document document;
  Plots plots(document, nullptr);
  plots.add(key, 1);
  if (shape != Shape::OverTime) {
    plots.add(key, 0);
    plots.makeAbscissa(1, 0);
  }
  QImage image(1000, 300, QImage::Format_RGB32);
  const auto secondsFor = [&](const Recording& recording) {
    const auto start = std::chrono::steady_clock::now();
    image.fill(Qt::white);
    QPainter painter(&image);
    paintFigure(painter, layOut(plots, recording, image.size()));
    benchmark::DoNotOptimize(recording.tracks[0].statistics(recording.span(), 1));
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
  };
  const Recording million = recordingOf(key, 1000000, shape);
  const Recording thousand = recordingOf(key, 1000, shape);
  secondsFor(thousand);  // The font is loaded on first use.
  double ofMillion = 0;
  double ofThousand = 0;
  for ([[maybe_unused]] auto iteration : state) {
    const double seconds = secondsFor(million);
    state.SetIterationTime(seconds);
    ofMillion += seconds;
    ofThousand += secondsFor(thousand);
  }
  state.counters["times_a_thousand"] = ofMillion / ofThousand;
}

BENCHMARK_CAPTURE(redrawAPlot, overTime, Shape::OverTime)
    ->Iterations(20)
    ->UseManualTime()
    ->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(redrawAPlot, cycle, Shape::Cycle)
    ->Iterations(20)
    ->UseManualTime()
    ->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(redrawAPlot, tangle, Shape::Tangle)
    ->Iterations(20)
    ->UseManualTime()
    ->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace pivotry::test
