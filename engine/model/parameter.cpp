#include "engine/model/parameter.h"

#include <array>
#include <cmath>
#include <limits>

#include <fmt/core.h>

namespace pivotry {
namespace {

Parameter makeParameter(Parameter::Kind kind, std::string name, Value defaultValue,
                        std::string help) {
  Parameter parameter;
  parameter.kind = kind;
  parameter.label = labelFromName(std::string_view(name).substr(name.rfind('.') + 1));
  parameter.name = std::move(name);
  parameter.defaultValue = std::move(defaultValue);
  parameter.help = std::move(help);
  return parameter;
}

}  // namespace

const char* nameOf(Category category) {
  constexpr std::array<const char*, categoryCount> names = {
      "node", "body", "shape", "marker", "joint", "coupler", "connector", "load", "sensor"};
  return names.at(static_cast<std::size_t>(category));
}

bool Range::contains(double number) const {
  if (allowsAutomatic && number == automatic) {
    return true;
  }
  return (excludesMinimum ? number > minimum : number >= minimum) && number <= maximum;
}

std::string Range::describe() const {
  std::string rule;
  if (std::isfinite(maximum)) {
    rule = fmt::format("between {:g} and {:g}", minimum, maximum);
  } else if (excludesMinimum) {
    rule = "positive";
  } else if (std::isfinite(minimum)) {
    rule = fmt::format("at least {:g}", minimum);
  }
  return allowsAutomatic ? rule + ", or -1 (auto)" : rule;
}

Parameter Parameter::flag(std::string name, bool defaultValue, std::string help) {
  return makeParameter(Kind::Flag, std::move(name), defaultValue, std::move(help));
}

Parameter Parameter::integer(std::string name, int defaultValue, std::string help) {
  Parameter parameter = number(std::move(name), "", defaultValue, std::move(help));
  parameter.kind = Kind::Integer;
  return parameter;
}

Parameter Parameter::number(std::string name, std::string unit, double defaultValue,
                            std::string help) {
  Parameter parameter =
      vector(std::move(name), std::move(unit), defaultValue, std::move(help), {""});
  parameter.kind = Kind::Number;
  return parameter;
}

Parameter Parameter::vector(std::string name, std::string unit, Value defaultValue,
                            std::string help, std::vector<std::string> components) {
  Parameter parameter =
      makeParameter(Kind::Vector, std::move(name), std::move(defaultValue), std::move(help));
  parameter.unit = std::move(unit);
  parameter.components = std::move(components);
  return parameter;
}

Parameter Parameter::color(std::string name, Value defaultValue, std::string help) {
  Parameter parameter = vector(std::move(name), "", std::move(defaultValue), std::move(help),
                               {"red", "green", "blue", "alpha"});
  parameter.kind = Kind::Color;
  return std::move(parameter).between(0, 1).affects(EditScope::Looks);
}

Parameter Parameter::choice(std::string name, std::vector<std::string> choices, std::string help) {
  Parameter parameter =
      makeParameter(Kind::Choice, std::move(name), choices.front(), std::move(help));
  parameter.choices = std::move(choices);
  return parameter;
}

Parameter Parameter::reference(std::string name, std::vector<Category> targets,
                               std::vector<Feature> needs, std::string help) {
  Parameter parameter = makeParameter(Kind::Reference, std::move(name), ItemId{}, std::move(help));
  parameter.targets = std::move(targets);
  parameter.needs = std::move(needs);
  parameter.scope = EditScope::Topology;
  return parameter;
}

Parameter Parameter::references(std::string name, std::vector<Category> targets,
                                std::vector<Feature> needs, std::string whenEmpty,
                                std::string help) {
  Parameter parameter =
      reference(std::move(name), std::move(targets), std::move(needs), std::move(help));
  parameter.kind = Kind::References;
  parameter.defaultValue = ItemIds();
  parameter.whenEmpty = std::move(whenEmpty);
  return parameter;
}

Parameter Parameter::function(std::string name, std::string unit,
                              std::vector<std::string> variables, std::vector<std::string> results,
                              std::string help) {
  Parameter parameter =
      vector(std::move(name), std::move(unit), Scalars(), std::move(help), std::move(results));
  parameter.kind = Kind::Function;
  parameter.variables = std::move(variables);
  parameter.whenEmpty = "none";
  return parameter;
}

Parameter Parameter::switches(std::string name, std::vector<std::string> components,
                              std::string help) {
  const Scalars allOn(components.size(), 1);
  Parameter parameter = vector(std::move(name), "", allOn, std::move(help), std::move(components));
  parameter.kind = Kind::Switches;
  return std::move(parameter).between(0, 1);
}

Parameter Parameter::table(std::string name, std::string argumentUnit, std::string unit,
                           std::vector<std::string> columns, std::string help) {
  Parameter parameter =
      vector(std::move(name), std::move(unit), Scalars(), std::move(help), std::move(columns));
  parameter.kind = Kind::Table;
  parameter.argumentUnit = std::move(argumentUnit);
  return parameter;
}

Parameter Parameter::list(std::string name, std::string unit, Value defaultValue,
                          std::vector<std::string> columns, std::string help) {
  Parameter parameter = vector(std::move(name), std::move(unit), std::move(defaultValue),
                               std::move(help), std::move(columns));
  parameter.kind = Kind::List;
  return parameter;
}

Parameter Parameter::text(std::string name, std::string whenEmpty, std::string help) {
  Parameter parameter = makeParameter(Kind::Text, std::move(name), "", std::move(help));
  parameter.whenEmpty = std::move(whenEmpty);
  return parameter;
}

Parameter Parameter::file(std::string name, std::vector<std::string> endings, std::string help) {
  Parameter parameter = text(std::move(name), "none", std::move(help));
  parameter.kind = Kind::File;
  parameter.endings = std::move(endings);
  return parameter;
}

Parameter Parameter::subroutine(std::string name, std::string help) {
  return makeParameter(Kind::Subroutine, std::move(name), {}, std::move(help)).optional("none");
}

std::optional<std::string> Parameter::ruleBrokenBy(double number) const {
  if (!std::isfinite(number)) {
    return "a finite number";
  }
  if ((kind == Kind::Integer || kind == Kind::Switches) && number != std::round(number)) {
    return "a whole number";
  }
  if (!range.contains(number)) {
    return range.describe();
  }
  constexpr int largestInteger = std::numeric_limits<int>::max();
  if (kind == Kind::Integer && std::abs(number) > largestInteger) {
    return fmt::format("within ±{}", largestInteger);
  }
  return std::nullopt;
}

Parameter Parameter::positive() && {
  range.excludesMinimum = true;
  return std::move(*this).atLeast(0);
}

Parameter Parameter::atLeast(double minimum) && {
  range.minimum = minimum;
  return std::move(*this);
}

Parameter Parameter::between(double minimum, double maximum) && {
  range.maximum = maximum;
  return std::move(*this).atLeast(minimum);
}

Parameter Parameter::orAutomatic() && {
  range.allowsAutomatic = true;
  return std::move(*this);
}

Parameter Parameter::affects(EditScope editScope) && {
  scope = editScope;
  return std::move(*this);
}

Parameter Parameter::labelled(std::string text) && {
  label = std::move(text);
  return std::move(*this);
}

Parameter Parameter::onlyIf(std::string other, const Value& value) && {
  return std::move(*this).onlyIf({std::move(other), std::vector<Value>(1, value)});
}

Parameter Parameter::onlyIf(Condition condition) && {
  conditions.push_back(std::move(condition));
  return std::move(*this);
}

Parameter Parameter::optional(std::string meaning) && {
  whenEmpty = std::move(meaning);
  defaultValue = kind == Kind::Reference ? Value(ItemId{}) : Value();
  return std::move(*this);
}

Parameter Parameter::measuring(Sight what) && {
  sight = what;
  return std::move(*this);
}

Parameter Parameter::withRemedy(std::string text) && {
  remedy = std::move(text);
  return std::move(*this);
}

Parameter Parameter::unitBy(std::string chooser, std::map<std::string, std::string> units) && {
  unitChooser = std::move(chooser);
  unitsByChoice = std::move(units);
  return std::move(*this);
}

ParameterTable operator+(ParameterTable first, const ParameterTable& second) {
  first.insert(first.end(), second.begin(), second.end());
  return first;
}

std::string labelFromName(std::string_view name) {
  constexpr int toUpper = 'A' - 'a';
  std::string label;
  for (const char letter : name) {
    if (label.empty()) {
      label += letter >= 'a' && letter <= 'z' ? static_cast<char>(letter + toUpper) : letter;
    } else if (letter >= 'A' && letter <= 'Z') {
      label += {' ', static_cast<char>(letter - toUpper)};
    } else {
      label += letter;
    }
  }
  return label;
}

}  // namespace pivotry
