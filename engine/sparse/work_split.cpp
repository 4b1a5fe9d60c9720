#include "engine/sparse/work_split.h"

#include <algorithm>
#include <array>
#include <set>

namespace pivotry {
namespace {

// In products of two numbers. Starting a thread, and moving its data, take about as long as this.
constexpr double leastSaving = 3e6;

// Beyond so many subtrees the halves are as even as they get.
constexpr std::size_t mostSubtrees = 32;

// Work and root, the heaviest first.
using Subtrees = std::set<std::pair<double, int>, std::greater<>>;

// Gives each subtree to the lighter half, and returns the work of the one that ends lighter.
template <class Visit>
double deal(const Subtrees& subtrees, const Visit& give) {
  std::array<double, 2> halves{};
  for (const auto& [work, root] : subtrees) {
    const bool toSecond = halves[1] < halves[0];
    halves.at(toSecond ? 1 : 0) += work;
    give(root, toSecond ? Share::SecondHalf : Share::FirstHalf);
  }
  return std::min(halves[0], halves[1]);
}

}  // namespace

std::vector<Share> splitWork(std::span<const ColumnWork> columns) {
  std::vector<Share> shares(columns.size(), Share::Shared);
  std::vector<double> below(columns.size(), 0);
  std::vector<std::vector<int>> children(columns.size());
  Subtrees subtrees;
  for (int column = 0; column < std::ssize(columns); ++column) {
    below[column] += columns[column].products;
    if (const int parent = columns[column].parent; parent >= 0) {
      below[parent] += below[column];
      children[parent].push_back(column);
    } else {
      subtrees.emplace(below[column], column);
    }
  }

  Subtrees best;
  double bestSaving = leastSaving;
  while (!subtrees.empty()) {
    if (const double saving = deal(subtrees, [](int, Share) {}); saving > bestSaving) {
      bestSaving = saving;
      best = subtrees;
    }
    if (subtrees.size() >= mostSubtrees || subtrees.begin()->first < leastSaving) {
      break;
    }
    const int root = subtrees.extract(subtrees.begin()).value().second;
    for (const int child : children[root]) {
      subtrees.emplace(below[child], child);
    }
  }

  deal(best, [&](int root, Share half) { shares[root] = half; });
  for (std::size_t column = columns.size(); column-- > 0;) {
    const int parent = columns[column].parent;
    if (parent >= 0 && shares[parent] != Share::Shared) {
      shares[column] = shares[parent];
    }
  }
  return shares;
}

}  // namespace pivotry
