#include "render/flat/force_key.h"

#include <algorithm>

#include <fmt/core.h>

namespace pivotry::flat {
namespace {

// In heights of text.
constexpr float longestSample = 4;
constexpr float rowHeight = 1.2F;
constexpr float padding = 0.6F;

constexpr std::array<const char*, arrowKindCount> kindNames = {
    "Load", "Joint reaction", "Spring", "Motor", "Inertia", "Velocity"};

const LabelUnit& unitOf(ArrowQuantity quantity, const LabelUnits& units) {
  return quantity == ArrowQuantity::Force
             ? units.force
             : (quantity == ArrowQuantity::Torque ? units.torque : units.velocity);
}

struct Row {
  std::string text;
  ArrowLook look;
  float length = 0;
};

std::vector<Row> rowsOf(const Pen& pen, const ForcePicture& picture, const View& view) {
  std::vector<Row> rows;
  for (int index = 0; index < arrowKindCount; ++index) {
    const auto kind = static_cast<ArrowKind>(index);
    if (std::ranges::count(picture.arrows, kind, &ForceArrow::kind) > 0) {
      rows.push_back(
          {kindNames.at(index), lookOf(kind, ArrowQuantity::Force, pen, view), 2 * pen.em()});
    }
  }
  for (const ArrowQuantity quantity :
       {ArrowQuantity::Force, ArrowQuantity::Torque, ArrowQuantity::Velocity}) {
    if (std::ranges::count(picture.arrows, quantity, &ForceArrow::quantity) > 0) {
      const LabelUnit& unit = unitOf(quantity, view.units);
      const double pixelsPerUnit = unit.inSi * picture.scaleOf(quantity) / view.pixelSize();
      const double value = roundNumberBelow(longestSample * pen.em() / pixelsPerUnit);
      rows.push_back({fmt::format("{:g} {}", value, unit.name),
                      {pen.textInk(), quantity == ArrowQuantity::Torque ? 2 : 1},
                      static_cast<float>(value * pixelsPerUnit)});
    }
  }
  if (std::ranges::any_of(picture.arrows, &ForceArrow::isIndeterminate)) {
    rows.push_back({"* Indeterminate"});
  }
  return rows;
}

}  // namespace

ArrowLook lookOf(ArrowKind kind, ArrowQuantity quantity, const Pen& pen, const View& view) {
  const Color color = colorOf(kind, view.settings.loads.color);
  return {kind == ArrowKind::Load ? color : pen.legible(color),
          quantity == ArrowQuantity::Torque ? 2 : 1, kind == ArrowKind::Inertia};
}

std::string describe(double value, ArrowQuantity quantity, const LabelUnits& units) {
  const LabelUnit& unit = unitOf(quantity, units);
  const double number = value / unit.inSi;
  return number >= 99.95 && number < 1e6 ? fmt::format("{:.0f} {}", number, unit.name)
                                         : fmt::format("{:#.3g} {}", number, unit.name);
}

Box drawKey(Pen& pen, const glm::vec2& corner, const ForcePicture& picture, const View& view) {
  const float em = pen.em();
  const std::vector<Row> rows = rowsOf(pen, picture, view);
  float sampleWidth = 0;
  float textWidth = 0;
  for (const Row& row : rows) {
    sampleWidth = std::max(sampleWidth, row.length);
    textWidth = std::max(textWidth, pen.sizeOf(row.text).x);
  }
  const Box box{corner,
                {sampleWidth + textWidth + 3 * padding * em,
                 (rowHeight * static_cast<float>(rows.size() - 1) + 1 + 2 * padding) * em}};
  pen.card(box, 0.55F * em);
  glm::vec2 place = corner + padding * em;
  for (const Row& row : rows) {
    if (row.length > 0) {
      const glm::vec2 tail = place + glm::vec2(0, em / 2);
      pen.arrow({tail, tail + glm::vec2(row.length, 0)}, row.look);
    }
    pen.write(place + glm::vec2(sampleWidth + padding * em, 0), row.text, pen.textInk());
    place.y += rowHeight * em;
  }
  return box;
}

}  // namespace pivotry::flat
