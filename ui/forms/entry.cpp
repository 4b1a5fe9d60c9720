#include "ui/forms/entry.h"

#include <cmath>

#include "engine/core/text.h"
#include "engine/model/value_text.h"
#include "ui/display_units.h"
#include "ui/plain_text.h"

namespace pivotry {
namespace {

using Kind = Parameter::Kind;

bool hasFieldForEachNumber(const Parameter& parameter) {
  return parameter.kind == Kind::Integer || parameter.kind == Kind::Number ||
         parameter.kind == Kind::Vector || parameter.kind == Kind::Function ||
         parameter.kind == Kind::Switches;
}

bool isConverted(const Parameter& parameter) {
  return hasFieldForEachNumber(parameter) || parameter.kind == Kind::Table;
}

bool isAutomatic(const Parameter& parameter, const Scalar& scalar) {
  return parameter.range.allowsAutomatic && scalar == Scalar(automatic);
}

std::string unitOfCell(const Record& record, std::size_t row, std::size_t cell) {
  const Parameter& parameter = record.table()[row];
  const bool isArgument = parameter.kind == Kind::Table && cell % parameter.components.size() == 0;
  return isArgument ? parameter.argumentUnit : record.unitOf(row);
}

// Null unless the value has numbers, and one at that place.
const Scalar* cellOf(const Value& value, std::size_t cell) {
  const bool hasCell = value.is<Scalars>() && cell < value.as<Scalars>().size();
  return hasCell ? &value.as<Scalars>()[cell] : nullptr;
}

}  // namespace

const Scalar& mixedEntry() {
  static const Scalar mixed = "…";
  return mixed;
}

std::string convertedUnitOf(const Record& record, std::size_t row) {
  return isConverted(record.table()[row]) ? record.unitOf(row) : "";
}

bool isTooLongToType(const Parameter& parameter, const Value& value) {
  return parameter.kind == Kind::Table &&
         value.as<Scalars>().size() > mostTypedRows * parameter.components.size();
}

Value entryOf(const Record& record, std::size_t row) {
  const Parameter& parameter = record.table()[row];
  if (!isConverted(parameter) || !record[row].is<Scalars>() ||
      isTooLongToType(parameter, record[row])) {
    return record[row];
  }
  // A table's cells move when a row is inserted, and are then read again from what is shown.
  const int digits = parameter.kind == Kind::Table ? 15 : 6;
  Scalars cells = record[row].as<Scalars>();
  for (std::size_t cell = 0; cell < cells.size(); ++cell) {
    if (!isAutomatic(parameter, cells[cell])) {
      cells[cell] = entryFromScalar(cells[cell], unitOfCell(record, row, cell), digits);
    }
  }
  return cells;
}

std::optional<Value> commonEntry(const Parameter& parameter, const Value& first,
                                 const Value& second) {
  if (first == second) {
    return first;
  }
  if (!hasFieldForEachNumber(parameter)) {
    return std::nullopt;
  }
  Scalars common(parameter.components.size(), mixedEntry());
  for (std::size_t cell = 0; cell < common.size(); ++cell) {
    const Scalar* own = cellOf(first, cell);
    const Scalar* other = cellOf(second, cell);
    if (own != nullptr && other != nullptr && *own == *other) {
      common[cell] = *own;
    }
  }
  return common;
}

Value valueFromEntry(const Record& record, std::size_t row, const Value& shown, const Value& typed,
                     ModelEdit& edit) {
  const Parameter& parameter = record.table()[row];
  if (!isConverted(parameter) || (parameter.kind == Kind::Table && typed.is<Scalars>())) {
    return typed;
  }
  Scalars cells = (parameter.kind == Kind::Table ? conform(parameter, typed) : typed).as<Scalars>();
  for (std::size_t cell = 0; cell < cells.size(); ++cell) {
    Scalar& scalar = cells[cell];
    const std::string unit = unitOfCell(record, row, cell);
    const Scalar* stored = cellOf(record[row], cell);
    if (const Scalar* before = cellOf(shown, cell); before != nullptr && *before == scalar) {
      scalar = stored != nullptr ? *stored : parameter.kind == Kind::Function ? Scalar(0) : "";
    } else if (const std::optional<Definition> definition = definitionIn(scalar.text())) {
      const bool namesPresentValue = definition->value.empty() && stored != nullptr;
      const std::string text =
          namesPresentValue ? entryFromScalar(*stored, unit, 15).text() : definition->value;
      edit.setParameter(definition->name, parameterFromEntry(text, unit));
      scalar = definition->name;
    } else if (!isAutomatic(parameter, scalar)) {
      scalar = scalarFromEntry(toQt(scalar.text()), unit);
    }
  }
  return cells;
}

std::optional<Definition> definitionIn(const std::string& text) {
  const std::size_t equals = text.find_first_of("=<>!");
  if (equals == std::string::npos || text[equals] != '=' || text[equals + 1] == '=') {
    return std::nullopt;
  }
  return Definition{std::string(trim(text.substr(0, equals))),
                    std::string(trim(text.substr(equals + 1)))};
}

Scalar parameterFromEntry(const std::string& text, const std::string& unit) {
  const Scalar typed = text;
  const bool needsUnit = !typed.isExpression() && std::isfinite(typed.number()) && !unit.empty();
  return needsUnit ? Scalar(typed.text() + " " + displayUnit(unit).name) : typed;
}

}  // namespace pivotry
