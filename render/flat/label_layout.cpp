#include "render/flat/label_layout.h"

#include <algorithm>
#include <array>
#include <limits>
#include <numbers>

#include <glm/common.hpp>
#include <glm/geometric.hpp>

namespace pivotry::flat {
namespace {

constexpr std::size_t mostLabelsKeptApart = 300;  // The search takes quadratic time.
constexpr float mostCellsASide = 512;

constexpr int directionCount = 16;
constexpr int ringCount = 5;
constexpr float ringSpacing = 1.1F;  // In heights of text.

// Against a cell of outline that is covered.
constexpr float costOfARing = 5;
constexpr float costOfTurningBack = 4;
constexpr float costOfAnOverlap = 200;
constexpr float costOfCrossing = 30;
constexpr float costOfMoving = 14;

}  // namespace

LabelLayout::LabelLayout(const glm::vec2& pictureSize, float em)
    : pictureSize_(pictureSize),
      em_(em),
      cellSize_(std::max(em / 2, std::max(pictureSize.x, pictureSize.y) / mostCellsASide)),
      cellCounts_(pictureSize / cellSize_ + 1.0F),
      ink_(static_cast<std::size_t>(cellCounts_.x) * cellCounts_.y) {}

glm::ivec2 LabelLayout::cellOf(const glm::vec2& point) const {
  return glm::clamp(point / cellSize_, glm::vec2(0), glm::vec2(cellCounts_ - 1));
}

void LabelLayout::avoid(std::span<const glm::vec2> path, Ink ink) {
  for (std::size_t index = 1; index < path.size(); ++index) {
    const float length = glm::distance(path[index - 1], path[index]);
    const int steps = static_cast<int>(std::min(length / cellSize_, 2 * mostCellsASide)) + 1;
    for (int step = 0; step <= steps; ++step) {
      const float share = static_cast<float>(step) / static_cast<float>(steps);
      const glm::ivec2 cell = cellOf(glm::mix(path[index - 1], path[index], share));
      std::uint8_t& known = ink_[cell.y * cellCounts_.x + cell.x];
      known = std::max(known, static_cast<std::uint8_t>(ink));
    }
  }
}

Box LabelLayout::boxAt(const glm::vec2& point, const glm::vec2& direction,
                       const glm::vec2& size) const {
  const glm::vec2 reach = glm::clamp(1.5F * direction, -1.0F, 1.0F);
  const glm::vec2 corner = point + 0.5F * em_ * direction + (reach - 1.0F) * size / 2.0F;
  const glm::vec2 margin(0.4F * em_);
  return {glm::round(glm::max(glm::min(corner, pictureSize_ - size - margin), margin)), size};
}

Box LabelLayout::placeBeside(const glm::vec2& point, const glm::vec2& side, const glm::vec2& size) {
  if (taken_.size() <= mostLabelsKeptApart) {
    for (const float rows : {0.0F, 1.0F, -1.0F, 2.0F, -2.0F}) {
      if (const Box box = boxAt(point + glm::vec2(0, rows * size.y), side, size);
          overlapsOf(box) == 0) {
        return taken_.emplace_back(box);
      }
    }
  }
  return boxAt(point, side, size);
}

Box LabelLayout::placeAround(const glm::vec2& point, const glm::vec2& side, const glm::vec2& size,
                             int& choice) {
  const int last = choice;
  Box best;
  float leastCost = std::numeric_limits<float>::infinity();
  for (int candidate = 0; candidate < ringCount * directionCount; ++candidate) {
    const float angle =
        2 * std::numbers::pi_v<float> * static_cast<float>(candidate) / directionCount;
    const glm::vec2 direction(std::cos(angle), std::sin(angle));
    const float ring = std::floor(static_cast<float>(candidate) / directionCount);
    const Box box = boxAt(point + ring * ringSpacing * em_ * direction, direction, size);
    const Box middleOfLeader{(point + glm::clamp(point, box.corner, box.end())) / 2.0F};
    const float cost = costOfARing * ring +
                       costOfTurningBack * (1 - glm::dot(direction, side)) / 2 +
                       costOfAnOverlap * static_cast<float>(overlapsOf(box)) +
                       costOfCrossing * static_cast<float>(overlapsOf(middleOfLeader)) +
                       static_cast<float>(inkUnder(box)) + (candidate == last ? 0 : costOfMoving);
    if (cost < leastCost) {
      leastCost = cost;
      best = box;
      choice = candidate;
    }
  }
  avoid(std::array{point, glm::clamp(point, best.corner, best.end())}, Ink::Arrow);
  return taken_.emplace_back(best);
}

int LabelLayout::overlapsOf(const Box& box) const {
  const glm::vec2 margin(0.5F * em_, 0);
  const Box wide{box.corner - margin, box.size + 2.0F * margin};
  return static_cast<int>(
      std::ranges::count_if(taken_, [&](const Box& other) { return wide.overlaps(other); }));
}

int LabelLayout::inkUnder(const Box& box) const {
  const glm::ivec2 first = cellOf(box.corner);
  const glm::ivec2 last = cellOf(box.end());
  int sum = 0;
  for (int row = first.y; row <= last.y; ++row) {
    for (int column = first.x; column <= last.x; ++column) {
      sum += ink_[row * cellCounts_.x + column];
    }
  }
  return sum;
}

}  // namespace pivotry::flat
