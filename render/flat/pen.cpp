#include "render/flat/pen.h"

#include <algorithm>
#include <cmath>
#include <numbers>

#include <glm/geometric.hpp>

namespace pivotry::flat {
namespace {

// In widths of the shaft.
constexpr float headLength = 5;
constexpr float haloWidth = 0.45F;
constexpr float dashLength = 3;
constexpr float mostDashes = 200;

float lengthOf(const std::vector<glm::vec2>& path) {
  float length = 0;
  for (std::size_t index = 1; index < path.size(); ++index) {
    length += glm::distance(path[index - 1], path[index]);
  }
  return length;
}

// Returns the part that it has cut from the end.
std::vector<glm::vec2> shorten(std::vector<glm::vec2>& path, float by) {
  std::vector<glm::vec2> cut = {path.back()};
  while (path.size() > 1) {
    const glm::vec2 before = path[path.size() - 2];
    const float length = glm::distance(before, path.back());
    if (length > by) {
      path.back() += (before - path.back()) * (by / length);
      cut.push_back(path.back());
      break;
    }
    by -= length;
    path.pop_back();
    cut.push_back(before);
  }
  return cut;
}

}  // namespace

Pen::Pen(Drawing& drawing, const Font& font, const View& view)
    : drawing_(drawing),
      font_(font),
      em_(static_cast<float>(std::round(view.settings.textSize))),
      width_(static_cast<float>(1.2 * view.settings.lineWidth)),
      isDark_(view.emphasis.isDark && !view.settings.isPrintStyle) {}

Color Pen::textInk() const {
  return isDark_ ? Color{0.89F, 0.91F, 0.94F, 1} : Color{0.13F, 0.16F, 0.22F, 1};
}

Color Pen::faintInk() const {
  return isDark_ ? Color{0.63F, 0.67F, 0.74F, 1} : Color{0.41F, 0.45F, 0.53F, 1};
}

Color Pen::paper() const {
  return isDark_ ? Color{0.13F, 0.15F, 0.19F, 0.9F} : Color{1, 1, 1, 0.88F};
}

Color Pen::legible(const Color& color) const {
  const auto lightened = [&](float channel) {
    return std::lerp(channel, 1.0F, isDark_ ? 0.4F : 0);
  };
  return {lightened(color.red), lightened(color.green), lightened(color.blue), color.alpha};
}

void Pen::write(const glm::vec2& corner, const std::string& text, const Color& color) {
  drawing_.emplace_back(Text{corner, em_, text, color});
}

void Pen::card(const Box& box, float radius) {
  const glm::vec2 from = box.corner + radius;
  const glm::vec2 to = box.end() - radius;
  drawing_.emplace_back(Polygon{{from, {to.x, from.y}, to, {from.x, to.y}}, radius, paper()});
}

void Pen::fill(const Box& box, const Color& color) {
  const glm::vec2 from = box.corner;
  const glm::vec2 to = box.end();
  drawing_.emplace_back(Polygon{{from, {to.x, from.y}, to, {from.x, to.y}}, 0, color});
}

void Pen::leader(const glm::vec2& from, const glm::vec2& to, const Color& color) {
  drawing_.emplace_back(
      Stroke{{from, to}, 0.35F * width_, {color.red, color.green, color.blue, 0.7F}});
}

// A rim of paper sets it off from whatever lies behind.
void Pen::arrow(std::vector<glm::vec2> path, const ArrowLook& look) {
  const float head =
      std::min(headLength * width_, 0.8F * lengthOf(path) / static_cast<float>(look.headCount));
  const float width = std::min(width_, std::max(head / 2, width_ / 2));
  std::vector<std::vector<glm::vec2>> heads;
  for (int count = 0; count < look.headCount && head > 0; ++count) {
    const glm::vec2 tip = path.back();
    shorten(path, head);
    const glm::vec2 across = 0.36F * glm::vec2(path.back().y - tip.y, tip.x - path.back().x);
    heads.push_back({tip, path.back() + across, path.back() - across});
  }
  std::vector<std::vector<glm::vec2>> shafts;
  const float dash = std::max(dashLength * width_, lengthOf(path) / mostDashes);
  while (look.isDashed && lengthOf(path) > dash) {
    shafts.push_back(shorten(path, 0.45F * dash));
    shorten(path, 0.55F * dash);
  }
  path.push_back(path.back());
  shafts.push_back(std::move(path));
  for (const float rim : {haloWidth * width_, 0.0F}) {
    const Color color = rim > 0 ? paper() : look.color;
    for (const std::vector<glm::vec2>& shaft : shafts) {
      drawing_.emplace_back(Stroke{shaft, width + 2 * rim, color});
    }
    for (const std::vector<glm::vec2>& corners : heads) {
      drawing_.emplace_back(Polygon{corners, rim + 0.2F * width, color});
    }
  }
}

void Pen::endOn(const glm::vec2& centre, bool comesTowardsEye, const Color& color) {
  const float radius = 2.6F * width_;
  const float thin = 0.7F * width_;
  drawing_.emplace_back(Stroke{{centre, centre}, 2 * (radius + width_), paper()});
  drawing_.emplace_back(Stroke{arc(centre, radius, 0, 2 * std::numbers::pi_v<float>), thin, color});
  if (comesTowardsEye) {
    drawing_.emplace_back(Stroke{{centre, centre}, 1.8F * width_, color});
    return;
  }
  for (const glm::vec2& arm : {glm::vec2(1, 1), glm::vec2(1, -1)}) {
    const glm::vec2 reach = 0.68F * radius * arm;
    drawing_.emplace_back(Stroke{{centre - reach, centre + reach}, thin, color});
  }
}

std::vector<glm::vec2> arc(const glm::vec2& centre, float radius, float from, float to) {
  constexpr int segments = 48;
  std::vector<glm::vec2> points;
  for (int index = 0; index <= segments; ++index) {
    const float angle = std::lerp(from, to, static_cast<float>(index) / segments);
    points.push_back(centre + radius * glm::vec2(std::cos(angle), -std::sin(angle)));
  }
  return points;
}

}  // namespace pivotry::flat
