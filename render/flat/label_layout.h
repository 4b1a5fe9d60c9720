#pragma once

#include <cstdint>
#include <map>
#include <span>
#include <string>
#include <vector>

#include "render/flat/pen.h"

namespace pivotry::flat {

/// Which of its possible places each label had in the last frame. It leaves that only for a much
/// better one, so that labels do not flicker about while the model moves.
using LabelMemory = std::map<std::string, int>;

/// Finds places for labels inside a picture, clear of each other and of what is drawn.
class LabelLayout {
 public:
  enum class Ink { Outline = 1, Arrow = 4 };  ///< By how bad it is to cover.

  LabelLayout(const glm::vec2& pictureSize, float em);

  void avoid(const Box& box) { taken_.push_back(box); }
  void avoid(std::span<const glm::vec2> path, Ink ink);

  /// For a short label, which has no leader: it lies from `point` in the unit direction `side`, or
  /// up to two rows above or below.
  Box placeBeside(const glm::vec2& point, const glm::vec2& side, const glm::vec2& size);

  /// Anywhere around, within a few rows. `choice` is its last place, if any, and becomes the new
  /// one.
  Box placeAround(const glm::vec2& point, const glm::vec2& side, const glm::vec2& size,
                  int& choice);

 private:
  Box boxAt(const glm::vec2& point, const glm::vec2& direction, const glm::vec2& size) const;
  int overlapsOf(const Box& box) const;
  int inkUnder(const Box& box) const;
  glm::ivec2 cellOf(const glm::vec2& point) const;

  glm::vec2 pictureSize_;
  float em_;
  float cellSize_;
  glm::ivec2 cellCounts_;
  std::vector<std::uint8_t> ink_;  // By cell, row by row.
  std::vector<Box> taken_;
};

}  // namespace pivotry::flat
