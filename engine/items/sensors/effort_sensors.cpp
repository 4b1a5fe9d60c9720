#include <algorithm>

#include "engine/system/system_builder.h"

namespace pivotry::items {
namespace {

void compileObjectSensor(const ResolvedItem& item, SystemBuilder& builder) {
  const int effort = builder.effortOf(item.reference("object"));
  const bool isForce = item.choice("output") == "Force";
  const Vec3 Effort::*member = isForce ? &Effort::force_W : &Effort::torque_W;
  builder.addSensor(item, {"x", "y", "z"}, isForce ? "N" : "N*m",
                    [=](const Kinematics&, const Readout& readout, std::span<double> values) {
                      std::copy_n((readout.efforts[effort].*member).begin(), 3, values.begin());
                    });
}

void compileLoadSensor(const ResolvedItem& item, SystemBuilder& builder) {
  const Item& load = builder.model().at(item.reference("load"));
  const std::vector<LoadLook>& loads = builder.appearance().loads;
  const auto index = std::find_if(loads.begin(), loads.end(),
                                  [&](const LoadLook& look) { return look.item == load.id; }) -
                     loads.begin();
  const Parameter& value = load.values.table().front();
  builder.addSensor(item, value.components, value.unit,
                    [=](const Kinematics&, const Readout& readout, std::span<double> values) {
                      std::copy_n(readout.loads[index].applied_W.begin(), values.size(),
                                  values.begin());
                    });
}

}  // namespace

ItemType sensorObject() {
  return {.name = "SensorObject",
          .label = "Reaction sensor",
          .category = Category::Sensor,
          .help = "Measures what a joint or a spring applies to the body of its second marker.",
          .parameters = {Parameter::choice("output", {"Force", "Torque"},
                                           "In world axes. The torque is about that marker.")
                             .affects(EditScope::Looks),
                         Parameter::reference("object", {Category::Joint, Category::Connector},
                                              {Feature::Reaction}, "The item that it watches.")
                             .labelled("Joint or spring")},
          .compile = compileObjectSensor};
}

ItemType sensorLoad() {
  return {.name = "SensorLoad",
          .label = "Load sensor",
          .category = Category::Sensor,
          .help = "Measures the applied value of a load, in world axes.",
          .parameters = {Parameter::reference("load", {Category::Load}, {},
                                              "The load that it watches.")},
          .compile = compileLoadSensor};
}

}  // namespace pivotry::items
