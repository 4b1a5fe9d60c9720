#include "render/flat/label_layout.h"

#include <algorithm>
#include <limits>

#include <glm/common.hpp>
#include <glm/geometric.hpp>

namespace pivotry::flat {
namespace {

// The search takes quadratic time.
constexpr std::size_t mostLabelsKeptApart = 300;
constexpr std::size_t mostInkedPoints = 2000;

}  // namespace

void LabelLayout::avoid(const std::vector<glm::vec2>& path) {
  for (std::size_t index = 1; index < path.size(); ++index) {
    const float steps = std::ceil(2 * glm::distance(path[index - 1], path[index]) / em_);
    for (int step = 0; static_cast<float>(step) < steps && inked_.size() < mostInkedPoints;
         ++step) {
      inked_.push_back(glm::mix(path[index], path[index - 1], static_cast<float>(step) / steps));
    }
  }
}

// Any further than two rows, and a label would seem to be another arrow's.
Box LabelLayout::place(const glm::vec2& point, const glm::vec2& side, const glm::vec2& size) {
  const glm::vec2 half = size / 2.0F;
  const auto boxAt = [&](const glm::vec2& direction, float rows) {
    const glm::vec2 reach = direction / std::max(std::abs(direction.x), std::abs(direction.y));
    const glm::vec2 centre =
        point + reach * half + 0.5F * em_ * direction + glm::vec2(0, rows * size.y);
    const glm::vec2 margin(0.4F * em_);
    return Box{glm::round(glm::max(glm::min(centre - half, pictureSize_ - size - margin), margin)),
               size};
  };
  Box best = boxAt(side, 0);
  if (taken_.size() > mostLabelsKeptApart) {
    return best;
  }
  const glm::vec2 across(-side.y, side.x);
  int leastCost = std::numeric_limits<int>::max();
  for (const auto& [direction, rows] : {std::pair(side, 0.0F),
                                        {side, 1.0F},
                                        {side, -1.0F},
                                        {across, 0.0F},
                                        {-across, 0.0F},
                                        {{1, 0}, 0.0F},
                                        {{-1, 0}, 0.0F},
                                        {across, 1.0F},
                                        {-across, 1.0F},
                                        {across, -1.0F},
                                        {-across, -1.0F},
                                        {side, 2.0F},
                                        {side, -2.0F}}) {
    const Box box = boxAt(direction, rows);
    if (const int cost = leastCost > 0 ? costOf(box) : 0; cost < leastCost) {
      leastCost = cost;
      best = box;
    }
  }
  taken_.push_back(best);
  return best;
}

int LabelLayout::costOf(const Box& box) const {
  constexpr int costOfALabel = 20;
  const glm::vec2 margin(0.4F * em_, 0);
  const Box wide{box.corner - margin, box.size + 2.0F * margin};
  const auto labels =
      std::ranges::count_if(taken_, [&](const Box& other) { return wide.overlaps(other); });
  const auto points = std::ranges::count_if(inked_, [&](const glm::vec2& point) {
    return box.overlaps({point - 0.2F * em_, glm::vec2(0.4F * em_)});
  });
  return static_cast<int>(costOfALabel * labels + points);
}

}  // namespace pivotry::flat
