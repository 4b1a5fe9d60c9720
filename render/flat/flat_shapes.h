#pragma once

#include <string>
#include <variant>
#include <vector>

#include <glm/vec2.hpp>

#include "engine/core/color.h"

// What is drawn flat, over the scene: force arrows, labels and the key. Positions are the picture's
// pixels, from the top left. The same shapes become pixels or SVG.

namespace pivotry::flat {

/// With round ends and corners.
struct Stroke {
  std::vector<glm::vec2> points;
  float width = 1;
  Color color;
};

/// Convex. It reaches beyond its corners by `growth`.
struct Polygon {
  std::vector<glm::vec2> corners;
  float growth = 0;
  Color color;
};

struct Text {
  glm::vec2 corner;  ///< The top left of its line.
  float height = 0;
  std::string text;
  Color color;
};

using Shape = std::variant<Stroke, Polygon, Text>;

/// From the bottom up.
using Drawing = std::vector<Shape>;

}  // namespace pivotry::flat
