#include "ui/display_units.h"

#include <QSettings>
#include <algorithm>
#include <cmath>
#include <map>

#include <fmt/core.h>

#include "engine/expr/expression.h"
#include "ui/plain_text.h"

namespace pivotry {
namespace {

constexpr std::array settingsKeys = {"units/length", "units/angle", "units/angularSpeed",
                                     "units/mass", "units/force"};

// Rates per angle stay per radian, as data sheets give them.
std::map<std::string, DisplayUnit> unitsFor(const DisplayUnits::Choice& choice) {
  const auto& [length, angle, angularSpeed, mass, force] = choice;
  const std::map<std::string, std::string> names = {
      {"m", length},
      {"m/s", length + "/s"},
      {"m/s^2", length + "/s^2"},
      {"m/rad", length + "/rad"},
      {"m^2", length + "^2"},
      {"m^3", length + "^3"},
      {"rad", angle},
      {"rad/s", angularSpeed},
      {"rad/s^2", angle + "/s^2"},
      {"kg", mass},
      {"kg*m^2", mass + "*" + length + "^2"},
      {"kg/m^3", mass == "lb" && length == "in" ? "lb/in^3" : "kg/m^3"},
      {"kg/m", mass + "/" + length},
      {"kg*m", mass + "*" + length},
      {"Pa", force == "lbf" ? "psi" : "MPa"},
      {"N", force},
      {"N/m", force + "/" + length},
      {"N*s/m", force + "*s/" + length},
      {"N*m", force + "*" + length},
      {"N*m^2", force + "*" + length + "^2"},
      {"N*m/rad", force + "*" + length + "/rad"},
      {"N*m*s/rad", force + "*" + length + "*s/rad"}};
  std::map<std::string, DisplayUnit> units;
  for (const auto& [si, name] : names) {
    units[si] = {name, Expression::parse("1 " + name).evaluate()};
  }
  return units;
}

double rounded(double number, int digits) {
  return Scalar(fmt::format("{:.{}g}", number, digits)).number() + 0.0;
}

QString withUnit(const QString& number, const std::string& unit) {
  const QString name = prettyUnit(unit).replace("deg", "°");
  return number + (name.isEmpty() || name.startsWith("°") ? "" : " ") + name;
}

}  // namespace

DisplayUnits::DisplayUnits() {
  const QSettings settings;
  for (int kind = 0; kind < KindCount; ++kind) {
    const std::vector<std::string>& names = offered(static_cast<Kind>(kind));
    const std::string saved = settings.value(settingsKeys.at(kind)).toString().toStdString();
    choice_.at(kind) = std::ranges::count(names, saved) > 0 ? saved : names.front();
  }
}

DisplayUnits& DisplayUnits::instance() {
  // It is never destroyed, since the thread that made it may end before the program does.
  static auto* units = new DisplayUnits;
  return *units;
}

const std::vector<std::string>& DisplayUnits::offered(Kind kind) {
  static const std::array<std::vector<std::string>, KindCount> names = {{{"m", "cm", "mm", "in"},
                                                                         {"deg", "rad"},
                                                                         {"deg/s", "rad/s", "rpm"},
                                                                         {"kg", "g", "lb"},
                                                                         {"N", "kN", "lbf"}}};
  return names.at(kind);
}

void DisplayUnits::choose(const Choice& choice) {
  choice_ = choice;
  QSettings settings;
  for (int kind = 0; kind < KindCount; ++kind) {
    settings.setValue(settingsKeys.at(kind), toQt(choice.at(kind)));
  }
  Q_EMIT changed();
}

DisplayUnit displayUnit(const std::string& unit) {
  static DisplayUnits::Choice choice;
  static std::map<std::string, DisplayUnit> units;
  if (choice != DisplayUnits::instance().choice()) {
    choice = DisplayUnits::instance().choice();
    units = unitsFor(choice);
  }
  const auto found = units.find(unit);
  return found != units.end() ? found->second : DisplayUnit{unit};
}

QString prettyUnit(const std::string& unit) {
  return prettySpelling(displayUnit(unit).name);
}

QString prettySpelling(const std::string& unit) {
  return toQt(unit).replace("*", "·").replace("^-1", "⁻¹").replace("^2", "²").replace("^3", "³");
}

QString describeQuantity(double value, const std::string& unit) {
  const DisplayUnit shown = displayUnit(unit);
  const double number = value / shown.inSi;
  const double size = std::abs(number);
  if (size >= 1e6) {
    return withUnit(QString::number(number, 'g', 2), unit);
  }
  const bool isSmallUnit = shown.name.starts_with("deg") || shown.name.starts_with("mm");
  const int decimals = size >= 1e3 ? 0 : size >= 10 || isSmallUnit ? 1 : 3;
  const double scale = std::pow(10, decimals);
  return withUnit(QString::number(std::round(number * scale) / scale + 0.0, 'f', decimals), unit);
}

QString describeResult(double value, const std::string& unit) {
  const double number = std::abs(value) < 1e-15 ? 0 : value / displayUnit(unit).inSi;
  return withUnit(QString::number(rounded(number, 4), 'g', 6), unit);
}

Scalar scalarFromEntry(const QString& text, const std::string& unit) {
  Scalar typed = text.trimmed().toStdString();
  const DisplayUnit shown = displayUnit(unit);
  if (typed.isExpression() || typed.number() == 0 || !std::isfinite(typed.number()) ||
      shown.name == unit) {
    return typed;
  }
  return typed.text() + " " + shown.name;
}

Scalar entryFromScalar(const Scalar& stored, const std::string& unit, int digits) {
  const DisplayUnit shown = displayUnit(unit);
  if (stored.isExpression()) {
    const std::string text = stored.text();
    const Scalar bare = text.substr(0, text.find(' '));
    const bool wasTypedBare = !bare.isExpression() && text == bare.text() + " " + shown.name;
    return wasTypedBare ? bare : stored;
  }
  const double number = stored.number() / shown.inSi;
  const double withoutRoundOff = rounded(number, 14);
  if (rounded(number, 10) == withoutRoundOff && std::abs(stored.number()) >= 1e-15) {
    return withoutRoundOff;
  }
  return std::abs(stored.number()) < 1e-13 ? 0 : rounded(number, digits);
}

}  // namespace pivotry
