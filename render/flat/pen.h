#pragma once

#include <glm/vec2.hpp>

#include "render/flat/flat_shapes.h"
#include "render/flat/font.h"
#include "render/view.h"

namespace pivotry::flat {

struct Box {
  glm::vec2 corner{0};
  glm::vec2 size{0};

  glm::vec2 end() const { return corner + size; }
  bool overlaps(const Box& other) const {
    return corner.x < other.end().x && other.corner.x < end().x && corner.y < other.end().y &&
           other.corner.y < end().y;
  }
};

struct ArrowLook {
  Color color;
  int headCount = 1;
  bool isDashed = false;
};

/// Adds shapes to a drawing, in nominal pixels, with the sizes and inks that suit a view.
class Pen {
 public:
  Pen(Drawing& drawing, const Font& font, const View& view);

  /// The height of text.
  float em() const { return em_; }
  glm::vec2 sizeOf(const std::string& text) const { return {font_.widthOf(text, em_), em_}; }

  Color textInk() const;
  Color faintInk() const;

  /// On the dark theme's paper, colours are lightened.
  Color legible(const Color& color) const;

  void write(const glm::vec2& corner, const std::string& text, const Color& color);

  /// Paper, with round corners, to write on.
  void card(const Box& box, float radius);

  void fill(const Box& box, const Color& color);

  /// A hairline from what a label names, for one that has had to move away.
  void leader(const glm::vec2& from, const glm::vec2& to, const Color& color);

  /// Along a line of points. Its heads lie within its length.
  void arrow(std::vector<glm::vec2> path, const ArrowLook& look);

  /// A vector that is seen end-on: a circle with a dot if it comes, and with a cross if it goes.
  void endOn(const glm::vec2& centre, bool comesTowardsEye, const Color& color);

 private:
  Color paper() const;

  Drawing& drawing_;
  const Font& font_;
  float em_;
  float width_;
  bool isDark_;
};

/// Points on a circle. Angles run anticlockwise from the right.
std::vector<glm::vec2> arc(const glm::vec2& centre, float radius, float from, float to);

}  // namespace pivotry::flat
