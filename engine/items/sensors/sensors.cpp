#include <algorithm>

#include <fmt/core.h>

#include "engine/core/text.h"
#include "engine/system/strand.h"
#include "engine/system/system_builder.h"

// A sensor picks one of the outputs that its item has, and gives it a name.

namespace pivotry::items {
namespace {

std::vector<std::string> namesOf(const std::vector<Output>& outputs) {
  std::vector<std::string> names;
  names.reserve(outputs.size());
  for (const Output& output : outputs) {
    names.push_back(output.name);
  }
  return names;
}

Parameter outputParameter(std::vector<std::string> names, std::string help) {
  return Parameter::choice("output", std::move(names), std::move(help)).affects(EditScope::Looks);
}

Parameter motionParameter() {
  return outputParameter({"Position", "Velocity", "Acceleration", "Rotation", "AngularVelocity",
                          "AngularVelocityLocal", "AngularAcceleration", "Angle"},
                         "What it measures, in world axes unless it is Local. A rotation is three "
                         "angles with R = Rx Ry Rz, each within half a turn. The angle of a planar "
                         "body or a rotor counts whole turns.");
}

Parameter motionOrSectionParameter() {
  Parameter output = motionParameter();
  output.choices.insert(output.choices.end(), {"ForceLocal", "TorqueLocal", "Stress"});
  output.help += " On a beam, ForceLocal, TorqueLocal and Stress are those of the section.";
  return output;
}

Parameter bodyOutputParameter() {
  Parameter output = motionOrSectionParameter();
  output.choices.insert(output.choices.end(),
                        {"PeakTension", "PeakBendingMoment", "PeakStress", "PotentialEnergy"});
  output.help += " Peaks and energy are those of the whole beam.";
  return output;
}

Parameter traceParameter() {
  return Parameter::flag("trace", false, "Draw the path that the point has taken in the run.")
      .onlyIf("output", "Position")
      .affects(EditScope::Looks);
}

void offerTrace(const ResolvedItem& item, SystemBuilder& builder, const Anchor& point) {
  if (item.choice("output") == "Position" && point.node != groundNode) {
    builder.appearance().tracedPoints.push_back({item.id(), point, item.flag("trace")});
  }
}

void addChosenOutput(const ResolvedItem& item, SystemBuilder& builder, const std::string& owner,
                     const std::vector<Output>& outputs) {
  const std::string& name = item.choice("output");
  const auto chosen = std::find_if(outputs.begin(), outputs.end(),
                                   [&](const Output& output) { return output.name == name; });
  if (outputs.empty()) {
    item.fail(fmt::format("{} has no outputs. Choose another item to watch.", quote(owner)));
  }
  if (chosen == outputs.end()) {
    item.fail(fmt::format("output is {}, but {} has no such output. Choose {}.", name, quote(owner),
                          join(namesOf(outputs), ", ")));
  }
  builder.addSensor(item, *chosen);
}

void watch(const ResolvedItem& item, SystemBuilder& builder, std::string_view reference) {
  const ItemId watched = item.reference(reference);
  addChosenOutput(item, builder, builder.system().nameOf(watched),
                  outputsOf(builder.system(), watched));
}

void compileBodySensor(const ResolvedItem& item, SystemBuilder& builder) {
  const ItemId body = item.reference("body");
  addChosenOutput(item, builder, builder.system().nameOf(body),
                  outputsAt(builder.system(), body, item.vector("localPosition")));
  Anchor frame = builder.site(body).anchor;
  if (const Strand* strand = builder.system().strandOf(body)) {
    const Strand::Knot& knot = strand->knotNear(item.vector("localPosition").x());
    frame = knot.section * Pose{-knot.station * Vec3::UnitX()};
  }
  offerTrace(item, builder, frame * Pose{item.vector("localPosition")});
}

void compileMarkerSensor(const ResolvedItem& item, SystemBuilder& builder) {
  watch(item, builder, "marker");
  if (const ItemId marker = item.reference("marker");
      !builder.model().at(marker).type->has(Feature::Coordinate)) {
    offerTrace(item, builder, builder.site(marker).anchor);
  }
}

// A load's value is the force or the torque that it applies, unless it is given in another unit, as
// that of gravity is.
void compileLoadSensor(const ResolvedItem& item, SystemBuilder& builder) {
  const Item& load = builder.model().at(item.reference("load"));
  const std::vector<LoadLook>& loads = builder.appearance().loads;
  const auto index = std::ranges::find(loads, load.id, &LoadLook::item) - loads.begin();
  std::vector<Output> outputs = outputsOf(builder.system(), load.id);
  const bool isTorque = loads[index].headCount == 2;
  const Output& applied = outputs.at(isTorque ? 1 : 0);
  const std::optional<std::size_t> given = load.values.find("loadVector");
  outputs.insert(outputs.begin(),
                 {"Value", given ? load.values.unitOf(*given) : applied.unit, applied.size,
                  [=](const Readout& now) { return Reading{now.loads[index].applied_W}; }});
  addChosenOutput(item, builder, load.name, outputs);
}

}  // namespace

ItemType sensorBody() {
  return {.name = "SensorBody",
          .label = "Body sensor",
          .category = Category::Sensor,
          .help = "Measures the motion of a point of a body, or what a beam carries there.",
          .parameters = {bodyOutputParameter(),
                         Parameter::reference("body", {Category::Body}, {Feature::Position},
                                              "The body that it watches."),
                         Parameter::vector(
                             "localPosition", "m", {0, 0, 0},
                             "The point, in the body's frame. On a beam, x is the length along it.")
                             .labelled("Position")
                             .affects(EditScope::Looks),
                         traceParameter()},
          .compile = compileBodySensor};
}

ItemType sensorMarker() {
  return {.name = "SensorMarker",
          .label = "Marker sensor",
          .category = Category::Sensor,
          .help = "Measures the motion of a marker. A coordinate marker gives one value.",
          .parameters = {motionOrSectionParameter(),
                         Parameter::reference("marker", {Category::Marker}, {},
                                              "The marker that it watches."),
                         traceParameter()},
          .compile = compileMarkerSensor};
}

ItemType sensorNode() {
  return {.name = "SensorNode",
          .label = "Node sensor",
          .category = Category::Sensor,
          .help = "Measures the motion of a node. A one-coordinate node gives one value.",
          .parameters = {motionParameter(), Parameter::reference("node", {Category::Node}, {},
                                                                 "The node that it watches.")},
          .compile = [](const ResolvedItem& item, SystemBuilder& builder) {
            watch(item, builder, "node");
          }};
}

ItemType sensorObject() {
  const Parameter output = outputParameter(
      {"Force",           "Torque",          "ForceLocal",     "TorqueLocal",
       "Tension",         "Distance",        "Displacement",   "Velocity",
       "Rotation",        "AngularVelocity", "Angle",          "Power",
       "PotentialEnergy", "JointPosition",   "JointVelocity",  "JointAcceleration",
       "JointEffort",     "MotorPower",      "FrictionEffort", "LimitEffort",
       "CouplerEffort"},
      "Force and Torque act at the second marker, in world axes. Local ones, and the second "
      "marker's motion, are in the axes of the first. JointEffort is that of the motor, or of the "
      "hold of a passive or dependent joint. Of a coupler, it is its effort on each joint.");
  return {.name = "SensorObject",
          .label = "Joint or spring sensor",
          .category = Category::Sensor,
          .help = "Measures what a joint, a coupler or a spring applies, or how it moves.",
          .parameters = {output,
                         Parameter::reference(
                             "object", {Category::Joint, Category::Coupler, Category::Connector},
                             {Feature::Reaction}, "The item that it watches.")
                             .labelled("Joint or spring")},
          .compile = [](const ResolvedItem& item, SystemBuilder& builder) {
            watch(item, builder, "object");
          }};
}

ItemType sensorLoad() {
  return {.name = "SensorLoad",
          .label = "Load sensor",
          .category = Category::Sensor,
          .help = "Measures what a load applies, in world axes.",
          .parameters = {outputParameter({"Value", "Force", "Torque", "Power"},
                                         "Value is in the load's own unit."),
                         Parameter::reference("load", {Category::Load}, {},
                                              "The load that it watches.")},
          .compile = compileLoadSensor};
}

ItemType sensorModel() {
  return {.name = "SensorModel",
          .label = "Model sensor",
          .category = Category::Sensor,
          .help = "Measures the energy, the momentum or the constraint drift of the whole model.",
          .parameters = {outputParameter(namesOf(outputsOfModel()), "What it measures.")},
          .compile = [](const ResolvedItem& item, SystemBuilder& builder) {
            addChosenOutput(item, builder, "the model", outputsOfModel());
          }};
}

}  // namespace pivotry::items
