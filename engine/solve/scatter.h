#pragma once

#include <cstdint>

namespace pivotry {

/// Numbers between -1 and 1 with no pattern that a model could share. They are the same every time.
class Scatter {
 public:
  double next() {
    state_ = state_ * 6364136223846793005U + 1442695040888963407U;
    return static_cast<double>(state_ >> 11U) * 0x1p-52 - 1;
  }

 private:
  std::uint64_t state_ = 1;
};

}  // namespace pivotry
