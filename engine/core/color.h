#pragma once

namespace pivotry {

/// sRGB and opacity, each from 0 to 1.
struct Color {
  float red = 0;
  float green = 0;
  float blue = 0;
  float alpha = 1;

  bool operator==(const Color&) const = default;
};

}  // namespace pivotry
