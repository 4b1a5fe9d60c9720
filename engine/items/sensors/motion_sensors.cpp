#include <algorithm>

#include <fmt/core.h>

#include "engine/core/text.h"
#include "engine/system/system_builder.h"

namespace pivotry::items {
namespace {

struct MotionOutput {
  const char* name;
  const char* unit;
  bool needsOrientation;
  Vec3 (*read)(const FrameMotion& frame, const Vec6& acceleration_W);
};

const std::vector<MotionOutput>& motionOutputs() {
  using Frame = const FrameMotion&;
  static const std::vector<MotionOutput> outputs = {
      {"Position", "m", false, [](Frame frame, const Vec6&) { return frame.p_WM; }},
      {"Velocity", "m/s", false, [](Frame frame, const Vec6&) { return frame.v_WM; }},
      {"Acceleration", "m/s^2", false,
       [](Frame frame, const Vec6& node) -> Vec3 {
         return node.head<3>() + node.tail<3>().cross(frame.lever_W) + frame.centripetal();
       }},
      {"Rotation", "rad", true,
       [](Frame frame, const Vec6&) { return anglesFromRotation(frame.R_WM); }},
      {"AngularVelocity", "rad/s", true, [](Frame frame, const Vec6&) { return frame.w_WM; }},
      {"AngularVelocityLocal", "rad/s", true,
       [](Frame frame, const Vec6&) -> Vec3 { return frame.R_WM.transpose() * frame.w_WM; }}};
  return outputs;
}

Parameter outputParameter() {
  std::vector<std::string> names;
  for (const MotionOutput& output : motionOutputs()) {
    names.emplace_back(output.name);
  }
  return Parameter::choice("output", names,
                           "What it measures, in world axes unless it is Local. A rotation is "
                           "three angles with R = Rx Ry Rz, each within half a turn.")
      .affects(EditScope::Looks);
}

void addMotionSensor(const ResolvedItem& item, SystemBuilder& builder, ItemId target,
                     const Pose& offset = {}) {
  const MotionOutput output =
      *std::find_if(motionOutputs().begin(), motionOutputs().end(),
                    [&](const MotionOutput& each) { return item.choice("output") == each.name; });
  const Item& watched = builder.model().at(target);
  if (output.needsOrientation && !watched.type->has(Feature::Orientation)) {
    item.fail(
        fmt::format("output is {}, but {} has no orientation. Measure Position, Velocity or "
                    "Acceleration, or watch something rigid.",
                    output.name, quote(watched.name)));
  }
  const Attachment place = builder.attach(builder.site(target).anchor * offset);
  const auto read = [=](const Kinematics& kinematics, const Readout& readout,
                        std::span<double> values) {
    const Vec3 value = output.read(kinematics.frame(place), readout.accelerations_W[place.node]);
    std::copy_n(value.begin(), values.size(), values.begin());
  };
  if (watched.type->has(Feature::Position)) {
    builder.addSensor(item, {"x", "y", "z"}, output.unit, read);
  } else {
    builder.addSensor(item, {""}, "", read);
  }
}

void compileBodySensor(const ResolvedItem& item, SystemBuilder& builder) {
  addMotionSensor(item, builder, item.reference("body"), {item.vector("localPosition")});
}

void compileMarkerSensor(const ResolvedItem& item, SystemBuilder& builder) {
  addMotionSensor(item, builder, item.reference("marker"));
}

void compileNodeSensor(const ResolvedItem& item, SystemBuilder& builder) {
  addMotionSensor(item, builder, item.reference("node"));
}

}  // namespace

ItemType sensorBody() {
  return {.name = "SensorBody",
          .label = "Body sensor",
          .category = Category::Sensor,
          .help = "Measures the motion of a point of a body.",
          .parameters = {outputParameter(),
                         Parameter::reference("body", {Category::Body}, {Feature::Position},
                                              "The body that it watches."),
                         Parameter::vector("localPosition", "m", {0, 0, 0},
                                           "The point, in the body's frame.")
                             .labelled("Position")
                             .affects(EditScope::Looks)},
          .compile = compileBodySensor};
}

ItemType sensorMarker() {
  return {.name = "SensorMarker",
          .label = "Marker sensor",
          .category = Category::Sensor,
          .help = "Measures the motion of a marker.",
          .parameters = {outputParameter(),
                         Parameter::reference("marker", {Category::Marker}, {Feature::Position},
                                              "The marker that it watches.")},
          .compile = compileMarkerSensor};
}

ItemType sensorNode() {
  return {.name = "SensorNode",
          .label = "Node sensor",
          .category = Category::Sensor,
          .help = "Measures the motion of a node. A one-coordinate node gives one value.",
          .parameters = {outputParameter(), Parameter::reference("node", {Category::Node}, {},
                                                                 "The node that it watches.")},
          .compile = compileNodeSensor};
}

}  // namespace pivotry::items
