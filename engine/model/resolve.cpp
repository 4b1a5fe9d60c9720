#include "engine/model/resolve.h"

#include <algorithm>
#include <cmath>

#include <fmt/core.h>

#include "engine/core/diagnostic.h"
#include "engine/core/text.h"
#include "engine/expr/user_function.h"
#include "engine/model/code.h"

namespace pivotry {
namespace {

using SplinesPointer = std::shared_ptr<const Splines>;

constexpr std::size_t longestParameterChain = 500;

// Runs `read` on the text of `scalar`, and says in any error whose text that was.
template <class Read>
auto readText(std::string_view name, const Scalar& scalar, const Read& read) {
  try {
    return read(scalar.text());
  } catch (const InputError& error) {
    throw InputError(fmt::format("{} is {}, but {}", name, quote(scalar.text()), error.what()));
  }
}

Expression parseFor(const Parameter& parameter, const std::string& text, const Constants& constants,
                    const SplinesPointer& splines = {}) {
  Expression expression =
      Expression::parse(text, constants, parameter.variables, {splines, parameter.sight});
  if (parameter.unit == "rad/s" && isInHertz(text, constants)) {
    throw InputError(
        "that is in Hz, which is 1/s, and not a turn a second. Use rev/s, rpm or rad/s, or "
        "multiply it by 2*pi.");
  }
  if (expression.dimension() && !parameter.unit.empty()) {
    const std::optional<Dimension> wanted = Expression::parse("1 " + parameter.unit).dimension();
    if (wanted != expression.dimension()) {
      throw InputError(fmt::format("that is {}. Give it in {} or another unit of that kind.",
                                   describe(*expression.dimension()), parameter.unit));
    }
  }
  return expression;
}

[[noreturn]] void refuse(std::string_view name, const Scalar& scalar, double number,
                         std::string_view rule) {
  const std::string given = scalar.isExpression()
                                ? fmt::format("{} = {:g}", quote(scalar.text()), number)
                                : scalar.text();
  throw InputError(fmt::format("{} is {}, but must be {}.", name, given, rule));
}

double resolveNumber(const Parameter& parameter, const Scalar& scalar, const Constants& constants) {
  double number = scalar.number();
  if (scalar.isExpression()) {
    number = readText(parameter.name, scalar, [&](const std::string& text) {
      return parseFor(parameter, text, constants).evaluate();
    });
  }
  if (const std::optional<std::string> rule = parameter.ruleBrokenBy(number)) {
    refuse(parameter.name, scalar, number, *rule);
  }
  return number;
}

FunctionPointer resolveFunction(const Parameter& parameter, const Value& value,
                                const Constants& constants, const SplinesPointer& splines) {
  if (value.is<FunctionPointer>()) {
    return value.as<FunctionPointer>();
  }
  std::vector<Expression> expressions;
  for (const Scalar& scalar : value.as<Scalars>()) {
    expressions.push_back(readText(parameter.name, scalar, [&](const std::string& text) {
      return parseFor(parameter, text, constants, splines);
    }));
  }
  if (expressions.empty()) {
    return nullptr;
  }
  return std::make_shared<ExpressionFunction>(std::move(expressions));
}

TablePointer resolveTable(const Parameter& parameter, const Scalars& scalars,
                          const Constants& constants) {
  if (scalars.empty()) {
    return nullptr;
  }
  Parameter argument = parameter;
  argument.unit = parameter.argumentUnit;
  const std::size_t rowLength = parameter.components.size();
  std::vector<double> cells;
  for (std::size_t i = 0; i < scalars.size(); ++i) {
    const bool isArgument = i % rowLength == 0;
    cells.push_back(resolveNumber(isArgument ? argument : parameter, scalars[i], constants));
    if (isArgument && i > 0 && cells[i] <= cells[i - rowLength]) {
      throw InputError(fmt::format(
          "{} has the {} {:g} in row {}, after {:g}, but it must rise from row to row. Sort the "
          "rows, and make a jump from two that are close.",
          parameter.name, parameter.components.front(), cells[i], i / rowLength + 1,
          cells[i - rowLength]));
    }
  }
  return std::make_shared<LookupTable>(cells, rowLength);
}

std::vector<double> resolveList(const Parameter& parameter, const Scalars& scalars,
                                const Constants& constants) {
  std::vector<double> cells;
  cells.reserve(scalars.size());
  for (const Scalar& scalar : scalars) {
    cells.push_back(resolveNumber(parameter, scalar, constants));
  }
  return cells;
}

// Works out each named parameter after the ones that it uses.
class ParameterResolver {
 public:
  explicit ParameterResolver(const std::vector<NamedParameter>& parameters) {
    for (const NamedParameter& parameter : parameters) {
      pending_.emplace(parameter.name, parameter.value);
      constants_.emplace(parameter.name, Quantity{});  // So that a typing error can suggest it.
    }
  }

  Constants run() {
    while (!pending_.empty()) {
      resolve(std::string(pending_.begin()->first));
    }
    return constants_;
  }

