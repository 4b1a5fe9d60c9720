#include "engine/study/variable.h"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <limits>

#include <fmt/core.h>

#include "engine/core/text.h"
#include "engine/editing/parameter_units.h"
#include "engine/expr/lexer.h"
#include "engine/model/resolve.h"
#include "engine/model/settings.h"

namespace pivotry {
namespace {

bool isNumber(const Parameter& row) {
  return row.kind == Parameter::Kind::Number || row.kind == Parameter::Kind::Integer;
}

const Parameter* findSetting(std::string_view name) {
  const ParameterTable& table = settingsTable(SettingsGroup::Solver);
  const auto row = std::ranges::find(table, name, &Parameter::name);
  return row != table.end() && isNumber(*row) ? &*row : nullptr;
}

[[noreturn]] void refuseName(const Model& model, const std::string& name) {
  std::vector<std::string> names;
  for (const NamedParameter& parameter : model.parameters()) {
    names.push_back(parameter.name);
  }
  const std::string remedy = names.empty()
                                 ? "It has none yet: add one, and use it in place of a number."
                                 : fmt::format("Choose {}.", listNames(names, "or"));
  for (const Parameter& row : settingsTable(SettingsGroup::Solver)) {
    if (isNumber(row)) {
      names.push_back(row.name);
    }
  }
  throw InputError(fmt::format("{} is not a named parameter of this model. {}", quote(name),
                               suggest(name, names, remedy)));
}

}  // namespace

std::optional<WrittenUnit> unitWrittenIn(std::string_view text) {
  text = trim(text);
  double number = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  const std::string name(trim(text.substr(end - text.data())));
  std::optional<WrittenUnit> unit;
  if (error == std::errc() && !name.empty()) {
    ErrorCollector().attempt([&] {
      const std::vector<Token> tokens = tokenize(text);  // A number holds its unit. The last ends.
      if (tokens.size() == (text.starts_with('-') ? 3 : 2)) {
        unit = {name, Expression::parse("1 " + name).evaluate()};
      }
    });
  }
  return unit;
}

Variable::Variable(const Model& model, std::string name)
    : name_(std::move(name)), constants_(resolveParameters(model.parameters())) {
  if (const auto constant = constants_.find(name_); constant != constants_.end()) {
    unit_ = unitsOfParameters(model.parameters()).at(name_);
    dimension_ = constant->second.dimension;
  } else if (const Parameter* setting = findSetting(name_)) {
    isSetting_ = true;
    unit_ = setting->unit;
    dimension_ = unit_.empty() ? Dimension() : Expression::parse("1 " + unit_).dimension();
  } else {
    refuseName(model, name_);
  }
}

bool Variable::exists(const Model& model, std::string_view name) {
  return std::ranges::count(model.parameters(), name, &NamedParameter::name) > 0 ||
         findSetting(name) != nullptr;
}

double Variable::read(std::string_view text) {
  text = trim(text);
  if (text.empty()) {
    throw InputError(name_, "a value is missing. Give a number, with a unit if you like.");
  }
  std::optional<double> value = parseNumber(text);
  std::optional<Dimension> dimension;
  try {
    if (!value) {
      const Expression expression = Expression::parse(text, constants_);
      const double exact = expression.evaluate();
      value = withoutRoundOff(exact, std::abs(exact));
      dimension = expression.dimension();
    }
  } catch (const InputError& error) {
    throw InputError(name_, fmt::format("{} is not a value: {}", quote(text), error.what()));
  }
  if (!std::isfinite(*value)) {
    throw InputError(name_, fmt::format("{} is not a finite number. Give one.", quote(text)));
  }
  if (dimension && dimension_ && dimension != dimension_) {
    throw InputError(name_,
                     fmt::format("{} is {}, where {} is needed. Correct its unit.", quote(text),
                                 pivotry::describe(*dimension), pivotry::describe(*dimension_)));
  }
  if (dimension && !dimension_) {
    dimension_ = dimension;
    if (namesUsedIn(text).empty()) {
      unit_ = unitsOfParameters({{name_, text}}).at(name_);
    }
  }
  if (!writtenUnit_ && dimension) {
    writtenUnit_ = unitWrittenIn(text);
  }
  return *value;
}

std::string Variable::describe(double value) const {
  const WrittenUnit unit = shownUnit();
  return std::string(trim(fmt::format("{:g} {}", value / unit.inSi, unit.name)));
}

std::optional<std::string> Variable::spelledAsWritten(double value) const {
  if (!writtenUnit_) {
    return std::nullopt;
  }
  const std::string text =
      fmt::format("{:.12g} {}", value / writtenUnit_->inSi, writtenUnit_->name);
  return Expression::parse(text).evaluate() == value ? std::optional(text) : std::nullopt;
}

void Variable::assign(ModelEdit& edit, double value) const {
  if (isSetting_) {
    edit.setSetting(name_, value);
  } else if (const std::optional<std::string> text = spelledAsWritten(value)) {
    edit.setParameter(name_, *text);
  } else if (dimension_ && !unit_.empty()) {
    edit.setParameter(name_, formatNumber(value) + " " + unit_);
  } else {
    edit.setParameter(name_, value);
  }
}

double withoutRoundOff(double value, double scale) {
  const double roundOff = 2 * std::numeric_limits<double>::epsilon() * scale;
  if (std::abs(value) <= roundOff) {
    return 0;
  }
  const double rounded = parseNumber(fmt::format("{:.12g}", value)).value_or(value);
  return std::abs(rounded - value) <= roundOff ? rounded : value;
}

}  // namespace pivotry
