#pragma once

#include <cstdint>
#include <vector>

namespace pivotry {

struct Image {
  int width = 0;
  int height = 0;
  std::vector<std::uint8_t> rgba;  ///< Rows from the top.
};

}  // namespace pivotry
