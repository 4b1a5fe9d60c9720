#include <gtest/gtest.h>

#include "fuzz/mutator.h"
#include "support/checks.h"

namespace pivotry::fuzz {
namespace {

class Fuzz : public testing::TestWithParam<Target> {
 protected:
  Fuzz() { furnish(folder_ / ""); }

  std::string refusalOf(const std::string& bytes) {
    return attempt(GetParam(), bytes, folder_ / "");
  }

 private:
  test::ScratchFolder folder_;
};

TEST_P(Fuzz, SeedsAreAcceptedAndTheirMutantsAreAcceptedOrRefused) {
  Mutator mutator(GetParam());
  unsigned mutation = 0;
  for (const std::string& seed : GetParam().seeds()) {
    EXPECT_EQ(refusalOf(seed), "") << seed;
    for (int count = 0; count < 5; ++count) {
      const std::string mutant = mutator.mutate(seed, ++mutation);
      EXPECT_NO_THROW(refusalOf(mutant)) << mutant;
    }
  }
}

INSTANTIATE_TEST_SUITE_P(, Fuzz, testing::ValuesIn(targets()),
                         [](const auto& each) { return each.param.name; });

}  // namespace
}  // namespace pivotry::fuzz
