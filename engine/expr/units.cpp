#include "engine/expr/units.h"

#include <numbers>
#include <utility>

#include <fmt/core.h>

namespace pivotry {
namespace {

constexpr Dimension angle{};
constexpr Dimension length{1, 0, 0};
constexpr Dimension mass{0, 1, 0};
constexpr Dimension duration{0, 0, 1};
constexpr Dimension rate{0, 0, -1};
constexpr Dimension force{1, 1, -2};
constexpr Dimension energy{2, 1, -2};
constexpr Dimension energyRate{2, 1, -3};
constexpr Dimension pressure{-1, 1, -2};

using std::numbers::pi;
constexpr double inch = 0.0254;
constexpr double pound = 0.45359237;
constexpr double poundForce = pound * 9.80665;

const std::vector<std::pair<std::string_view, Unit>>& units() {
  // clang-format off
  static const std::vector<std::pair<std::string_view, Unit>> table = {
      {"m", {1, length}}, {"km", {1e3, length}}, {"cm", {1e-2, length}}, {"mm", {1e-3, length}},
      {"um", {1e-6, length}}, {"µm", {1e-6, length}}, {"in", {inch, length}},
      {"ft", {12 * inch, length}},
      {"kg", {1, mass}}, {"g", {1e-3, mass}}, {"mg", {1e-6, mass}}, {"tonne", {1e3, mass}},
      {"lb", {pound, mass}},
      {"s", {1, duration}}, {"ms", {1e-3, duration}}, {"us", {1e-6, duration}},
      {"µs", {1e-6, duration}}, {"min", {60, duration}}, {"h", {3600, duration}},
      {"rad", {1, angle}}, {"mrad", {1e-3, angle}}, {"deg", {pi / 180, angle}},
      {"°", {pi / 180, angle}}, {"rev", {2 * pi, angle}},
      {"Hz", {1, rate}}, {"kHz", {1e3, rate}}, {"rpm", {pi / 30, rate}},
      {"N", {1, force}}, {"mN", {1e-3, force}}, {"kN", {1e3, force}}, {"MN", {1e6, force}},
      {"lbf", {poundForce, force}},
      {"Nm", {1, energy}}, {"Nmm", {1e-3, energy}}, {"kNm", {1e3, energy}}, {"J", {1, energy}},
      {"kJ", {1e3, energy}},
      {"W", {1, energyRate}}, {"kW", {1e3, energyRate}},
      {"Pa", {1, pressure}}, {"kPa", {1e3, pressure}}, {"MPa", {1e6, pressure}},
      {"GPa", {1e9, pressure}}, {"bar", {1e5, pressure}},
      {"psi", {poundForce / (inch * inch), pressure}},
  };
  // clang-format on
  return table;
}

}  // namespace

std::string describe(const Dimension& dimension) {
  static const std::vector<std::pair<Dimension, std::string>> names = {
      {angle, "an angle or a ratio"},
      {length, "a length"},
      {mass, "a mass"},
      {duration, "a time"},
      {rate, "a rate"},
      {force, "a force"},
      {energy, "a torque or an energy"},
      {length * rate, "a velocity"},
      {length * rate * rate, "an acceleration"},
      {mass * rate * rate, "a stiffness"},
      {mass * length.power(-3), "a density"}};
  for (const auto& [named, name] : names) {
    if (named == dimension) {
      return name;
    }
  }
  std::string unit;
  for (const auto& [symbol, exponent] :
       {std::pair("kg", dimension.mass), {"m", dimension.length}, {"s", dimension.time}}) {
    if (exponent != 0) {
      unit += unit.empty() ? "" : "*";
      unit += exponent == 1 ? symbol : fmt::format("{}^{}", symbol, exponent);
    }
  }
  return "a quantity in " + unit;
}

std::optional<Unit> findUnit(std::string_view name) {
  for (const auto& [symbol, unit] : units()) {
    if (symbol == name) {
      return unit;
    }
  }
  return std::nullopt;
}

std::vector<std::string> unitNames() {
  std::vector<std::string> names;
  for (const auto& entry : units()) {
    names.emplace_back(entry.first);
  }
  return names;
}

}  // namespace pivotry
