#include "engine/system/mass_coupling.h"

#include <gtest/gtest.h>

namespace pivotry::test {
namespace {

TEST(MassCouplings, ThoseOfOnePairOfNodesAddUpInEitherOrder) {
  const std::vector<MassCoupling> merged =
      mergedByNodes({{3, 4, 0, 2.0}, {1, 2, 1, 0.25}, {4, 3, 2, -0.5}});
  ASSERT_EQ(merged.size(), 2U);
  EXPECT_EQ(merged[0].mass, 0.25);
  EXPECT_EQ(merged[1].mass, 1.5);
  EXPECT_EQ(merged[1].link, 0);
}

// Those of a cable without mass still say which nodes hang together.
TEST(MassCouplings, TwoThatCancelGoButZerosStay) {
  const std::vector<MassCoupling> merged =
      mergedByNodes({{1, 2, 0, 2.0}, {1, 2, 1, -2.0}, {3, 4, 2, 0.0}, {3, 4, 3, 0.0}});
  ASSERT_EQ(merged.size(), 1U);
  EXPECT_EQ(merged[0].first, 3);
}

}  // namespace
}  // namespace pivotry::test