 private:
  void resolve(const std::string& name) {
    const auto found = pending_.find(name);
    if (found == pending_.end()) {
      return;
    }
    enter(name);
    const Scalar& scalar = found->second;
    const std::string subject = "the parameter " + quote(name);
    for (const std::string& used : readText(subject, scalar, namesUsedIn)) {
      resolve(used);
    }
    const Expression expression = readText(subject, scalar, [&](const std::string& text) {
      return Expression::parse(text, constants_);
    });
    const double number = expression.evaluate();
    if (!std::isfinite(number)) {
      refuse(subject, scalar, number, "a finite number");
    }
    constants_[name] = {number, expression.dimension(), isInHertz(scalar.text(), constants_)};
    chain_.pop_back();
    pending_.erase(found);
  }

  void enter(const std::string& name) {
    const auto earlier = std::find(chain_.begin(), chain_.end(), name);
    if (earlier != chain_.end()) {
      throw InputError(fmt::format("the parameters form a circle: {}. Give one of them a number.",
                                   listNames({earlier, chain_.end()}, "and")));
    }
    if (chain_.size() == longestParameterChain) {
      throw InputError(
          fmt::format("the parameter {} rests on a chain of more than {} others. "
                      "Shorten the chain.",
                      quote(chain_.front()), longestParameterChain));
    }
    chain_.push_back(name);
  }

  std::map<std::string, Scalar> pending_;
  std::vector<std::string> chain_;
  Constants constants_;
};

}  // namespace

Constants resolveParameters(const std::vector<NamedParameter>& parameters) {
  return ParameterResolver(parameters).run();
}

ResolvedRecord::ResolvedRecord(const Record& record, const Constants& constants,
                               const std::string& owner, const SplinesPointer& splines)
    : record_(record) {
  try {
    for (std::size_t row = 0; row < record.size(); ++row) {
      // A default number is a plain one within its range.
      const Record::Entry* entry = record.findEntry(row);
      if (entry != nullptr ? !entry->checked : record.table()[row].isMoreThanNumbers()) {
        resolveRow(row, constants, splines);
      }
    }
  } catch (const InputError& error) {
    throw InputError(owner, error.what());
  }
  for (const Record::Entry& entry : record.given()) {
    if (const CodeFunction* code = codeIn(entry.value)) {
      functions_[entry.row] = code->boundTo({*this, record.table()[entry.row], owner});
      hasCode_ = true;
    }
  }
}

void ResolvedRecord::resolveRow(std::size_t row, const Constants& constants,
                                const SplinesPointer& splines) {
  const Parameter& parameter = record_.table()[row];
  const Value& value = record_[row];
  if (value.is<Scalars>() && value.as<Scalars>().empty() &&
      parameter.kind != Parameter::Kind::List) {
    return;
  }
  std::optional<Parameter> withChosenUnit;
  if (!parameter.unitChooser.empty() && !record_.isDefault(row)) {
    withChosenUnit.emplace(parameter).unit = record_.unitOf(row);
  }
  const Parameter& withUnit = withChosenUnit ? *withChosenUnit : parameter;
  if (parameter.kind == Parameter::Kind::Function) {
    functions_[row] = resolveFunction(withUnit, value, constants, splines);
  } else if (parameter.kind == Parameter::Kind::Table) {
    tables_[row] = resolveTable(withUnit, value.as<Scalars>(), constants);
  } else if (parameter.kind == Parameter::Kind::List) {
    lists_[row] = resolveList(parameter, value.as<Scalars>(), constants);
  } else if (value.is<Scalars>()) {
    const auto& scalars = value.as<Scalars>();
    for (std::size_t i = 0; i < scalars.size(); ++i) {
      evaluated_[row].at(i) = resolveNumber(parameter, scalars[i], constants);
    }
  }
}

ResolvedRecord::Numbers ResolvedRecord::numbers(std::string_view name) const {
  const std::size_t row = record_.rowOf(name);
  if (const Record::Entry* entry = record_.findEntry(row)) {
    return entry->checked ? *entry->checked : evaluated_.at(row);
  }
  Numbers numbers{};
  const auto& defaults = record_[row].as<Scalars>();
  for (std::size_t i = 0; i < defaults.size(); ++i) {
    numbers.at(i) = defaults[i].number();
  }
  return numbers;
}

FunctionPointer ResolvedRecord::function(std::string_view name) const {
  const auto found = functions_.find(record_.rowOf(name));
  return found != functions_.end() ? found->second : nullptr;
}

TablePointer ResolvedRecord::table(std::string_view name) const {
  const auto found = tables_.find(record_.rowOf(name));
  return found != tables_.end() ? found->second : nullptr;
}

Color ResolvedRecord::color(std::string_view name) const {
  const Numbers parts = numbers(name);
  return {static_cast<float>(parts[0]), static_cast<float>(parts[1]), static_cast<float>(parts[2]),
          static_cast<float>(parts[3])};
}

}  // namespace pivotry
