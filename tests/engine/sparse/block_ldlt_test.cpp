#include "engine/sparse/block_ldlt.h"

#include <random>

#include "engine/sparse/minimum_degree.h"
#include "engine/system/elimination.h"
#include "support/checks.h"
#include "support/models.h"

namespace pivotry::test {
namespace {

Mat6 randomBlock(std::mt19937& random, int rows, int columns) {
  std::uniform_real_distribution<double> uniform(-1, 1);
  Mat6 block = Mat6::Zero();
  for (int i = 0; i < rows; ++i) {
    for (int j = 0; j < columns; ++j) {
      block(i, j) = uniform(random);
    }
  }
  return block;
}

TEST(BlockLdlt, RecoversAKnownSolutionOnARandomPatternOfMixedSizes) {
  constexpr int count = 40;
  std::mt19937 random(1);
  BlockPattern pattern;
  std::vector<std::vector<int>> neighbours(count);
  std::vector<BlockPivots> pivots;
  std::vector<Vec6> expected;
  for (int block = 0; block < count; ++block) {
    const int size = random() % 2 == 0 ? 3 : 6;
    pattern.sizes.push_back(size);
    pivots.push_back({.active = (1U << size) - 1});
    expected.emplace_back(randomBlock(random, size, 1).col(0));
    for (int link = 0; link < 2; ++link) {
      pattern.links.push_back({block, static_cast<int>(random() % count)});
      neighbours[block].push_back(pattern.links.back().second);
    }
  }

  BlockMatrix matrix(std::make_shared<BlockLayout>(pattern, minimumDegreeOrder(neighbours), false));
  std::vector<Vec6> x;
  for (int block = 0; block < count; ++block) {
    const double diagonal = block % 3 == 0 ? -40 : 40;
    matrix.addToDiagonal(block, diagonal * Mat6::Identity());
    x.emplace_back(diagonal * expected[block]);
  }
  for (int link = 0; link < std::ssize(pattern.links); ++link) {
    const auto [row, column, isOptional] = pattern.links[link];
    const Mat6 block = randomBlock(random, pattern.sizes[row], pattern.sizes[column]);
    matrix.addToLink(link, block);
    x[row] += block * expected[column];
    x[column] += block.transpose() * expected[row];
  }

  ASSERT_FALSE(factorInPlace(matrix, pivots));
  solveInPlace(matrix, x);
  for (int block = 0; block < count; ++block) {
    EXPECT_LT((x[block] - expected[block]).norm(), 1e-13) << block;
  }
}

TEST(BlockLdlt, DropsADependentRowOnlyWhereThatIsAllowed) {
  const auto layout = std::make_shared<BlockLayout>(BlockPattern{{3}}, std::vector{0}, false);
  Mat6 rankTwo = Mat6::Zero();
  rankTwo.topLeftCorner<3, 3>() << 1, 1, 0, 1, 1, 0, 0, 0, 2;
  for (const bool mayDrop : {true, false}) {
    BlockMatrix matrix(layout);
    matrix.addToDiagonal(0, rankTwo);
    std::vector<BlockPivots> pivots = {{Vec6::Constant(1e-8), mayDrop, 0b111}};
    const std::optional<SingularPivot> failure = factorInPlace(matrix, pivots);
    EXPECT_EQ(failure ? failure->row : -1, mayDrop ? -1 : 1);
    EXPECT_EQ(pivots[0].dropped, mayDrop ? 0b010 : 0);
  }
}

// In the plane, the first point is tied to the second, and both also along z, which takes no part.
TEST(BlockLdlt, SolvesForPointsInThePlane) {
  const BlockPattern pattern{{3, 3}, {{0, 1}}};
  const Eigen::Matrix2d own{{4, 1}, {1, -3}};
  const Eigen::Matrix2d link{{1, 2}, {0, 1}};
  const Eigen::Vector2d first(1, -2);
  const Eigen::Vector2d second(3, 5);
  for (const std::vector<int>& order : {std::vector{0, 1}, std::vector{1, 0}}) {
    BlockMatrix matrix(std::make_shared<BlockLayout>(pattern, order, false));
    matrix.addPlanarToDiagonal(0, own);
    matrix.addMassToDiagonal(1, 7);
    matrix.addPlanarToLink(0, link);
    matrix.addMassToLink(0, 0.5);
    std::vector<Vec6> x(2, Vec6::Ones());
    x[0].head<2>() = own * first + link * second + 0.5 * second;
    x[1].head<2>() = 7 * second + link.transpose() * first + 0.5 * first;
    std::vector<BlockPivots> pivots(2, {.active = 0b11});

    ASSERT_FALSE(factorInPlace(matrix, pivots));
    solveInPlace(matrix, x);
    EXPECT_LT((x[0] - Vec6(1, -2, 0, 0, 0, 0)).norm(), 1e-14);
    EXPECT_LT((x[1] - Vec6(3, 5, 0, 0, 0, 0)).norm(), 1e-14);
  }
}

TEST(BlockLdlt, NamesThePlanarRowWhosePivotIsBelowItsFloor) {
  const auto layout = std::make_shared<BlockLayout>(BlockPattern{{3}}, std::vector{0}, false);
  const auto failedRowOf = [&](const Eigen::Matrix2d& block) {
    BlockMatrix matrix(layout);
    matrix.addPlanarToDiagonal(0, block);
    std::vector<BlockPivots> pivots = {{Vec6::Constant(1e-3), false, 0b11}};
    return factorInPlace(matrix, pivots).value_or(SingularPivot{0, -1}).row;
  };
  EXPECT_EQ(failedRowOf(Eigen::Matrix2d{{5e-4, 0}, {0, 1}}), 0);
  EXPECT_EQ(failedRowOf(Eigen::Matrix2d{{100, 10}, {10, 1.0005}}), 1);
  EXPECT_EQ(failedRowOf(Eigen::Matrix2d{{100, 10}, {10, 1.002}}), -1);
}

TEST(Elimination, ATreeMakesNoFill) {
  Workbench bench;
  std::vector<ItemId> bodies = {bench.ground};
  std::mt19937 random(2);
  for (int i = 0; i < 200; ++i) {
    const ItemId parent = bodies[random() % bodies.size()];
    bodies.push_back(createRigidBody(bench, "body " + std::to_string(i), {}));
    createJoint(bench, "JointRevolute", "hinge " + std::to_string(i), {parent, bodies.back()});
  }
  const SystemPointer system = bench.compiled();
  const BlockLayout& layout = *system->elimination->layout;
  EXPECT_EQ(layout.columns.size(), 400U);
  for (const BlockLayout::Column& column : layout.columns) {
    EXPECT_LE(column.endEntry - column.firstEntry, 1);
  }
}

}  // namespace
}  // namespace pivotry::test
