#include "engine/run/columns.h"

#include <utility>

#include <fmt/core.h>

#include "engine/core/text.h"

namespace pivotry {

Columns::Columns(const System& system, const Readout& first, bool isStatic) {
  add("t",
      {"", "s", 1,
       [](const Readout& now) {
         return Reading{{now.kinematics.time, 0, 0}};
       }},
      first);
  for (const Sensor& sensor : system.sensors) {
    add(system.nameOf(sensor.item), sensor.output, first);
  }
  const bool writesAll = system.settings.solver.writeAllOutputs;
  if (writesAll || system.sensors.empty()) {
    for (const Output& output : outputsOfModel()) {
      add(output.name, output, first);
    }
  }
  for (const Item* item : writesAll ? system.model.items() : std::vector<const Item*>()) {
    const Category category = item->type->category;
    const bool moves =
        category == Category::Body && system.sites[item->id.index].anchor.node != groundNode;
    if (moves || (category >= Category::Joint && category != Category::Sensor)) {
      for (const Output& output : outputsOf(system, item->id)) {
        add(item->name + "." + output.name, output, first);
      }
    }
  }
  if (isStatic) {
    add("load factor",
        {"", "", 1,
         [](const Readout& now) {
           return Reading{{now.kinematics.loadFactor, 0, 0}};
         }},
        first);
  }
}

void Columns::add(const std::string& name, const Output& output, const Readout& first) {
  outputs_.push_back(output);
  const Reading reading = output.read(first);
  for (int component = 0; component < output.size; ++component) {
    const auto [part, unit] = output.component(component);
    std::string heading = output.size == 1 ? name : fmt::format("{}.{}", name, part);
    heading += unit.empty() ? "" : " [" + unit + "]";
    heading += reading.isIndeterminate[component] ? indeterminateMark : "";
    headings_.push_back(std::move(heading));
    isMarked_.push_back(reading.isIndeterminate[component]);
  }
}

std::optional<Diagnostic> Columns::read(const Readout& readout, std::vector<double>& values) {
  std::vector<std::string> unmarked;
  std::size_t column = 0;
  for (const Output& output : outputs_) {
    const Reading reading = output.read(readout);
    for (int component = 0; component < output.size; ++component, ++column) {
      values.push_back(reading.value[component]);
      if (!hasWarned_ && reading.isIndeterminate[component] && !isMarked_[column]) {
        unmarked.push_back(headings_[column]);
      }
    }
  }
  if (unmarked.empty()) {
    return std::nullopt;
  }
  hasWarned_ = true;
  return Diagnostic{
      Severity::Warning, "",
      fmt::format("At t = {:g} s, redundant constraints leave {} indeterminate, unlike at the "
                  "start. The least of the possible reactions is written.",
                  readout.kinematics.time, listNames(unmarked, "and"))};
}

}  // namespace pivotry
