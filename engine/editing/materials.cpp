#include "engine/editing/materials.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

namespace pivotry {

std::span<const Material> materials() {
  static constexpr std::array<Material, 12> table = {{{"Aluminium", 2700, 69e9, 0.33},
                                                      {"Steel", 7850, 210e9, 0.3},
                                                      {"Cast iron", 7200, 110e9, 0.26},
                                                      {"Brass", 8500, 100e9, 0.34},
                                                      {"Copper", 8960, 117e9, 0.34},
                                                      {"Titanium", 4500, 110e9, 0.34},
                                                      {"Glass", 2500, 70e9, 0.22},
                                                      {"Carbon fibre", 1600, 70e9, 0.3},
                                                      {"Rubber", 1100, 5e6, 0.49},
                                                      {"ABS plastic", 1050, 2.2e9, 0.35},
                                                      {"Water", 1000, 0, 0},
                                                      {"Wood", 600, 11e9, 0.35}}};
  return table;
}

const Material& materialNear(double density) {
  return *std::ranges::min_element(materials(), {}, [=](const Material& material) {
    return std::abs(std::log(material.density / density));
  });
}

const Material& solidNear(double density) {
  return *std::ranges::min_element(materials(), {}, [=](const Material& material) {
    return std::pair(material.youngsModulus == 0, std::abs(std::log(material.density / density)));
  });
}

}  // namespace pivotry
