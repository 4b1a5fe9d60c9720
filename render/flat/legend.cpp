#include "render/flat/legend.h"

#include <algorithm>
#include <cmath>

#include <fmt/core.h>

namespace pivotry::flat {
namespace {

using Quantity = ColorScale::Quantity;

// In heights of text.
constexpr float legendPadding = 0.6F;
constexpr float legendRowHeight = 1.2F;
constexpr float barWidth = 1;
constexpr float lowestBar = 5;
constexpr float highestBar = 10;
constexpr float closestTicks = 1.1F;
constexpr float tickLength = 0.3F;

constexpr int bandCount = 64;

const char* nameOf(Quantity quantity) {
  switch (quantity) {
    case Quantity::AxialForce: return "Axial force";
    case Quantity::ShearForce: return "Shear force";
    case Quantity::BendingMoment: return "Bending moment";
    case Quantity::Torsion: return "Torsion";
    case Quantity::None:
    case Quantity::Stress: break;
  }
  return "Von Mises stress";
}

const LabelUnit& unitOf(Quantity quantity, const LabelUnits& units) {
  if (quantity == Quantity::Stress) {
    return units.stress;
  }
  const bool isForce = quantity == Quantity::AxialForce || quantity == Quantity::ShearForce;
  return isForce ? units.force : units.torque;
}

// To three digits, or to whole units.
std::string describe(double number) {
  const bool isWhole = std::abs(number) >= 99.95 && std::abs(number) < 1e6;
  const std::string digits =
      isWhole ? fmt::format("{:.0f}", std::abs(number)) : fmt::format("{:.3g}", std::abs(number));
  return number < 0 ? "−" + digits : digits;
}

struct Tick {
  float share = 0;  // From the bottom.
  std::string text;
};

// They are round numbers in the unit, whatever the limit is.
std::vector<Tick> ticksOf(const ColorScale& scale, const LabelUnit& unit, float barHeight) {
  constexpr double slack = 1 + 1e-9;
  const double limit = scale.limit / unit.inSi;
  const double start = scale.start() / unit.inSi;
  double step = roundNumberBelow(slack * limit / (scale.isSigned() ? 1.6 : 3));
  if (barHeight * step < closestTicks * (limit - start)) {
    step = roundNumberBelow(2.6 * step);
  }
  const int last = static_cast<int>(slack * limit / step);
  std::vector<Tick> ticks;
  for (int index = scale.isSigned() ? -last : 0; index <= last; ++index) {
    ticks.push_back(
        {static_cast<float>((index * step - start) / (limit - start)), describe(index * step)});
  }
  if (scale.quantity == Quantity::AxialForce) {
    ticks.front().text += "  compression";
    ticks.back().text += "  tension";
  }
  return ticks;
}

// Each band reaches to the top, under the later ones, so that no seam shows between two.
void drawBar(Pen& pen, const Box& bar, const ColorScale& scale, const std::vector<Tick>& ticks) {
  for (int band = 0; band < bandCount; ++band) {
    const float share = static_cast<float>(band) / bandCount;
    pen.fill({bar.corner, {bar.size.x, (1 - share) * bar.size.y}},
             scale.colorOf(std::lerp(scale.start(), scale.limit, band / (bandCount - 1.0))));
  }
  for (const Tick& tick : ticks) {
    const glm::vec2 place = bar.end() - glm::vec2(0, tick.share * bar.size.y);
    pen.leader(place, place + glm::vec2(tickLength * pen.em(), 0), pen.textInk());
    pen.write(place + pen.em() * glm::vec2(2 * tickLength, -0.5F), tick.text, pen.textInk());
  }
}

}  // namespace

Box drawLegend(Pen& pen, const glm::vec2& topRight, const StrandKey& key, const View& view) {
  const float em = pen.em();
  const float barHeight =
      std::clamp(static_cast<float>(view.height) / em / 4, lowestBar, highestBar);
  const ColorScale* scale = view.settings.beams.showLegend && key.scale ? &*key.scale : nullptr;
  std::vector<std::string> rows;  // The bar comes after the first.
  std::vector<Tick> ticks;
  if (scale != nullptr) {
    const LabelUnit& unit = unitOf(scale->quantity, view.units);
    ticks = ticksOf(*scale, unit, barHeight);
    rows = {fmt::format("{} ({})", nameOf(scale->quantity), unit.name),
            "max " + describe(scale->greatest / unit.inSi)};
    if (scale->isSigned()) {
      rows.push_back("min " + describe(scale->least / unit.inSi));
    }
  }
  rows.insert(rows.end(), key.notes.begin(), key.notes.end());
  if (rows.empty()) {
    return {};
  }

  float width = 0;
  for (const std::string& row : rows) {
    width = std::max(width, pen.sizeOf(row).x);
  }
  for (const Tick& tick : ticks) {
    width = std::max(width, (barWidth + 2 * tickLength) * em + pen.sizeOf(tick.text).x);
  }
  const float roomOfBar = scale != nullptr ? barHeight + legendRowHeight + 2 * tickLength : 0;
  const glm::vec2 size(
      std::round(width + 2 * legendPadding * em),
      (legendRowHeight * static_cast<float>(rows.size() - 1) + 1 + roomOfBar + 2 * legendPadding) *
          em);
  const Box box{topRight - glm::vec2(size.x, 0), size};
  pen.card(box, 0.55F * em);
  glm::vec2 place = box.corner + legendPadding * em;
  for (const std::string& row : rows) {
    pen.write(place, row, pen.textInk());
    place.y += legendRowHeight * em;
    if (scale != nullptr && &row == &rows.front()) {
      const glm::vec2 corner = place + glm::vec2(0, (0.5F + tickLength) * em);
      drawBar(pen, {glm::round(corner), em * glm::vec2(barWidth, barHeight)}, *scale, ticks);
      place.y += roomOfBar * em;
    }
  }
  return box;
}

}  // namespace pivotry::flat
