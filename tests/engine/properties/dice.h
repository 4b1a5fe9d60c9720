#pragma once

#include <cstdint>
#include <functional>
#include <random>
#include <vector>

#include "engine/core/geometry.h"

namespace pivotry::test {

/// Random choices that a seed repeats with any standard library. Draw at most once in a list of a
/// function's arguments, whose order is the compiler's choice.
class Dice {
 public:
  explicit Dice(std::uint64_t seed) : engine_(seed) {}

  std::uint64_t bits() { return engine_(); }
  int below(std::size_t count) { return static_cast<int>(bits() % count); }
  bool oneIn(int count) { return below(count) == 0; }
  double between(double low, double high) {
    return low + (high - low) * static_cast<double>(bits() >> 11U) * 0x1p-53;
  }
  Vec3 vector(double low, double high) {
    return Vec3{between(low, high), between(low, high), between(low, high)};
  }

  template <class Choice>
  Choice oneOf(const std::vector<Choice>& choices) {
    return choices[below(choices.size())];
  }

 private:
  std::mt19937_64 engine_;
};

/// Calls `check` for the seeds from 1 to `usualCount`, or for those that PIVOTRY_SEEDS gives as
/// FIRST-LAST or as one number. Each failure names its seed.
void forEachSeed(int usualCount, const std::function<void(Dice&)>& check);

}  // namespace pivotry::test
