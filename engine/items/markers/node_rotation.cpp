#include <map>

#include <fmt/core.h>

#include "engine/items/flexible/rider.h"
#include "engine/system/rotation_measure.h"
#include "engine/system/system_builder.h"

namespace pivotry::items {
namespace {

using Kind = RotationMeasure::Kind;
using Direction = RotationMeasure::Direction;

RotationMeasure readMeasure(const ResolvedItem& item, int node) {
  static const std::map<std::string, std::pair<Kind, Direction>> measures = {
      {"angle", {Kind::Angle, Direction::Gradient}},
      {"quaternion", {Kind::Quaternion, Direction::Gradient}},
      {"rotationVector", {Kind::RotationVector, Direction::Gradient}},
      {"angleOnWorldAxis", {Kind::Angle, Direction::WorldAxis}},
      {"rotationVectorOnOwnAxis", {Kind::RotationVector, Direction::OwnAxis}}};
  const auto [kind, direction] = measures.at(item.choice("measure"));
  if (item.integer("component") == 3 && kind != Kind::Quaternion) {
    item.fail(fmt::format("component is 3, but the measure {} has only 0, 1 and 2.",
                          item.choice("measure")));
  }
  return {.kind = kind,
          .direction = direction,
          .component = item.integer("component"),
          .sign = item.flag("negated") ? -1.0 : 1.0,
          .node = node,
          .item = item.name()};
}

// A counted angle is the last of three. The first is the last of the inverse rotation, once x and z
// have changed places.
int countTurns(const ResolvedItem& item, SystemBuilder& builder, const RotationMeasure& measure) {
  if (measure.component == 2) {
    return builder.countAngle(item.id(), {}, {.node = measure.node}, item.number("near"));
  }
  Mat3 swapped;
  swapped << Vec3::UnitZ(), Vec3::UnitY(), -Vec3::UnitX();
  return builder.countAngle(item.id(), {.node = measure.node, .R_NM = swapped}, {.R_NM = swapped},
                            item.number("near"));
}

void compileNodeRotation(const ResolvedItem& item, SystemBuilder& builder) {
  Site site = builder.site(item.reference("node"));
  if (site.anchor.node != groundNode && builder.node(site.anchor.node).item != site.carrier) {
    item.fail("its node is frozen into a beam, and so has no rotation of its own.");
  }
  site = withTurningFrame(std::move(site), item, builder);
  RotationMeasure measure = readMeasure(item, site.anchor.node);
  const Mat3 R_WN = builder.startPose(site.anchor).rotation;
  if (measure.isSingularAt(R_WN)) {
    item.fail(
        "its node starts at nearly a right angle about y, where its angles have no meaning. Choose "
        "another measure, or turn the node.");
  }
  measure.startsInverted = Quat(R_WN).w() < 0;
  if (item.choice("measure") == "angle" && measure.component != 1) {
    measure.angle = countTurns(item, builder, measure);
  }
  site.coordinateZero = item.number("origin");
  site.rotation = std::make_shared<RotationMeasure>(std::move(measure));
  builder.addMarker(item, std::move(site));
}

}  // namespace

ItemType markerNodeRotation() {
  using P = Parameter;
  return {
      .name = "MarkerNodeRotation",
      .label = "Rotation marker",
      .category = Category::Marker,
      .help = "One of the numbers that describe how a node is turned, as a coordinate.",
      .gives = {Feature::Coordinate},
      .parameters =
          {P::reference("node", {Category::Node}, {Feature::Orientation},
                        "The node that it lies on."),
           P::choice("measure",
                     {"angle", "quaternion", "rotationVector", "angleOnWorldAxis",
                      "rotationVectorOnOwnAxis"},
                     "The angles are those of R = Rx Ry Rz. With the last two, the rate is the "
                     "angular velocity about that axis, and torques act about it."),
           P::integer("component", 0, "0, 1 or 2. A quaternion has 0 to 3, with the scalar first.")
               .between(0, 3),
           P::flag("negated", false, "It gives minus the number."),
           P::number("origin", "", 0, "Subtracted last, so that it counts from here."),
           P::number("near", "rad", 0,
                     "The first and the last angle count whole turns, and start within half a turn "
                     "of this.")
               .onlyIf("measure", "angle")},
      .compile = compileNodeRotation};
}

}  // namespace pivotry::items
