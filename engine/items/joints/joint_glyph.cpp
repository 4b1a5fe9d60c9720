#include "engine/items/joints/joint_glyph.h"

#include <algorithm>
#include <numbers>

namespace pivotry::items {
namespace {

constexpr Color stopColor{0.86F, 0.2F, 0.18F, 1};
constexpr Color arcColor{0.93F, 0.55F, 0.5F, 1};
constexpr double fullTurn = 2 * std::numbers::pi;

Anchor turned(const Anchor& anchor, double angle) {
  return anchor * Pose{Vec3::Zero(), rotationFromAngles({0, 0, angle})};
}

}  // namespace

JointGlyph::JointGlyph(const ResolvedItem& item, SystemBuilder& builder, const MarkerPair& markers)
    : Glyph(item, builder), markers_(markers) {
  addFrames(markers);
}

JointGlyph::JointGlyph(const Articulation& joint)
    : JointGlyph(joint.item, joint.builder, joint.markers) {
  if (joint.drive() && joint.drive()->hasLimits()) {
    limited_ = &*joint.drive();
  }
  if (joint.joint().freedoms[0].isTurn) {
    travelPerUnit_ = joint.joint().pitch;
    stopKind_ = Solid::Kind::Cylinder;
  }
}

void JointGlyph::addAxis(double length) const {
  addSolid(Solid::Kind::Box, shifted(markers_.first, {0, 0, length / 2}), {0.07, 0.07, length},
           steel);
}

void JointGlyph::addDial(double height) const {
  const double reach = limited_ != nullptr ? 1.25 : 0.8;
  addSolid(Solid::Kind::Box, shifted(markers_.second, {reach / 2, 0, height}), {reach, 0.16, 0.12},
           steel);
  addSolid(Solid::Kind::Box, shifted(markers_.first, {0.5, 0, height - 0.22}), {0.6, 0.16, 0.22},
           0.0F);
  if (limited_ != nullptr) {
    addArc(shifted(markers_.first, {0, 0, height}), 1.1);
  }
}

void JointGlyph::addArc(const Anchor& centre, double radius) const {
  const double span = std::min(limited_->upper - limited_->lower, fullTurn);
  const int count = static_cast<int>(std::ceil(span / (fullTurn / 32)));
  for (int piece = 0; piece < count; ++piece) {
    const Anchor middle = turned(centre, limited_->lower + (piece + 0.5) * span / count);
    addSolid(Solid::Kind::Box, shifted(middle, {radius, 0, -0.09}),
             {0.16, 1.08 * radius * span / count, 0.06}, arcColor);
  }
  for (const auto& [limit, outward] : {std::pair(limited_->lower, -1), {limited_->upper, 1}}) {
    addSolid(Solid::Kind::Box, shifted(turned(centre, limit), {radius, outward * 0.13, 0}),
             {0.42, 0.15, 0.26}, stopColor);
  }
}

void JointGlyph::addCarriage(const Mat3& R_AR) const {
  const Rail rail = addStops(1.6, R_AR);
  addSolid(Solid::Kind::Box, rail.middle, {0.34, 0.34, rail.length}, steel);
  addSolid(Solid::Kind::Box, markers_.second * Pose{Vec3::Zero(), R_AR}, {0.8, 0.8, 1.6});
  addSpan(Span::Kind::Rod, markers_, 0.1);
}

JointGlyph::Rail JointGlyph::addStops(double carriageLength, const Mat3& R_AR) const {
  const Anchor origin = markers_.first * Pose{Vec3::Zero(), R_AR};
  if (limited_ == nullptr) {
    return {origin, 2.5 * carriageLength};
  }
  // A limit that stands for none must not swamp the picture.
  constexpr double furthest = 200;
  const auto placeOf = [&](double limit) {
    return std::clamp(travelPerUnit_ * limit / size(), -furthest, furthest);
  };
  const double middle = (placeOf(limited_->lower) + placeOf(limited_->upper)) / 2;
  const double length =
      std::abs(placeOf(limited_->upper) - placeOf(limited_->lower)) + carriageLength;
  for (const double side : {-1, 1}) {
    addSolid(stopKind_, shifted(origin, {0, 0, middle + side * (length / 2 + 0.1)}), {1, 1, 0.2},
             stopColor);
  }
  return {shifted(origin, {0, 0, middle}), length};
}

}  // namespace pivotry::items
