#include "engine/sparse/loose_ends.h"

#include <gtest/gtest.h>

namespace pivotry::test {
namespace {

using Graph = std::vector<ChainVertex>;

Graph chainOf(int count) {
  Graph graph(count);
  for (int vertex = 1; vertex < count; ++vertex) {
    graph[vertex].neighbours = {vertex - 1};
  }
  return graph;
}

TEST(LooseEnds, TheEndsOfAChainTakeTurnsUntilOneVertexIsLeft) {
  EXPECT_EQ(looseEndsInTurns(chainOf(7)), std::vector({0, 6, 1, 5, 2, 4}));
}

TEST(LooseEnds, AnEndStopsAtAVertexThatMustStay) {
  Graph graph = chainOf(7);
  graph[1].mustStay = true;
  EXPECT_EQ(looseEndsInTurns(graph), std::vector({0, 6, 5, 4, 3, 2}));
}

TEST(LooseEnds, FollowersUseTheTurnsOfTheirEnd) {
  Graph graph = chainOf(7);
  graph[0].followers = {10, 11};
  graph[3].followers = {12};
  EXPECT_EQ(looseEndsInTurns(graph), std::vector({6, 0, 5, 10, 4, 11, 3, 1, 12}));
}

TEST(LooseEnds, ARingStaysButItsTailGoes) {
  Graph graph = chainOf(6);
  graph[0].neighbours = {3};
  EXPECT_EQ(looseEndsInTurns(graph), std::vector({5, 4}));
}

TEST(LooseEnds, RepeatedEdgesAndLoopsDoNotCount) {
  const Graph graph = {{{1, 1, 1, 0}}, {{0, 0, 2}}, {{2, 1}}};
  EXPECT_EQ(looseEndsInTurns(graph), std::vector({0, 2}));
}

// Each element links the positions and the slopes of its two ends, all to each other.
TEST(LooseEnds, ACableGoesFromBothEnds) {
  Graph graph(10);
  for (int first = 0; first + 3 < std::ssize(graph); first += 2) {
    for (int vertex = first; vertex < first + 4; ++vertex) {
      for (int earlier = first; earlier < vertex; ++earlier) {
        graph[vertex].neighbours.push_back(earlier);
      }
    }
  }
  const std::vector<int> order = looseEndsInTurns(graph);
  ASSERT_EQ(order.size(), 9U);
  EXPECT_EQ(std::vector(order.begin(), order.begin() + 7), std::vector({0, 1, 8, 9, 2, 6, 3}));
}

}  // namespace
}  // namespace pivotry::test
