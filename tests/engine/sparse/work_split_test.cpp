#include "engine/sparse/work_split.h"

#include <algorithm>

#include <gtest/gtest.h>

namespace pivotry::test {
namespace {

// Two columns under each, down to 64 leaves. The root comes last.
std::vector<ColumnWork> binaryTree(double productsOfEach) {
  constexpr int count = 127;
  std::vector<ColumnWork> columns;
  for (int fromRoot = count - 1; fromRoot >= 0; --fromRoot) {
    columns.push_back({fromRoot > 0 ? count - 1 - (fromRoot - 1) / 2 : -1, productsOfEach});
  }
  return columns;
}

TEST(WorkSplit, AnEvenTreeSharesOnlyItsRoot) {
  const std::vector<ColumnWork> columns = binaryTree(1e6);
  const std::vector<Share> shares = splitWork(columns);
  EXPECT_EQ(std::ranges::count(shares, Share::FirstHalf), 63);
  EXPECT_EQ(std::ranges::count(shares, Share::SecondHalf), 63);
  for (std::size_t column = 0; column + 1 < columns.size(); ++column) {
    const Share above = shares[columns[column].parent];
    EXPECT_TRUE(above == Share::Shared || above == shares[column]) << column;
  }
}

TEST(WorkSplit, LittleWorkIsNotWorthAThread) {
  EXPECT_EQ(std::ranges::count(splitWork(binaryTree(100)), Share::Shared), 127);
}

TEST(WorkSplit, AChainHasNoHalves) {
  std::vector<ColumnWork> columns;
  for (int column = 1; column <= 100; ++column) {
    columns.push_back({column < 100 ? column : -1, 1e7});
  }
  EXPECT_EQ(std::ranges::count(splitWork(columns), Share::Shared), 100);
}

TEST(WorkSplit, SeparateModelsShareNothing) {
  const std::vector<ColumnWork> columns = {{-1, 2e7}, {-1, 1e7}, {-1, 1e7}};
  EXPECT_EQ(splitWork(columns),
            (std::vector{Share::FirstHalf, Share::SecondHalf, Share::SecondHalf}));
}

}  // namespace
}  // namespace pivotry::test
