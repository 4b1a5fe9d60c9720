#include <fmt/core.h>

#include "engine/core/text.h"
#include "engine/items/flexible/rider.h"
#include "engine/items/markers/marker.h"
#include "engine/system/slope.h"

namespace pivotry::items {
namespace {

constexpr Color markerColor{0.2F, 0.22F, 0.27F, 1};

Parameter onBody(Feature need) {
  return Parameter::reference("body", {Category::Body}, {need}, "The body that it lies on.");
}

Parameter onNode(Feature need) {
  return Parameter::reference("node", {Category::Node}, {need}, "The node that it lies on.");
}

Parameter localPosition() {
  return Parameter::vector("localPosition", "m", {0, 0, 0},
                           "Where it lies in the body's frame. On a beam, x is the length along "
                           "it, and y and z lie in the section.")
      .labelled("Position");
}

void drawDot(const ResolvedItem& item, SystemBuilder& builder, const Anchor& anchor) {
  if (item.flag("show")) {
    builder.appearance().solids.push_back({Solid::Kind::Sphere, anchor,
                                           Vec3::Constant(0.6 * builder.view().markerSize),
                                           markerColor, Layer::Markers, item.id()});
  }
}

// A post on a plate. It stands behind a level axis, out of the way of what turns about that.
void drawSupport(SystemBuilder& builder, ItemId ground, const Pose& X_WM) {
  const BodyDescription& body = builder.body(ground);
  const double size = builder.view().connectorSize;
  const Vec3 up = Vec3::Unit(builder.view().upAxis);
  const Vec3 axis = X_WM.rotation.col(2);
  const bool isLevel = std::abs(axis.dot(up)) < 0.5;
  const Vec3 front = isLevel ? (axis - axis.dot(up) * up).normalized() : Vec3::UnitX().cross(up);
  Pose X_WS{X_WM.position - (isLevel ? 0.55 * size : 0) * front};
  X_WS.rotation << up.cross(front), up, front;
  const auto addBox = [&](double drop, const Vec3& extent) {
    const Anchor anchor{groundNode, X_WS * Pose{{0, -drop * size, 0}}};
    builder.appearance().solids.push_back(
        {Solid::Kind::Box, anchor, size * extent, body.color, Layer::Bodies, ground});
  };
  if (body.isShown) {
    addBox(0.35, {0.7, 1.3, 0.3});
    addBox(1.1, {1.9, 0.25, 0.9});
  }
}

Anchor addPoint(const ResolvedItem& item, SystemBuilder& builder, ItemId carrier,
                const Pose& X_BM) {
  Site site = builder.siteOn(carrier, X_BM, item);
  const bool isFrame = builder.model().at(item.id()).type->has(Feature::Orientation);
  builder.addMarker(item, isFrame ? withTurningFrame(site, item, builder) : site);
  Anchor anchor = builder.site(item.id()).anchor;
  drawDot(item, builder, anchor);
  const Record& ofCarrier = builder.model().at(carrier).values;
  if (anchor.node == groundNode && ofCarrier.find("showSupports") &&
      ofCarrier.at("showSupports").as<bool>()) {
    drawSupport(builder, carrier, anchor.X_NA);
  }
  return anchor;
}

void compileBodyPosition(const ResolvedItem& item, SystemBuilder& builder) {
  addPoint(item, builder, item.reference("body"), {item.vector("localPosition")});
}

void compileBodyRigid(const ResolvedItem& item, SystemBuilder& builder) {
  addFrameMarker(item, builder, item.reference("body"),
                 item.pose("localPosition", "localRotation"));
}

void compileBodyMass(const ResolvedItem& item, SystemBuilder& builder) {
  Site site = builder.site(item.reference("body"));
  site.anchor = site.masses.front().place;
  if (site.strand == noStrand) {
    drawDot(item, builder, site.anchor);
  }
  builder.addMarker(item, std::move(site));
}

void compileNodePosition(const ResolvedItem& item, SystemBuilder& builder) {
  addPoint(item, builder, item.reference("node"), {});
}

void compileNodeRigid(const ResolvedItem& item, SystemBuilder& builder) {
  addFrameMarker(item, builder, item.reference("node"),
                 {Vec3::Zero(), rotationFromAngles(item.vector("localRotation"))});
}

void compileNodeCoordinate(const ResolvedItem& item, SystemBuilder& builder) {
  Site site = builder.site(item.reference("node"));
  site.coordinate = item.integer("coordinate");
  site.coordinateZero = item.number("origin");
  const bool isSlopeNode = hasSlope(builder.system(), site.anchor.node);
  const int count =
      site.anchor.node == groundNode ? 3 : builder.node(site.anchor.node).coordinateCount;
  if (isSlopeNode && site.coordinate >= count) {
    site.anchor.node += 1;
    site.coordinate -= count;
  } else if (site.coordinate >= count) {
    constexpr std::array known = {"coordinate 0", "coordinates 0 and 1", "coordinates 0 to 2"};
    item.fail(fmt::format("coordinate is {}, but the node {} has only the {}.", site.coordinate,
                          quote(builder.model().at(site.carrier).name), known.at(count - 1)));
  }
  builder.addMarker(item, std::move(site));
}

}  // namespace

Parameter markerRotationParameter() {
  return Parameter::vector("localRotation", "rad", {0, 0, 0},
                           "How its axes are turned: R = Rx Ry Rz. A joint's axis is its z.")
      .labelled("Rotation");
}

void addFrameMarker(const ResolvedItem& item, SystemBuilder& builder, ItemId carrier,
                    const Pose& X_CM) {
  const Anchor anchor = addPoint(item, builder, carrier, X_CM);
  if (item.flag("show")) {
    builder.appearance().triads.push_back({anchor, item.id()});
  }
}

ItemType markerBodyPosition() {
  return {.name = "MarkerBodyPosition",
          .label = "Point marker",
          .category = Category::Marker,
          .help = "A point of a body.",
          .gives = {Feature::Position},
          .parameters = {onBody(Feature::Position), localPosition(), showParameter()},
          .compile = compileBodyPosition};
}

ItemType markerBodyRigid() {
  return {.name = "MarkerBodyRigid",
          .label = "Frame marker",
          .category = Category::Marker,
          .help = "A frame fixed to a body.",
          .gives = {Feature::Position, Feature::Orientation},
          .parameters = {onBody(Feature::Orientation), localPosition(), markerRotationParameter(),
                         showParameter()},
          .compile = compileBodyRigid};
}

ItemType markerBodyMass() {
  return {.name = "MarkerBodyMass",
          .label = "Mass marker",
          .category = Category::Marker,
          .help = "All the mass of a body. On a rigid one, it is drawn at the centre of mass.",
          .gives = {Feature::Mass},
          .parameters = {onBody(Feature::Mass), showParameter()},
          .compile = compileBodyMass};
}

ItemType markerNodePosition() {
  return {.name = "MarkerNodePosition",
          .label = "Node point marker",
          .category = Category::Marker,
          .help = "The position of a node.",
          .gives = {Feature::Position},
          .parameters = {onNode(Feature::Position), showParameter()},
          .compile = compileNodePosition};
}

ItemType markerNodeRigid() {
  return {.name = "MarkerNodeRigid",
          .label = "Node frame marker",
          .category = Category::Marker,
          .help = "The frame of a rigid node.",
          .gives = {Feature::Position, Feature::Orientation},
          .parameters = {onNode(Feature::Orientation), markerRotationParameter(), showParameter()},
          .compile = compileNodeRigid};
}

ItemType markerNodeCoordinate() {
  return {.name = "MarkerNodeCoordinate",
          .label = "Coordinate marker",
          .category = Category::Marker,
          .help = "One coordinate of a node.",
          .gives = {Feature::Coordinate},
          .parameters = {onNode(Feature::Coordinate),
                         Parameter::integer("coordinate", 0,
                                            "0, 1 or 2 for the node's x, y or z in the world. Of a "
                                            "planar rigid node, 2 is the angle. Of a slope node, 2 "
                                            "and 3 are the slope's x and y.")
                             .between(0, 3),
                         Parameter::number(
                             "origin", "", 0,
                             "Subtracted from the coordinate, so that it counts from here.")},
          .compile = compileNodeCoordinate};
}

}  // namespace pivotry::items
