#include "engine/model/value_text.h"

#include <algorithm>
#include <sstream>

#include <fmt/core.h>

#include "engine/core/diagnostic.h"
#include "engine/core/text.h"
#include "engine/model/subroutine.h"

namespace pivotry {
namespace {

using Kind = Parameter::Kind;

[[noreturn]] void refuse(const Parameter& parameter, const Value& value, std::string_view rule) {
  throw InputError(fmt::format("{} is {}, but must be {}", parameter.name,
                               quote(formatValue(parameter, value)), rule));
}

// Splits at the commas that are outside brackets.
Scalars splitList(std::string_view text) {
  text = trim(text);
  if (text.starts_with('[') && text.ends_with(']')) {
    text = trim(text.substr(1, text.size() - 2));
  }
  Scalars scalars;
  int depth = 0;
  std::size_t start = 0;
  for (std::size_t i = 0; i < text.size(); ++i) {
    depth += static_cast<int>(text[i] == '(') - static_cast<int>(text[i] == ')');
    if (text[i] == ',' && depth == 0) {
      scalars.emplace_back(text.substr(start, i - start));
      start = i + 1;
    }
  }
  if (!text.empty()) {
    scalars.emplace_back(text.substr(start));
  }
  return scalars;
}

Value conformFlag(const Parameter& parameter, const Value& value) {
  const std::string word = toLower(trim(formatValue(parameter, value)));
  if (word == "true" || word == "1" || word == "on" || word == "yes") {
    return true;
  }
  if (word == "false" || word == "0" || word == "off" || word == "no") {
    return false;
  }
  refuse(parameter, value, "true or false.");
}

Value conformChoice(const Parameter& parameter, const Value& value) {
  const std::string word = toLower(trim(formatValue(parameter, value)));
  for (const std::string& choice : parameter.choices) {
    if (toLower(choice) == word) {
      return choice;
    }
  }
  refuse(parameter, value,
         listNames(parameter.choices, "or") + (parameter.remedy.empty() ? "." : ". ") +
             parameter.remedy);
}

// Blank fields, or the words that an empty one shows.
bool meansEmpty(const Parameter& parameter, const Scalars& scalars) {
  return std::ranges::all_of(scalars, [&](const Scalar& scalar) {
    const std::string word = toLower(trim(scalar.text()));
    return scalar.isExpression() && (word.empty() || word == parameter.whenEmpty);
  });
}

Value conformNumbers(const Parameter& parameter, const Value& value) {
  Scalars scalars;
  if (value.is<Scalars>()) {
    scalars = value.as<Scalars>();
  } else if (value.is<std::string>()) {
    scalars = splitList(value.as<std::string>());
  }
  if (parameter.kind == Kind::Color && scalars.size() == 3) {
    scalars.emplace_back(1);
  }
  const std::size_t count = parameter.components.size();
  if (!parameter.whenEmpty.empty() && !value.is<bool>() && meansEmpty(parameter, scalars)) {
    return Scalars();
  }
  const auto isBlank = [](const Scalar& scalar) { return trim(scalar.text()).empty(); };
  if (scalars.size() != count ||
      (!parameter.whenEmpty.empty() && std::ranges::any_of(scalars, isBlank))) {
    refuse(parameter, value,
           count == 1 ? "one number or expression, with a point for decimals."
                      : fmt::format("{} numbers or expressions, for {}.", count,
                                    listNames(parameter.components, "and")));
  }
  if (parameter.range.allowsAutomatic && toLower(scalars.front().text()) == "auto") {
    return automatic;
  }
  return scalars;
}

// Rows end at a semicolon or a line break. Cells end at a comma or, as from a spreadsheet, a tab.
Scalars splitTable(const Parameter& parameter, std::string text) {
  std::replace(text.begin(), text.end(), '\n', ';');
  Scalars cells;
  std::istringstream rows(text);
  for (std::string row; std::getline(rows, row, ';');) {
    row = trim(row);
    std::replace(row.begin(), row.end(), '\t', ',');
    const Scalars rowCells = splitList(row);
    if (!rowCells.empty() && rowCells.size() != parameter.components.size()) {
      throw InputError(
          fmt::format("{} has the row {}, but each row must have {} numbers, for {}, with a point "
                      "for decimals.",
                      parameter.name, quote(row), parameter.components.size(),
                      listNames(parameter.components, "and")));
    }
    cells.insert(cells.end(), rowCells.begin(), rowCells.end());
  }
  return cells;
}

// As in a deck: 1D-3 is 0.001, and 90D is in degrees.
Scalar fromDeckNumber(const Scalar& scalar) {
  const std::string text = toLower(trim(scalar.text()));
  const std::size_t letter = text.rfind('d');
  if (letter == std::string::npos) {
    return scalar;
  }
  std::string number = text.starts_with('+') ? text.substr(1) : text;
  const bool isInDegrees = number.ends_with('d');
  if (isInDegrees) {
    number.pop_back();
  }
  std::replace(number.begin(), number.end(), 'd', 'e');
  if (!parseNumber(number)) {
    return scalar;
  }
  return isInDegrees ? number + " deg" : number;
}

// Numbers between commas, semicolons or line breaks, perhaps within USER( ).
Scalars splitPlainList(const Parameter& parameter, const Value& value) {
  std::string text(trim(value.as<std::string>()));
  const std::size_t bracket = text.find('(');
  if (bracket != std::string::npos && toLower(trim(text.substr(0, bracket))) == "user") {
    if (!text.ends_with(')')) {
      refuse(parameter, value, "of the form USER(1, 2.5, 90D), with its closing bracket.");
    }
    text = text.substr(bracket + 1, text.size() - bracket - 2);
  }
  const bool hasCommas = text.find(',') != std::string::npos;
  std::replace(text.begin(), text.end(), '\n', hasCommas ? ' ' : ',');
  std::replace(text.begin(), text.end(), ';', ',');
  Scalars scalars = splitList(text);
  for (Scalar& scalar : scalars) {
    if (trim(scalar.text()).empty()) {
      refuse(parameter, value, "numbers or expressions, with one comma between each two.");
    }
    scalar = fromDeckNumber(scalar);
  }
  return scalars;
}

Value conformText(const Parameter& parameter, const Value& value) {
  if (value == Value()) {
    return parameter.defaultValue;
  }
  const auto isControl = [](char letter) { return static_cast<unsigned char>(letter) < ' '; };
  if (!value.is<std::string>() || std::ranges::any_of(trim(value.as<std::string>()), isControl)) {
    refuse(parameter, value, "one line of text.");
  }
  std::string text(trim(value.as<std::string>()));
  if (text.empty()) {
    return parameter.defaultValue;
  }
  if (parameter.kind != Kind::Subroutine) {
    return text;
  }
  return FunctionPointer(std::make_shared<SubroutineFile>(std::move(text)));
}

// In the text of rows, which files and panels use, a line break or a tab would end the cell.
Value withCellsOnOneLine(const Value& value) {
  const auto isBreak = [](char letter) { return letter == '\n' || letter == '\t'; };
  const auto isBroken = [&](const Scalar& cell) {
    return cell.isExpression() && std::ranges::any_of(cell.text(), isBreak);
  };
  if (std::ranges::none_of(value.as<Scalars>(), isBroken)) {
    return value;
  }
  Scalars cells;
  for (const Scalar& cell : value.as<Scalars>()) {
    std::string text = cell.text();
    std::ranges::replace_if(text, isBreak, ' ');
    cells.emplace_back(text);
  }
  return cells;
}

Value conformRows(const Parameter& parameter, const Value& value) {
  if (parameter.isPlainList() && value.is<std::string>()) {
    return splitPlainList(parameter, value);
  }
  const Value cells =
      value.is<std::string>() ? splitTable(parameter, value.as<std::string>()) : value;
  const std::size_t rowLength = parameter.components.size();
  const bool isTable = parameter.kind == Kind::Table;
  if (!cells.is<Scalars>() || cells.as<Scalars>().size() % rowLength != 0 ||
      (isTable && cells.as<Scalars>().size() == rowLength)) {
    refuse(parameter, value,
           fmt::format("{}rows of {}.", isTable ? "at least two " : "",
                       listNames(parameter.components, "and")));
  }
  return withCellsOnOneLine(cells);
}

}  // namespace

Value conform(const Parameter& parameter, const Value& value) {
  if (value.is<FunctionPointer>()) {
    const bool isFunction = parameter.kind == Kind::Function && subroutineFileIn(value) == nullptr;
    if (!isFunction && (parameter.kind != Kind::Subroutine || codeIn(value) == nullptr)) {
      throw InputError(fmt::format("{} takes no function. Give it a value.", parameter.name));
    }
    return value;
  }
  if (parameter.kind == Kind::Flag) {
    return conformFlag(parameter, value);
  }
  if (parameter.kind == Kind::Choice) {
    return conformChoice(parameter, value);
  }
  if (parameter.kind == Kind::Reference) {
    if (!value.is<ItemId>()) {
      refuse(parameter, value, "the name of an item.");
    }
    return value;
  }
  if (parameter.kind == Kind::References) {
    if (!value.is<ItemIds>()) {
      refuse(parameter, value, "a list of the names of items.");
    }
    return value;
  }
  if (parameter.kind == Kind::Text || parameter.kind == Kind::File ||
      parameter.kind == Kind::Subroutine) {
    return conformText(parameter, value);
  }
  if (parameter.hasRows()) {
    return conformRows(parameter, value);
  }
  return conformNumbers(parameter, value);
}

std::string formatValue(const Parameter& parameter, const Value& value) {
  if (value.is<bool>()) {
    return value.as<bool>() ? "true" : "false";
  }
  if (value.is<std::string>()) {
    return value.as<std::string>();
  }
  if (const SubroutineFile* file = subroutineFileIn(value)) {
    return file->name();
  }
  if (const CodeFunction* code = codeIn(value)) {
    return code->name().empty() ? "Python function" : "Python: " + code->name();
  }
  if (parameter.range.allowsAutomatic && value == Value(automatic)) {
    return "auto";
  }
  std::string text;
  if (value.is<Scalars>()) {
    const auto& scalars = value.as<Scalars>();
    for (std::size_t i = 0; i < scalars.size(); ++i) {
      const bool beginsRow = parameter.hasRows() && i % parameter.components.size() == 0;
      if (i > 0) {
        text += beginsRow && !parameter.isPlainList() ? "; " : ", ";
      }
      text += scalars[i].text();
    }
  }
  return text;
}

}  // namespace pivotry
