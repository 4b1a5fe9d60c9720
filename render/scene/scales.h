#pragma once

#include <cmath>
#include <string>

namespace pivotry {

/// The largest of 1, 2 and 5 times a power of ten that is not above a positive number.
inline double roundNumberBelow(double number) {
  const double decade = std::pow(10, std::floor(std::log10(number)));
  const double leading = number / decade;
  return decade * (leading < 2 ? 1 : (leading < 5 ? 2 : 5));
}

struct LabelUnit {
  std::string name;
  double inSi = 1;
};

/// In which a picture gives its values.
struct LabelUnits {
  LabelUnit force{"N"};
  LabelUnit torque{"N·m"};
  LabelUnit velocity{"m/s"};
  LabelUnit stress{"MPa", 1e6};
};

}  // namespace pivotry
