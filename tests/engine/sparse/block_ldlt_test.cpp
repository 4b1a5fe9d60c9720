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
