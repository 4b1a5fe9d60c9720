#include "engine/items/couplers/coupler_glyph.h"

#include <algorithm>

#include <fmt/core.h>

#include "engine/items/couplers/wheel_glyph.h"

namespace pivotry::items {
namespace {

// In units of the glyph's size. A post is long enough to clear its joint's own glyph.
constexpr double postLength = 1.6;
constexpr double knobWidth = 0.55;
constexpr double beadRadius = 0.15;

// To the side of the model that is usually seen: along the first axis of a turn, unless all the
// joints lie on that axis.
Vec3 liftFor(const std::vector<JointLine>& lines, double size) {
  const auto turn = std::ranges::find_if(lines, &JointLine::isTurn);
  const JointLine& leading = turn != lines.end() ? *turn : lines[0];
  const bool areInLine = std::ranges::all_of(
      lines, [&](const JointLine& line) { return leading.offsetTo(line.point_W).norm() < size; });
  const Vec3 seen_W(0.2, -0.4, 1);
  if (leading.isTurn && !areInLine) {
    return std::copysign(1.0, leading.axis_W.dot(seen_W)) * leading.axis_W;
  }
  const Vec3 up_W = std::abs(leading.axis_W.z()) < 0.9 ? Vec3::UnitZ() : Vec3::UnitY();
  return leading.offsetTo(leading.point_W + up_W).normalized();
}

// Each joint has a post with a knob: a ball for a turn, and a cube for a travel. Beads run from
// the last knob to the others.
void drawBeads(const Glyph& glyph, const std::vector<JointLine>& lines) {
  const double size = glyph.size();
  const Vec3 lift_W = liftFor(lines, size);
  std::vector<Anchor> knobs;
  std::vector<Vec3> places_W;
  for (const JointLine& line : lines) {
    Vec3 place_W = line.point_W + postLength * size * lift_W;
    const auto isInTheWay = [&](const Vec3& other_W) { return (other_W - place_W).norm() < size; };
    // A knob blocks two places at most. Far from the origin, round-off could swallow every step.
    for (std::size_t step = 0;
         step < 2 * places_W.size() && std::ranges::any_of(places_W, isInTheWay); ++step) {
      place_W += postLength * size * lift_W.unitOrthogonal();
    }
    // A post stands still while its wheel turns, and rides on a carriage.
    const Anchor& foot = line.isTurn ? line.onCarrier : line.onWheel;
    const Anchor knob = foot * Pose{(line.isTurn ? line.X_WC : line.X_WW).inverse() * place_W};
    glyph.addSpan(Span::Kind::Rod, foot, knob, 0.07);
    glyph.addSolid(line.isTurn ? Solid::Kind::Sphere : Solid::Kind::Box, knob,
                   Vec3::Constant(knobWidth), -0.25F);
    knobs.push_back(knob);
    places_W.push_back(place_W);
  }
  for (std::size_t index = 0; index + 1 < knobs.size(); ++index) {
    glyph.addSpan(Span::Kind::Beads, knobs[index], knobs.back(), beadRadius);
  }
}

// q2 for each unit of q1, or 0 if that is not a constant.
double fixedRatio(const ResolvedItem& item, const Coupler& coupler) {
  if (item.choice("form") != "linear" || coupler.size() != 2) {
    return 0;
  }
  const std::vector<double>& scales = item.list("scales");
  if (scales.empty() || scales.back() == 0) {
    return 0;
  }
  return -(scales.size() == 1 ? 1 : scales[0]) / scales.back();
}

// Returns what the wheels lack, if they are not drawn.
std::string drawWheels(const ResolvedItem& item, const Glyph& glyph,
                       const std::vector<JointLine>& lines, double ratio) {
  if (ratio == 0) {
    return "two joints with a fixed ratio";
  }
  if (!haveOneCarrier(lines)) {
    return "two joints on one body";
  }
  const auto draw = item.choice("look") == "gears" ? drawGears : drawBelt;
  return draw(glyph, lines[0], lines[1], ratio);
}

}  // namespace

ParameterTable couplerGlyphParameters() {
  const Parameter look =
      Parameter::choice("look", {"beads", "gears", "belt"},
                        "How it is drawn: as beads between its joints, or as the pitch circles or "
                        "the pulleys that give its ratio.")
          .onlyIf("form", "linear")
          .affects(EditScope::Looks);
  return ParameterTable{look} + glyphParameters({0.05, 0.66, 0.6, 1});
}

void drawCoupler(const ResolvedItem& item, SystemBuilder& builder, const Coupler& coupler) {
  if (coupler.size() < 2) {
    return;
  }
  const Glyph glyph(item, builder);
  const std::vector<JointLine> lines = linesOf(builder.system(), coupler.freedoms);
  if (item.choice("form") == "linear" && item.choice("look") != "beads") {
    const std::string lack = drawWheels(item, glyph, lines, fixedRatio(item, coupler));
    if (lack.empty()) {
      return;
    }
    builder.warn(
        item,
        fmt::format("the look '{}' needs {}, so it is drawn as beads. Mend that, or choose the "
                    "look 'beads'.",
                    item.choice("look"), lack));
  }
  drawBeads(glyph, lines);
}

}  // namespace pivotry::items
