#include "engine/model/item_type.h"
#include "engine/model/resolved_item.h"
#include "engine/system/system_builder.h"

namespace pivotry::items {
namespace {

// The solver's thread calls the function, and any other reads what it gave.
void compileFunctionSensor(const ResolvedItem& item, SystemBuilder& builder) {
  const FunctionPointer function = item.function("sensorUserFunction");
  const int first = builder.nextSensorChannel();
  const auto read = [=](const Readout& now) {
    return Reading{function ? Vec3(&now.sensors[first]) : Vec3::Zero()};
  };
  builder.addSensor(item, {"Value", "", 3, read}, function);
}

}  // namespace

ItemType sensorFunction() {
  return {.name = "SensorFunction",
          .label = "Function sensor",
          .category = Category::Sensor,
          .help = "Records three values that a function gives.",
          .parameters = {Parameter::function("sensorUserFunction", "", {"t"}, {"x", "y", "z"},
                                             "It may use the time t. Of a Python function, these "
                                             "are the first three values.")
                             .labelled("Function")
                             .affects(EditScope::Looks)},
          .compile = compileFunctionSensor};
}

}  // namespace pivotry::items
