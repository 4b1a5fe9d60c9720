#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace pivotry {

/// Powers of length, mass and time. An angle has none.
struct Dimension {
  int length = 0;
  int mass = 0;
  int time = 0;

  bool operator==(const Dimension&) const = default;
  Dimension operator*(const Dimension& other) const {
    return {length + other.length, mass + other.mass, time + other.time};
  }
  Dimension power(int exponent) const {
    return {length * exponent, mass * exponent, time * exponent};
  }
};

/// "a length", or the SI unit of a dimension that has no common name.
std::string describe(const Dimension& dimension);

struct Unit {
  double inSi = 1;
  Dimension dimension;
};

std::optional<Unit> findUnit(std::string_view name);
std::vector<std::string> unitNames();

}  // namespace pivotry
