#include "render/flat/annotations.h"

#include <algorithm>
#include <numbers>

#include <glm/geometric.hpp>

#include "render/flat/force_key.h"
#include "render/flat/legend.h"

namespace pivotry::flat {
namespace {

constexpr double endOnCosine = 0.94;  // Of 20 degrees.
constexpr float pi = std::numbers::pi_v<float>;

// More would hide the model. The longest arrows get them.
constexpr std::size_t mostForceLabels = 40;
constexpr float shortestLabelled = 0.15F;  // In heights of text.

// With more lines than this, there is no free place to find.
constexpr std::size_t mostEndsAvoided = 40000;

// In sides of the picture. An arrow is cut off beyond this.
constexpr float furthestPoint = 100;

struct Caption {
  glm::vec2 point;
  glm::vec2 side;
  std::string text;
  Color color;
  float length = 0;  // Of its force arrow.
  std::string key;   // It stays the same from frame to frame.
};

View nominal(const View& view) {
  const auto side = [&](int pixels) {
    return std::max(static_cast<int>(std::lround(pixels / view.scale)), 1);
  };
  return {view.settings, view.camera, side(view.width), side(view.height), 1,
          view.emphasis, view.units};
}

struct Enlarge {
  void operator()(Stroke& stroke) const {
    std::ranges::for_each(stroke.points, *this);
    stroke.width *= scale;
  }
  void operator()(Polygon& polygon) const {
    std::ranges::for_each(polygon.corners, *this);
    polygon.growth *= scale;
  }
  void operator()(Text& text) const {
    text.corner *= scale;
    text.height *= scale;
  }
  void operator()(glm::vec2& point) const { point *= scale; }

  float scale;
};

// It works in nominal pixels, so that a picture is laid out alike at every size.
class Annotator {
 public:
  Annotator(const Staging& staging, const Font& font, Drawing& drawing)
      : staging_(staging),
        view_(nominal(staging.view)),
        size_(glm::dvec2(staging.view.width, staging.view.height) / staging.view.scale),
        pen_(drawing, font, view_),
        layout_(size_ - glm::vec2(view_.emphasis.coveredAtRight, 0), pen_.em()) {}

  void addAll(const PixelRectangle& panel, LabelMemory& memory) {
    const Scene& scene = staging_.scene;
    layout_.avoid(
        Box{{panel.left, panel.top}, {panel.right - panel.left, panel.bottom - panel.top}});
    const float margin = std::round(0.8F * pen_.em());
    if (view_.settings.forces.showKey && !scene.forces.arrows.empty()) {
      const float top = panel.bottom > 0 ? panel.bottom + margin / 2 : margin;
      layout_.avoid(drawKey(pen_, {margin, top}, scene.forces, view_));
    }
    for (const ForceArrow& arrow : scene.forces.arrows) {
      addForceArrow(arrow);
    }
    const float right = size_.x - static_cast<float>(view_.emphasis.coveredAtRight) - margin;
    if (const Box box = drawLegend(pen_, {right, margin}, scene.strandKey, view_); box.size.x > 0) {
      layout_.avoid(box);
    }
    std::ranges::stable_sort(captions_, std::greater(), &Caption::length);
    captions_.resize(view_.settings.forces.showLabels ? std::min(captions_.size(), mostForceLabels)
                                                      : 0);
    writeForceCaptions(memory);
    for (const Label& label : scene.labels) {
      addCaption(label, staging_.clipFromScene, pen_.textInk());
    }
    for (const Caption& caption : std::exchange(captions_, {})) {
      write(caption, layout_.placeBeside(caption.point, caption.side, pen_.sizeOf(caption.text)));
    }
    if (view_.settings.showAxes) {
      nameAxes();
    }
  }

 private:
  // None behind the eye.
  std::optional<glm::vec2> pixelOf(const glm::dvec3& point, const glm::dmat4& clipFromPoint) const {
    const glm::dvec4 clip = clipFromPoint * glm::dvec4(point, 1);
    if (!(furthestPoint * clip.w > std::max(std::abs(clip.x), std::abs(clip.y)))) {
      return std::nullopt;
    }
    return size_ * glm::vec2(0.5 + 0.5 * glm::dvec2(clip.x, -clip.y) / clip.w);
  }

  std::optional<glm::vec2> pixelOf(const Vec3& p_W) const {
    return pixelOf(toGlm(p_W) - staging_.scene.origin(), staging_.clipFromScene);
  }

  bool isInPicture(const glm::vec2& pixel) const { return Box{{0, 0}, size_}.overlaps({pixel}); }

  static glm::vec2 directionOf(const glm::vec2& along) {
    return glm::length(along) > 1 ? glm::normalize(along) : glm::vec2(1, 0);
  }

  // One that would pass the eye, or reach absurdly far, is drawn as far as it can be.
  glm::vec2 pixelOfTip(const Vec3& tail_W, Vec3 extent_W) const {
    constexpr int mostHalvings = 60;
    for (int count = 0; count < mostHalvings && !pixelOf(tail_W + extent_W); ++count) {
      extent_W /= 2;
    }
    return pixelOf(tail_W + extent_W).value_or(*pixelOf(tail_W));
  }

