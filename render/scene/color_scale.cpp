#include "render/scene/color_scale.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <limits>
#include <span>

#include "engine/core/diagnostic.h"
#include "engine/record/recording.h"
#include "engine/system/strand.h"

namespace pivotry {
namespace {

using Quantity = ColorScale::Quantity;

constexpr std::array<Color, 5> risingColors = {{{0.17F, 0.29F, 0.76F, 1},
                                                {0.1F, 0.66F, 0.83F, 1},
                                                {0.38F, 0.8F, 0.36F, 1},
                                                {0.99F, 0.83F, 0.17F, 1},
                                                {0.88F, 0.15F, 0.12F, 1}}};
constexpr std::array<Color, 5> divergingColors = {{{0.12F, 0.28F, 0.76F, 1},
                                                   {0.33F, 0.61F, 0.94F, 1},
                                                   {0.76F, 0.76F, 0.74F, 1},
                                                   {0.96F, 0.53F, 0.3F, 1},
                                                   {0.8F, 0.1F, 0.13F, 1}}};

constexpr double colorRoundOffShare = 1e-7;

// With more knots than this, the values at those are enough.
constexpr std::size_t mostKnotsWithSamplesBetween = 1000;

// For each frame, of all the recorded instants together.
constexpr std::size_t mostRecordedSamples = 3000;

struct Extremes {
  double least = std::numeric_limits<double>::infinity();
  double greatest = -std::numeric_limits<double>::infinity();

  double size() const { return std::max({-least, greatest, 0.0}); }
};

Extremes extremesOf(const ColorScale& scale, const Snapshot& instant, bool samplesBetween) {
  Extremes found;
  for (const auto& strand : instant.system->strands) {
    if (!strand->isShown || !scale.appliesTo(*strand)) {
      continue;
    }
    const auto include = [&](double station) {
      const double value = scale.valueAt(*strand, station, instant.readout);
      found = {std::min(found.least, value), std::max(found.greatest, value)};
    };
    include(0);
    for (std::size_t next = 1; next < strand->knots.size(); ++next) {
      const double from = strand->knots[next - 1].station;
      const double to = strand->knots[next].station;
      include(to);
      if (samplesBetween) {
        include((from + to) / 2);
        include(std::nextafter(to, from));
      }
    }
  }
  return found.least <= found.greatest ? found : Extremes{0, 0};
}

// The stride is a power of two, so that the samples stay the same while the run grows.
double recordedSize(const ColorScale& scale, const Recording& run, std::size_t knotCount) {
  const std::size_t affordable = mostRecordedSamples / knotCount;
  double size = 0;
  if (affordable > 0) {
    const std::size_t stride = std::bit_ceil(run.instants.size() / affordable + 1);
    for (std::size_t index = 0; index < run.instants.size(); index += stride) {
      size = std::max(size, extremesOf(scale, *run.instants[index], false).size());
    }
  }
  return size;
}

double roundNumberAbove(double number) {
  constexpr double slack = 1 + 1e-6;
  const double decade = std::pow(10, std::floor(std::log10(number)));
  for (const double leading : {1.0, 1.5, 2.0, 3.0, 4.0, 5.0, 6.0, 8.0}) {
    if (number <= slack * leading * decade) {
      return leading * decade;
    }
  }
  return 10 * decade;
}

double roundOffOf(Quantity quantity, const System& system, double leastArea) {
  const double force = colorRoundOffShare * system.appearance.typicalForce;
  if (quantity == Quantity::Stress) {
    return force / leastArea;
  }
  const bool isMoment = quantity == Quantity::BendingMoment || quantity == Quantity::Torsion;
  return isMoment ? force * system.length : force;
}

}  // namespace

bool ColorScale::appliesTo(const Strand& strand) const {
  return quantity != Quantity::Stress || strand.hasStress;
}

double ColorScale::valueAt(const Strand& strand, double station, const Readout& now) const {
  SectionLoad load;
  try {
    load = strand.loadAt(station, now);
  } catch (const SolverError&) {  // A cable's own function has no value there.
    return std::numeric_limits<double>::quiet_NaN();
  }
  switch (quantity) {
    case Quantity::AxialForce: return load.force_S.x();
    case Quantity::ShearForce: return load.force_S.tail<2>().norm();
    case Quantity::BendingMoment: return load.moment_S.tail<2>().norm();
    case Quantity::Torsion: return load.moment_S.x();
    case Quantity::None:
    case Quantity::Stress: break;
  }
  return strand.section.stressUnder(load);
}

Color ColorScale::colorOf(double value) const {
  const std::span<const Color> colors = isSigned() ? divergingColors : risingColors;
  const double share = (value - start()) / (limit - start());
  const double place =
      (share > 0 ? std::min(share, 1.0) : 0) * static_cast<double>(colors.size() - 1);
  const std::size_t below = std::min(static_cast<std::size_t>(place), colors.size() - 2);
  const auto mixed = [&](float Color::*channel) {
    return std::lerp(colors[below].*channel, colors[below + 1].*channel,
                     static_cast<float>(place - static_cast<double>(below)));
  };
  return {mixed(&Color::red), mixed(&Color::green), mixed(&Color::blue), 1};
}

std::optional<ColorScale> colorScaleOf(const Snapshot& snapshot, const ViewSettings& view) {
  ColorScale scale{view.beams.colorBy};
  std::size_t knotCount = 0;
  double leastArea = std::numeric_limits<double>::infinity();
  for (const auto& strand : snapshot.system->strands) {
    if (strand->isShown && scale.appliesTo(*strand)) {
      knotCount += strand->knots.size();
      leastArea = std::min(leastArea, strand->section.area());
    }
  }
  if (scale.quantity == Quantity::None || !view.showBodies || knotCount == 0) {
    return std::nullopt;
  }
  const Extremes now = extremesOf(scale, snapshot, knotCount <= mostKnotsWithSamplesBetween);
  const double roundOff = std::max(roundOffOf(scale.quantity, *snapshot.system, leastArea),
                                   colorRoundOffShare * now.size());
  scale.least = std::abs(now.least) > roundOff ? now.least : 0;
  scale.greatest = std::abs(now.greatest) > roundOff ? now.greatest : 0;
  scale.limit = view.beams.colorLimit;
  if (scale.limit == automatic) {
    const double size = std::max(
        now.size(), snapshot.recording ? recordedSize(scale, *snapshot.recording, knotCount) : 0);
    const double withoutLoad = scale.quantity == Quantity::Stress ? 1e6 : 1;
    scale.limit = size > roundOff && std::isfinite(size) ? roundNumberAbove(size) : withoutLoad;
  }
  return scale;
}

}  // namespace pivotry
