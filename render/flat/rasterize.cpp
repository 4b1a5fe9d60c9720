#include "render/flat/rasterize.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <span>

#include <glm/geometric.hpp>

namespace pivotry::flat {
namespace {

float distanceToSegment(const glm::vec2& point, const glm::vec2& from, const glm::vec2& to) {
  const glm::vec2 along = to - from;
  const float square = glm::dot(along, along);
  const float share =
      square > 0 ? std::clamp(glm::dot(point - from, along) / square, 0.0F, 1.0F) : 0;
  return glm::length(point - from - share * along);
}

// The x of a segment, where its y is within `reach` of a row's.
struct Span {
  float left = std::numeric_limits<float>::infinity();
  float right = -std::numeric_limits<float>::infinity();

  void include(const glm::vec2& from, const glm::vec2& to, float y, float reach) {
    const float top = std::max(std::min(from.y, to.y), y - reach);
    const float bottom = std::min(std::max(from.y, to.y), y + reach);
    if (top > bottom) {
      return;
    }
    const bool isLevel = from.y == to.y;
    const float first =
        isLevel ? from.x : std::lerp(from.x, to.x, (top - from.y) / (to.y - from.y));
    const float last =
        isLevel ? to.x : std::lerp(from.x, to.x, (bottom - from.y) / (to.y - from.y));
    left = std::min({left, first, last});
    right = std::max({right, first, last});
  }
};

class Canvas {
 public:
  Canvas(Font& font, Image& rows, int top, const PixelRectangle& spared)
      : font_(font), rows_(rows), top_(top), spared_(spared), coverage_(rows.width) {}

  void operator()(const Stroke& stroke) {
    fill(stroke.points, stroke.points.size() - 1, stroke.width / 2, false, stroke.color);
  }

  void operator()(const Polygon& polygon) {
    fill(polygon.corners, polygon.corners.size(), polygon.growth, true, polygon.color);
  }

  void operator()(const Text& text) {
    if (text.corner.y + 2 * text.height < static_cast<float>(top_) ||
        text.corner.y - text.height > static_cast<float>(top_ + rows_.height)) {
      return;
    }
    const auto left = static_cast<int>(std::lround(text.corner.x));
    const auto baseline = static_cast<int>(std::lround(text.corner.y + font_.ascent(text.height)));
    for (const Font::Glyph& glyph : font_.glyphsOf(text.text, text.height)) {
      for (int index = 0; index < glyph.width * glyph.height; ++index) {
        blend(left + glyph.left + index % glyph.width, baseline + glyph.top + index / glyph.width,
              text.color, static_cast<float>(glyph.coverage[index]) / 255);
      }
    }
  }

 private:
  int column(float x) const {
    return static_cast<int>(std::clamp(x, 0.0F, static_cast<float>(rows_.width)));
  }
  int row(float y) const {
    return static_cast<int>(
        std::clamp(y, static_cast<float>(top_), static_cast<float>(top_ + rows_.height)));
  }

  // Row by row, so that a pixel is blended once however many segments reach it.
  void fill(std::span<const glm::vec2> points, std::size_t segmentCount, float radius, bool isSolid,
            const Color& color) {
    const float reach = radius + 1;
    const auto [highest, lowest] =
        std::ranges::minmax(points, {}, [](auto point) { return point.y; });
    for (int y = row(highest.y - reach); y < row(lowest.y + reach + 1); ++y) {
      const float middle = static_cast<float>(y) + 0.5F;
      Span inside;
      Span touched;
      for (std::size_t segment = 0; isSolid && segment < segmentCount; ++segment) {
        inside.include(points[segment], points[(segment + 1) % points.size()], middle, 0);
      }
      for (int x = column(inside.left + 0.5F); x < column(inside.right + 0.5F); ++x) {
        coverage_[x] = 1;
      }
      for (std::size_t segment = 0; segment < segmentCount; ++segment) {
        const glm::vec2& from = points[segment];
        const glm::vec2& to = points[(segment + 1) % points.size()];
        Span near;
        near.include(from, to, middle, reach);
        touched = {std::min(touched.left, near.left), std::max(touched.right, near.right)};
        for (int x = column(near.left - reach); x < column(near.right + reach + 1); ++x) {
          const float distance =
              distanceToSegment({static_cast<float>(x) + 0.5F, middle}, from, to);
          coverage_[x] = std::max(coverage_[x], std::min(radius + 0.5F - distance, 1.0F));
        }
      }
      for (int x = column(touched.left - reach); x < column(touched.right + reach + 1); ++x) {
        blend(x, y, color, std::exchange(coverage_[x], 0.0F));
      }
    }
  }

  bool isSpared(float x, float y) const {
    return x >= spared_.left && x < spared_.right && y >= spared_.top && y < spared_.bottom;
  }

  void blend(int x, int y, const Color& color, float coverage) {
    if (coverage <= 0 || x < 0 || x >= rows_.width || y < top_ || y >= top_ + rows_.height ||
        isSpared(static_cast<float>(x), static_cast<float>(y))) {
      return;
    }
    std::uint8_t* pixel = &rows_.rgba[4 * (static_cast<std::size_t>(y - top_) * rows_.width + x)];
    const float share = coverage * color.alpha;
    for (const float channel : {color.red, color.green, color.blue, 1.0F}) {
      const float below = *pixel;
      *pixel++ = static_cast<std::uint8_t>(std::lrint(below + share * (255 * channel - below)));
    }
  }

  Font& font_;
  Image& rows_;
  int top_;
  PixelRectangle spared_;
  std::vector<float> coverage_;  // Of one row. It is all zero between two.
};

}  // namespace

void rasterize(const Drawing& drawing, Font& font, Image& rows, int top,
               const PixelRectangle& spared) {
  Canvas canvas(font, rows, top, spared);
  for (const Shape& shape : drawing) {
    std::visit(canvas, shape);
  }
}

}  // namespace pivotry::flat
