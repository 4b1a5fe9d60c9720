// A large matrix is eliminated in two halves, on one thread or on two.

#include <algorithm>
#include <random>

#include <gtest/gtest.h>

#include "engine/sparse/block_ldlt.h"
#include "engine/sparse/minimum_degree.h"
#include "engine/system/elimination.h"
#include "support/models.h"

namespace pivotry::test {
namespace {

// A square grid of blocks of both sizes, with a known solution.
class GridMatrix : public testing::Test {
 protected:
  static constexpr int side = 44;

  GridMatrix() {
    std::vector<std::vector<int>> neighbours(std::size_t{side} * side);
    for (int block = 0; block < side * side; ++block) {
      pattern.sizes.push_back(block % side < side / 2 && block % 11 != 0 ? 3 : 6);
      pivots.push_back({Vec6::Constant(1e-8), true, (1U << pattern.sizes.back()) - 1});
      expected.emplace_back(randomBlock(pattern.sizes.back(), 1).col(0));
      for (const int other : {block % side > 0 ? block - 1 : -1, block - side}) {
        if (other >= 0) {
          pattern.links.push_back({block, other});
          links.push_back(randomBlock(pattern.sizes[block], pattern.sizes[other]));
          neighbours[block].push_back(other);
        }
      }
    }
    layout = std::make_shared<BlockLayout>(pattern, minimumDegreeOrder(neighbours), false);
  }

  Mat6 randomBlock(int rows, int columns) {
    Mat6 block = Mat6::Zero();
    for (double& number : block.topLeftCorner(rows, columns).reshaped()) {
      number = std::uniform_real_distribution<double>(-1, 1)(random);
    }
    return block;
  }

  BlockMatrix assembled() const {
    BlockMatrix matrix(layout);
    for (int block = 0; block < side * side; ++block) {
      matrix.addToDiagonal(block, diagonal * Mat6::Identity());
    }
    for (int link = 0; link < std::ssize(links); ++link) {
      matrix.addToLink(link, links[link]);
    }
    return matrix;
  }

  std::vector<Vec6> solved(bool onTwoThreads) {
    std::vector<Vec6> x = expected;
    for (Vec6& part : x) {
      part *= diagonal;
    }
    for (std::size_t link = 0; link < links.size(); ++link) {
      const auto [row, column, isOptional] = pattern.links[link];
      x[row] += links[link] * expected[column];
      x[column] += links[link].transpose() * expected[row];
    }
    BlockMatrix matrix = assembled();
    EXPECT_FALSE(factorInPlace(matrix, pivots, onTwoThreads));
    solveInPlace(matrix, x);
    return x;
  }

  const double diagonal = 30;
  std::mt19937 random{3};
  BlockPattern pattern;
  std::vector<BlockPivots> pivots;
  std::vector<Vec6> expected;
  std::vector<Mat6> links;
  std::shared_ptr<const BlockLayout> layout;
};

TEST_F(GridMatrix, TwoThreadsFindTheKnownSolutionWithTheBitsOfOne) {
  ASSERT_GT(layout->halves[1].endColumn, layout->halves[1].firstColumn);
  ASSERT_GT(std::ranges::count(layout->columns, true, &BlockLayout::Column::endsPanel), 10);
  const std::vector<Vec6> x = solved(true);
  for (int block = 0; block < side * side; ++block) {
    ASSERT_LT((x[block] - expected[block]).norm(), 1e-13) << block;
  }
  EXPECT_TRUE(x == solved(false));
}

TEST_F(GridMatrix, ASingularPivotIsNamedInEitherHalfAndInTheSharedPart) {
  for (const BlockLayout::Stretch& stretch :
       {layout->halves[0], layout->halves[1], layout->shared}) {
    const int block = layout->columns.at(stretch.firstColumn).block;
    std::vector<BlockPivots> strict = pivots;
    strict[block] = {Vec6::Constant(1e3), false, pivots[block].active};
    BlockMatrix matrix = assembled();
    const std::optional<SingularPivot> failure = factorInPlace(matrix, strict, true);
    EXPECT_EQ(failure ? failure->block : -1, block);
  }
}

TEST(SecondThread, ChangesNoBitOfARun) {
  const Model net = netModel(50);
  const auto runOn = [&](int threadCount) {
    ModelEdit edit(net);
    edit.setSetting("parallel.numberOfThreads", threadCount);
    Simulation simulation(compile(edit.result()));
    EXPECT_GT(simulation.system().elimination->layout->shared.firstColumn, 0);
    advanceTo(simulation, 0.005);
    return simulation.state().nodes;
  };
  const std::vector<NodeState> nodes = runOn(2);
  EXPECT_TRUE(std::ranges::equal(nodes, runOn(1), {}, &NodeState::velocity, &NodeState::velocity));

  // The pull of the wall has not yet reached the far corner, which falls freely.
  EXPECT_NEAR(nodes.back().velocity.y(), -g * 0.005, 1e-12);
}

}  // namespace
}  // namespace pivotry::test
