#include "engine/properties/dice.h"

#include <cstdlib>

#include <fmt/core.h>
#include <gtest/gtest.h>

namespace pivotry::test {

void forEachSeed(int usualCount, const std::function<void(Dice&)>& check) {
  const char* asked = std::getenv("PIVOTRY_SEEDS");
  const std::string range = asked != nullptr ? asked : fmt::format("1-{}", usualCount);
  const std::uint64_t last = std::stoull(range.substr(range.find('-') + 1));
  for (std::uint64_t seed = std::stoull(range); seed <= last; ++seed) {
    SCOPED_TRACE(fmt::format("Repeat it with PIVOTRY_SEEDS={}", seed));
    Dice dice(seed);
    try {
      check(dice);
    } catch (const std::exception& error) {
      ADD_FAILURE() << error.what();
    }
  }
}

}  // namespace pivotry::test
