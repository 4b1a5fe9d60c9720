#include "engine/editing/materials.h"

#include <array>

namespace pivotry {

std::span<const Material> materials() {
  static constexpr std::array<Material, 12> table = {{{"Aluminium", 2700},
                                                      {"Steel", 7850},
                                                      {"Cast iron", 7200},
                                                      {"Brass", 8500},
                                                      {"Copper", 8960},
                                                      {"Titanium", 4500},
                                                      {"Glass", 2500},
                                                      {"Carbon fibre", 1600},
                                                      {"Rubber", 1100},
                                                      {"ABS plastic", 1050},
                                                      {"Water", 1000},
                                                      {"Wood", 600}}};
  return table;
}

}  // namespace pivotry
