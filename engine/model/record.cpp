#include "engine/model/record.h"

#include <algorithm>

#include <fmt/core.h>

#include "engine/core/diagnostic.h"
#include "engine/core/text.h"
#include "engine/model/value_text.h"

namespace pivotry {

Record::Record(const ParameterTable& table) : table_(&table) {
  values_.reserve(table.size());
  for (const Parameter& parameter : table) {
    values_.push_back(parameter.defaultValue);
  }
}

std::optional<std::size_t> Record::find(std::string_view name) const {
  for (std::size_t row = 0; row < size(); ++row) {
    if (table()[row].name == name) {
      return row;
    }
  }
  return std::nullopt;
}

std::size_t Record::rowOf(std::string_view name) const {
  if (const std::optional<std::size_t> row = find(name)) {
    return *row;
  }
  const std::string remedy = suggest(name, names(), "Use " + listNames(names(), "or") + ".");
  throw InputError(fmt::format("{} is not a known key. {}", quote(name), remedy));
}

std::vector<std::string> Record::names() const {
  std::vector<std::string> names;
  for (const Parameter& parameter : table()) {
    names.push_back(parameter.name);
  }
  return names;
}

bool Record::applies(std::size_t row) const {
  return std::ranges::all_of(table()[row].conditions, [this](const Condition& condition) {
    return std::ranges::count(condition.values, at(condition.name)) > 0;
  });
}

std::string Record::unitOf(std::size_t row) const {
  const Parameter& parameter = table()[row];
  if (parameter.unitChooser.empty()) {
    return parameter.unit;
  }
  const auto found = parameter.unitsByChoice.find(at(parameter.unitChooser).as<std::string>());
  return found != parameter.unitsByChoice.end() && applies(row) ? found->second : "";
}

void Record::set(std::size_t row, const Value& value) {
  values_[row] = conform(table()[row], value);
}

}  // namespace pivotry
