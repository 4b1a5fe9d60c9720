#include "ui/display_units.h"

#include <cmath>
#include <numbers>

#include "ui/theme.h"

namespace pivotry {

QString prettyUnit(const std::string& unit) {
  return toQt(unit).replace("*", "·").replace("^2", "²").replace("^3", "³");
}

QString describeQuantity(double value, const std::string& unit) {
  const auto number = [](double size, int decimals) {
    const double rounded = std::round(size * std::pow(10, decimals)) / std::pow(10, decimals);
    return std::abs(size) < 1e6
               ? QString::number(rounded + 0.0, 'f', std::abs(size) < 1e3 ? decimals : 0)
               : QString::number(size, 'g', 2);
  };
  if (unit == "rad" || unit == "rad/s") {
    return number(value * 180 / std::numbers::pi, 1) + (unit == "rad" ? "°" : "°/s");
  }
  if (unit.starts_with('m') && std::abs(value) < 1) {
    return number(1000 * value, 1) + " m" + toQt(unit);
  }
  return number(value, std::abs(value) < 10 ? 3 : 1) + " " + prettyUnit(unit);
}

Scalar scalarFromEntry(const QString& text, const std::string& /*unit*/) {
  return text.trimmed().toStdString();
}

}  // namespace pivotry