  void addForceArrow(const ForceArrow& arrow) {
    const std::optional<glm::vec2> tail = pixelOf(arrow.p_W);
    if (!tail) {
      return;
    }
    const Vec3 extent_W = staging_.scene.forces.farEndOf(arrow) - arrow.p_W;
    const ArrowLook look = lookOf(arrow.kind, arrow.quantity, pen_, view_);
    const auto length = static_cast<float>(extent_W.norm() / view_.pixelSize());
    const double towardsEye = glm::dot(toGlm(arrow.value_W.normalized()), view_.camera.axes()[2]);
    std::vector<glm::vec2> path = {*tail, pixelOfTip(arrow.p_W, extent_W)};
    glm::vec2 point = path.back();
    glm::vec2 side = directionOf(point - *tail);
    if (std::abs(towardsEye) < endOnCosine) {
      pen_.arrow(arrow.endsAtPoint ? std::vector{point, *tail} : path, look);
    } else if (arrow.quantity ==
               ArrowQuantity::Torque) {  // A curl, as wide as the arrow would be long.
      const float radius = std::clamp(length / 2, 0.6F * pen_.em(), furthestPoint * size_.x);
      const float half = (towardsEye > 0 ? 0.75F : -0.75F) * pi;
      path = arc(*tail, radius, pi - half, pi + half);
      pen_.arrow(path, {look.color, 1, look.isDashed});
      side = {-1, 0};
      point = *tail + radius * side;
    } else {
      pen_.endOn(*tail, towardsEye > 0, look.color);
      side = {1, 0};
      point = *tail + 0.4F * pen_.em() * side;
    }
    layout_.avoid(path, LabelLayout::Ink::Arrow);
    const bool isSeen = length > shortestLabelled * pen_.em() || view_.settings.forces.freeBody;
    if (arrow.isLabelled && isSeen && (isInPicture(point) || isInPicture(*tail))) {
      const std::string value =
          describe(arrow.total.value_or(arrow.value_W.norm()), arrow.quantity, view_.units) +
          (arrow.total ? " in all" : "");
      captions_.push_back(
          {point, side, arrow.name + "  " + value + (arrow.isIndeterminate ? "*" : ""), look.color,
           length, arrow.name + (arrow.quantity == ArrowQuantity::Force ? "" : " turning")});
    }
  }

  void addCaption(const Label& label, const glm::dmat4& clipFromScene, const Color& color) {
    const std::optional<glm::vec2> pixel = pixelOf(label.position, clipFromScene);
    if (pixel && isInPicture(*pixel)) {
      const glm::vec2 from = pixelOf(label.from, clipFromScene).value_or(*pixel);
      captions_.push_back({*pixel, directionOf(*pixel - from), label.text, color});
    }
  }

  void avoidOutlines() {
    for (const DrawList* list : {&staging_.scene.edges, &staging_.scene.arrows}) {
      const std::vector<LineVertex>& ends = list->lines;
      for (std::size_t first = 0; first < ends.size() && ends.size() <= mostEndsAvoided;
           first += 2) {
        const std::optional<glm::vec2> from = pixelOf(ends[first].position, staging_.clipFromScene);
        const std::optional<glm::vec2> to =
            pixelOf(ends[first + 1].position, staging_.clipFromScene);
        if (from && to && ends[first].color.a == 1) {
          layout_.avoid(std::array{*from, *to}, LabelLayout::Ink::Outline);
        }
      }
    }
  }

  void writeForceCaptions(LabelMemory& memory) {
    if (!captions_.empty()) {
      avoidOutlines();
    }
    LabelMemory last = std::exchange(memory, {});
    for (Caption& caption : std::exchange(captions_, {})) {
      while (memory.contains(caption.key)) {  // A spring has two.
        caption.key += "'";
      }
      int& choice = memory[caption.key] = last.try_emplace(caption.key, -1).first->second;
      const Box box =
          layout_.placeAround(caption.point, caption.side, pen_.sizeOf(caption.text), choice);
      const glm::vec2 nearest = glm::clamp(caption.point, box.corner, box.end());
      if (glm::distance(nearest, caption.point) > 0.8F * pen_.em()) {
        pen_.leader(caption.point, nearest, caption.color);
      }
      write(caption, box);
    }
  }

  void write(const Caption& caption, const Box& box) {
    const glm::vec2 padding(0.25F * pen_.em(), 0);
    pen_.card({box.corner - padding, box.size + 2.0F * padding}, padding.x);
    pen_.write(box.corner, caption.text, caption.color);
  }

  void nameAxes() {
    for (const Label& label : axesScene().labels) {
      if (std::abs(glm::dot(glm::dvec3(label.position), view_.camera.axes()[2])) < 0.99) {
        addCaption(label, staging_.clipFromAxes, pen_.faintInk());
      }
    }
    for (const Caption& caption : std::exchange(captions_, {})) {
      const glm::vec2 half = pen_.sizeOf(caption.text) / 2.0F;
      pen_.write(caption.point + caption.side * (half + 0.2F * pen_.em()) - half, caption.text,
                 caption.color);
    }
  }

  const Staging& staging_;
  View view_;
  glm::vec2 size_;
  Pen pen_;
  LabelLayout layout_;
  std::vector<Caption> captions_;
};

}  // namespace

Drawing annotate(const Staging& staging, const Font& font, LabelMemory& memory,
                 const PixelRectangle& panel) {
  Drawing drawing;
  const auto scale = static_cast<float>(staging.view.scale);
  Annotator(staging, font, drawing)
      .addAll({panel.left / scale, panel.top / scale, panel.right / scale, panel.bottom / scale},
              memory);
  for (Shape& shape : drawing) {
    std::visit(Enlarge{scale}, shape);
  }
  return drawing;
}

}  // namespace pivotry::flat
