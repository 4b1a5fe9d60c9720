#include "engine/io/tables/table_cells.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include "engine/core/text.h"

namespace pivotry {
namespace {

constexpr std::string_view digits = "0123456789";
constexpr std::size_t none = std::string_view::npos;
constexpr std::size_t longestNumber = 400;
constexpr std::size_t longestUnit = 24;

std::string withPlainSigns(std::string_view given) {
  static const std::vector<std::pair<std::string_view, std::string_view>> spellings = {
      {"\u00A0", " "},      {"\u2009", " "}, {"\u202F", " "}, {"\u2212", "-"},
      {"\u2013", "-"},      {"\u2019", "'"}, {"·", "*"},      {"\u22C5", "*"},
      {"\u03BC", "\u00B5"}, {"\u00BA", "°"}, {"²", "^2"},     {"³", "^3"}};
  std::string text(given);
  if (std::ranges::any_of(text, [](unsigned char letter) { return letter >= 0x80; })) {
    for (const auto& [special, plain] : spellings) {
      for (std::size_t at = text.find(special); at != none; at = text.find(special, at)) {
        text.replace(at, special.size(), plain);
      }
    }
  }
  return std::string(trim(text));
}

// By other spellings, in lower case. "mn" is left out as unclear, and "nm" is no torque.
std::map<std::string, std::string> makeOtherUnitNames() {
  std::map<std::string, std::string> names = {
      {"sec", "s"},         {"second", "s"},      {"msec", "ms"},    {"millisecond", "ms"},
      {"minute", "min"},    {"hour", "h"},        {"degree", "deg"}, {"grad", "deg"},
      {"radian", "rad"},    {"turn", "rev"},      {"meter", "m"},    {"metre", "m"},
      {"millimeter", "mm"}, {"millimetre", "mm"}, {"inch", "in"},    {"inches", "in"},
      {"newton", "N"}};
  for (const auto& [word, name] : std::map(names)) {
    names.emplace(word + "s", name);
  }
  for (const std::string& name : unitNames()) {
    if (toLower(name) != "mn") {
      names.emplace(toLower(name), name);
    }
  }
  return names;
}

// A name, perhaps with a power.
std::optional<Unit> factorSpelled(std::string_view text) {
  static const std::map<std::string, std::string> otherNames = makeOtherUnitNames();
  int power = 1;
  if (const std::size_t caret = text.find('^'); caret != none) {
    const std::optional<double> given = parseNumber(text.substr(caret + 1));
    if (!given || !(std::abs(*given) <= 4) || *given != std::round(*given)) {
      return std::nullopt;
    }
    power = static_cast<int>(*given);
    text = text.substr(0, caret);
  }
  std::optional<Unit> unit = findUnit(text);
  if (const auto other = otherNames.find(toLower(text));
      !unit && other != otherNames.end() && text != "nm") {
    unit = findUnit(other->second);
  }
  if (!unit) {
    return std::nullopt;
  }
  return Unit{std::pow(unit->inSi, power), unit->dimension.power(power)};
}

// Digits, in which one other sign may set off each three.
std::optional<std::string> withoutGrouping(std::string_view whole) {
  const std::size_t first = whole.find_first_not_of(digits);
  if (first == none) {
    return std::string(whole);
  }
  if (first == 0 || first > 3 || whole[0] == '0' || (whole.size() - first) % 4 != 0) {
    return std::nullopt;
  }
  std::string plain(whole.substr(0, first));
  for (std::size_t at = first; at < whole.size(); at += 4) {
    const std::string_view group = whole.substr(at + 1, 3);
    if (whole[at] != whole[first] || group.find_first_not_of(digits) != none) {
      return std::nullopt;
    }
    plain += group;
  }
  return plain;
}

// "5," and ",5" are pieces of a line with commas, whereas "5." and ".5" are numbers. One with an
// exponent has no thousands.
std::optional<double> valueOf(std::string_view mantissa, const std::string& exponent, char mark) {
  const std::size_t place = mantissa.find(mark);
  const std::string_view fraction = place != none ? mantissa.substr(place + 1) : "";
  const std::optional<std::string> whole = withoutGrouping(mantissa.substr(0, place));
  if (!whole || fraction.find_first_not_of(digits) != none ||
      (!exponent.empty() && whole->size() != mantissa.substr(0, place).size()) ||
      (mark == ',' && place != none && (whole->empty() || fraction.empty()))) {
    return std::nullopt;
  }
  return parseNumber(*whole + "." + std::string(fraction) + exponent);
}

// Takes "e-3", or Fortran's "D-3", from the front.
std::string takeExponent(std::string_view& text) {
  if (text.size() < 2 || text.find_first_of("eEdD") != 0) {
    return {};
  }
  const std::size_t first = text[1] == '+' || text[1] == '-' ? 2 : 1;
  const std::size_t end = std::min(text.find_first_not_of(digits, first), text.size());
  if (end == first) {
    return {};
  }
  std::string exponent(text.substr(0, end));
  exponent.front() = 'e';
  text.remove_prefix(end);
  return exponent;
}

std::string_view withoutBrackets(std::string_view text) {
  text = trim(text);
  static const std::set<std::string> pairs = {"[]", "()", "{}", "<>"};
  const bool hasBrackets = text.size() > 1 && pairs.contains({text.front(), text.back()});
  return hasBrackets ? trim(text.substr(1, text.size() - 2)) : text;
}

// The name before `open`, and the unit between the two.
std::optional<Heading> splitAt(std::string_view cell, std::size_t open, std::size_t close) {
  if (open == none || close == none || close < open) {
    return std::nullopt;
  }
  return Heading{std::string(cell), std::string(trim(cell.substr(0, open))),
                 unitInRowOfUnits(cell.substr(open + 1, close - open - 1))};
}

std::optional<Heading> withUnitInBrackets(std::string_view cell) {
  if (std::optional<Heading> heading = splitAt(cell, cell.rfind('['), cell.rfind(']'))) {
    return heading;
  }
  for (const std::string_view pair : {"{}", "<>"}) {
    const std::size_t open = cell.rfind(pair[0]);  // F_{x} has an index.
    if (open != none && open > 0 && cell.ends_with(pair[1]) && cell[open - 1] != '_' &&
        cell[open - 1] != '^') {
      return splitAt(cell, open, cell.size() - 1);
    }
  }
  const std::optional<Heading> heading = splitAt(cell, cell.rfind('('), cell.rfind(')'));
  static const std::set<std::string> arguments = {"t", "x", "q", "q1", "v", "phi", "theta", "φ"};
  return heading && !arguments.contains(heading->unit) ? heading : std::nullopt;
}

bool mayBeWord(std::string_view unit) {
  static const std::set<std::string> words = {"in", "min", "bar", "turn", "second"};
  return unit.size() == 1 || words.contains(toLower(unit));
}

// "angle°" or "speed°/s", but "N°" heads a count.
std::optional<Heading> withDegreeSign(std::string_view cell) {
  const std::size_t at = std::min(cell.find("°"), cell.find("\u00BA"));
  if (at == none || at == 0 || toLower(cell.substr(0, at)) == "n" ||
      std::string_view("/_, (").find(cell[at - 1]) != none || !unitSpelled(cell.substr(at))) {
    return std::nullopt;
  }
  return Heading{std::string(cell), std::string(cell.substr(0, at)), std::string(cell.substr(at))};
}

// "angleDeg" or "ForceKN". In "peakN", the k may belong to either.
std::optional<Heading> withUnitFromCapital(std::string_view cell) {
  for (std::size_t at = 2; at < cell.size(); ++at) {
    if (cell[at] < 'A' || cell[at] > 'Z' || cell[at - 1] < 'a' || cell[at - 1] > 'z') {
      continue;
    }
    const bool hasPrefix = findUnit(cell.substr(at - 1, longestUnit)).has_value();
    const std::size_t start = hasPrefix ? at - 1 : at;
    const std::string_view unit = cell.substr(start);
    if (unit.size() > 1 && unitSpelled(unit)) {
      return Heading{std::string(cell), std::string(cell.substr(0, start)), std::string(unit),
                     hasPrefix || mayBeWord(unit)};
    }
  }
  return std::nullopt;
}

// The longest end that is a unit, so that "v/m/s" is in m/s.
std::optional<Heading> withUnitAtEnd(std::string_view cell) {
  constexpr std::string_view signs = "/_, ";
  for (std::size_t at = cell.find_first_of(signs, 1); at != none;
       at = cell.find_first_of(signs, at + 1)) {
    std::string_view end = trim(cell.substr(at + 1));
    const bool followsIn = toLower(end.substr(0, 3)) == "in ";
    std::string unit(withoutBrackets(end.substr(followsIn ? 3 : 0, longestUnit + 3)));
    if (cell[at] == '_') {
      std::ranges::replace(unit, '_', '/');  // As in v_mm_s.
    }
    if (unitSpelled(unit)) {
      return Heading{std::string(cell), std::string(trim(cell.substr(0, at))), unit,
                     mayBeWord(unit) && cell[at] != '/' && !followsIn};
    }
  }
  return std::nullopt;
}

}  // namespace

bool isPerMinute(std::string_view text) {
  static const std::set<std::string> spellings = {"1/min", "1 / min", "min^-1", "min-1", "min⁻¹"};
  return spellings.contains(toLower(withPlainSigns(text)));
}

bool namesTime(std::string_view name) {
  static const std::set<std::string> times = {"t", "time", "zeit", "temps", "tiempo", "tempo"};
  return times.contains(toLower(name));
}

std::optional<Unit> unitSpelled(std::string_view text) {
  if (text.size() > longestUnit) {
    return std::nullopt;
  }
  std::string plain = withPlainSigns(text);
  if (const std::string lower = toLower(plain);
      lower == "u/min" || lower == "r/min" || isPerMinute(plain)) {
    plain = "rpm";
  }
  Unit product;
  bool divides = false;
  for (std::string_view rest = plain; !rest.empty();) {
    std::size_t end = rest.find_first_of("*/ .-");
    if (end != none && end > 0 && rest[end - 1] == '^') {
      end = rest.find_first_of("*/ .-", end + 1);
    }
    const std::optional<Unit> factor = factorSpelled(rest.substr(0, end));
    if (!factor) {
      return std::nullopt;
    }
    product.inSi *= divides ? 1 / factor->inSi : factor->inSi;
    product.dimension = product.dimension * factor->dimension.power(divides ? -1 : 1);
    if (end == none) {
      return product;
    }
    const std::size_t next = std::min(rest.find_first_not_of("*/ .-", end), rest.size());
    divides = rest.substr(end, next - end).find('/') != none;
    rest.remove_prefix(next);
  }
  return std::nullopt;
}

std::optional<CellNumber> numberIn(std::string_view cell) {
  if (cell.size() > longestNumber) {
    return std::nullopt;
  }
  const std::string plain = withPlainSigns(cell);
  std::string_view rest = plain;
  const double sign = rest.starts_with('-') ? -1 : 1;
  rest.remove_prefix(rest.starts_with('-') || rest.starts_with('+') ? 1 : 0);
  const auto isOfMantissa = [](char letter) {
    return isDigit(letter) || letter == '.' || letter == ',' || letter == '\'' || letter == ' ';
  };
  const std::string_view mantissa =
      trim({rest.begin(), std::ranges::find_if_not(rest, isOfMantissa)});
  rest = trim(rest).substr(mantissa.size());
  const std::string exponent = takeExponent(rest);
  CellNumber number{valueOf(mantissa, exponent, '.'), valueOf(mantissa, exponent, ',')};
  number.unit = trim(rest);
  if ((!number.withPoint && !number.withComma) ||
      (!number.unit.empty() && !unitSpelled(number.unit))) {
    return std::nullopt;
  }
  for (std::optional<double>* value : {&number.withPoint, &number.withComma}) {
    if (*value) {
      **value *= sign;
    }
  }
  number.isGrouped = (!number.withComma && mantissa.find(',') != none) ||
                     (!number.withPoint && mantissa.find('.') != none);
  return number;
}

bool standsForNumber(std::string_view cell) {
  static const std::set<std::string> words = {"nan",      "-nan",      "inf", "+inf", "-inf",
                                              "infinity", "-infinity", "n/a", "na",   "null"};
  const bool isSheetError = cell.size() > 1 && cell[0] == '#' && cell.find(' ') == none &&
                            (cell.ends_with('!') || cell.ends_with('?') || cell.ends_with('#') ||
                             cell == "#N/A" || cell == "#NV");
  return isSheetError || words.contains(toLower(cell));
}

Heading headingIn(std::string_view cell) {
  const bool isQuotient = cell.find("/(") != none || cell.find("/ (") != none;
  std::optional<Heading> heading = isQuotient ? std::nullopt : withUnitInBrackets(cell);
  for (const auto split : {withDegreeSign, withUnitAtEnd, withUnitFromCapital}) {
    heading = heading ? heading : split(cell);
  }
  return heading.value_or(Heading{std::string(cell), std::string(cell)});
}

std::string unitInRowOfUnits(std::string_view cell) {
  const std::string_view unit = withoutBrackets(cell);
  return unit == "-" || unit == "1" ? "" : std::string(unit);
}

}  // namespace pivotry
