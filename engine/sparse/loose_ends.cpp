#include "engine/sparse/loose_ends.h"

#include <algorithm>
#include <deque>
#include <utility>

namespace pivotry {
namespace {

using Graph = std::vector<std::vector<int>>;

// The end of a planar cable has three.
constexpr std::size_t mostNeighboursOfAnEnd = 3;

// With each edge at both its vertices, once, and in order.
Graph graphOf(const std::vector<ChainVertex>& vertices) {
  Graph graph(vertices.size());
  for (int vertex = 0; vertex < std::ssize(vertices); ++vertex) {
    for (const int other : vertices[vertex].neighbours) {
      graph[vertex].push_back(other);
      graph[other].push_back(vertex);
    }
  }
  for (int vertex = 0; vertex < std::ssize(graph); ++vertex) {
    std::vector<int>& list = graph[vertex];
    std::erase(list, vertex);
    std::sort(list.begin(), list.end());
    list.erase(std::unique(list.begin(), list.end()), list.end());
  }
  return graph;
}

// It has a few neighbours, which are all linked to each other already.
bool isEnd(const Graph& graph, int vertex) {
  const std::vector<int>& own = graph[vertex];
  if (own.empty() || own.size() > mostNeighboursOfAnEnd) {
    return false;
  }
  for (auto first = own.begin(); first != own.end(); ++first) {
    for (auto second = first + 1; second != own.end(); ++second) {
      if (!std::ranges::binary_search(graph[*first], *second)) {
        return false;
      }
    }
  }
  return true;
}

class Peeler {
 public:
  explicit Peeler(const std::vector<ChainVertex>& vertices)
      : vertices_(vertices), left_(graphOf(vertices)) {}

  std::vector<int> peel() {
    for (int vertex = 0; vertex < std::ssize(left_); ++vertex) {
      if (isLoose(vertex)) {
        turns_.push_back({vertex});
      }
    }
    // Followers inherit the neighbours of their vertex, so the later that goes the less they cost.
    std::stable_partition(turns_.begin(), turns_.end(), [this](const Turn& turn) {
      return vertices_[turn.vertex].followers.empty();
    });
    for (; !turns_.empty(); turns_.pop_front()) {
      take(turns_.front());
    }
    return std::move(order_);
  }

 private:
  // First the vertex goes, and then one of its followers in each turn.
  struct Turn {
    int vertex = 0;
    std::size_t countGone = 0;
    std::vector<int> beside;  // Its neighbours when it went.
  };

  bool isLoose(int vertex) const { return !vertices_[vertex].mustStay && isEnd(left_, vertex); }

  void take(Turn turn) {
    const std::vector<int>& followers = vertices_[turn.vertex].followers;
    if (turn.countGone > 0) {
      order_.push_back(followers[turn.countGone - 1]);
    } else if (isLoose(turn.vertex)) {
      order_.push_back(turn.vertex);
      turn.beside = remove(turn.vertex);
    } else {
      return;
    }
    if (turn.countGone++ < followers.size()) {
      turns_.push_back(std::move(turn));
      return;
    }
    const auto next = std::ranges::find_if(turn.beside, [this](int each) { return isLoose(each); });
    if (next != turn.beside.end()) {
      turns_.push_back({*next});
    }
  }

  // Returns its neighbours.
  std::vector<int> remove(int vertex) {
    for (const int other : left_[vertex]) {
      left_[other].erase(std::ranges::lower_bound(left_[other], vertex));
    }
    return std::exchange(left_[vertex], {});
  }

  const std::vector<ChainVertex>& vertices_;
  Graph left_;
  std::deque<Turn> turns_;
  std::vector<int> order_;
};

}  // namespace

std::vector<int> looseEndsInTurns(const std::vector<ChainVertex>& vertices) {
  return Peeler(vertices).peel();
}

}  // namespace pivotry
