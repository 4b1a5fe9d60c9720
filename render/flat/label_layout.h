#pragma once

#include <vector>

#include "render/flat/pen.h"

namespace pivotry::flat {

/// Finds places for labels, clear of each other and of arrows, and inside the picture.
class LabelLayout {
 public:
  LabelLayout(const glm::vec2& pictureSize, float em) : pictureSize_(pictureSize), em_(em) {}

  void avoid(const Box& box) { taken_.push_back(box); }
  void avoid(const std::vector<glm::vec2>& path);

  /// Best of all, it lies from `point` in the unit direction `side`.
  Box place(const glm::vec2& point, const glm::vec2& side, const glm::vec2& size);

 private:
  int costOf(const Box& box) const;

  glm::vec2 pictureSize_;
  float em_;
  std::vector<Box> taken_;
  std::vector<glm::vec2> inked_;  // Points along arrows.
};

}  // namespace pivotry::flat
