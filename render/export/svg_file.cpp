#include "render/export/svg_file.h"

#include <iterator>

#include <fmt/format.h>

#include "engine/core/printable.h"
#include "render/export/vector_scene.h"
#include "render/flat/annotations.h"

namespace pivotry {
namespace {

// A rim of each patch's own colour closes the hairline that viewers leave between neighbours.
constexpr double seamWidth = 0.6;

std::string hexOf(const glm::vec3& color) {
  const glm::ivec3 bytes = glm::round(255.0F * color);
  return fmt::format("#{:02x}{:02x}{:02x}", bytes.r, bytes.g, bytes.b);
}

std::string escaped(std::string_view text) {
  std::string result;
  for (const char letter : printable(text)) {
    const bool isMarkup = letter == '&' || letter == '<' || letter == '>';
    const bool isControl = static_cast<unsigned char>(letter) < ' ';
    result += isMarkup ? fmt::format("&#{:d};", letter) : std::string(1, isControl ? ' ' : letter);
  }
  return result;
}

template <class Point>
std::string pathOf(const std::vector<Point>& points, bool isClosed) {
  std::string path;
  for (const Point& point : points) {
    path += fmt::format("{}{:.2f} {:.2f}", path.empty() ? 'M' : 'L', point.x, point.y);
  }
  return isClosed ? path + "Z" : path;
}

std::string pathOf(const std::vector<convex::Polygon>& parts, bool areClosed) {
  std::string path;
  for (const convex::Polygon& part : parts) {
    path += pathOf(part, areClosed);
  }
  return path;
}

std::string opacityOf(float alpha) {
  return alpha < 1 ? fmt::format(R"( opacity="{:.3g}")", alpha) : "";
}

class SvgWriter {
 public:
  template <class... Values>
  void line(fmt::format_string<Values...> format, Values&&... values) {
    fmt::format_to(std::back_inserter(text), format, std::forward<Values>(values)...);
    text += '\n';
  }

  void addBackground(const View& view) {
    const std::string top = hexOf(toGlm(view.settings.backgroundTop));
    const std::string bottom = hexOf(toGlm(view.settings.backgroundBottom));
    if (top != bottom) {
      line(R"(<linearGradient id="sky" x2="0" y2="1"><stop stop-color="{}"/>)", top);
      line(R"(<stop offset="1" stop-color="{}"/></linearGradient>)", bottom);
    }
    line(R"(<rect id="background" width="{}" height="{}" fill="{}"/>)", view.width, view.height,
         top != bottom ? "url(#sky)" : top);
  }

  void addScene(const std::string& name, const VectorScene& scene) {
    line(R"(<g id="{}" stroke-width="{}">)", name, seamWidth);
    for (const VectorScene::Body& body : scene.bodies) {
      line("<g{}>", opacityOf(body.opacity));
      for (const VectorScene::Patch& patch : body.patches) {
        line(R"(<path fill="{0}" stroke="{0}" d="{1}"/>)", hexOf(patch.color),
             pathOf(patch.outlines, true));
      }
      line("</g>");
    }
    for (const VectorScene::Lines& lines : scene.lines) {
      if (!lines.paths.empty()) {
        addStroke(pathOf(lines.paths, false), lines.width, lines.color);
      }
    }
    line("</g>");
  }

  void operator()(const flat::Stroke& stroke) {
    addStroke(pathOf(stroke.points, false), stroke.width, toGlm(stroke.color));
  }

  void operator()(const flat::Polygon& polygon) {
    line(R"(<path fill="{0}" stroke="{0}" stroke-width="{1:.4g}"{2} d="{3}"/>)",
         hexOf(toGlm(polygon.color)), 2 * polygon.growth, opacityOf(polygon.color.alpha),
         pathOf(polygon.corners, true));
  }

  void operator()(const flat::Text& label) {
    line(
        R"(<text x="{:.2f}" y="{:.2f}" font-size="{:.4g}" fill="{}" xml:space="preserve">{}</text>)",
        label.corner.x, label.corner.y + font.ascent(label.height), font.emSize(label.height),
        hexOf(toGlm(label.color)), escaped(label.text));
  }

  std::string text;
  flat::Font font;

 private:
  void addStroke(const std::string& path, double width, const glm::vec4& color) {
    line(R"(<path fill="none" stroke="{}" stroke-width="{:.4g}"{} d="{}"/>)", hexOf(color), width,
         opacityOf(color.a), path);
  }
};

}  // namespace

std::string svgOf(const Snapshot& snapshot, const View& view, const Progress& progress) {
  EdgeFinder edges;
  const Staging staging(snapshot, view, edges);
  SvgWriter svg;
  svg.line(R"(<?xml version="1.0" encoding="UTF-8"?>)");
  svg.line(
      R"(<svg xmlns="http://www.w3.org/2000/svg" width="{0}" height="{1}" viewBox="0 0 {0} {1}")"
      R"( stroke-linecap="round" stroke-linejoin="round">)",
      view.width, view.height);
  if (!view.isTransparent) {
    svg.addBackground(view);
  }
  svg.addScene("model", flatten(staging, staging.scene, staging.clipFromScene, progress));
  if (view.settings.showAxes) {
    svg.addScene("axes", flatten(staging, axesScene(), staging.clipFromAxes, [](double) {}));
  }
  svg.line(
      R"(<g id="annotations" font-family="Inter, Helvetica, Arial, sans-serif" font-weight="500">)");
  flat::LabelMemory none;
  for (const flat::Shape& shape : flat::annotate(staging, svg.font, none)) {
    std::visit(svg, shape);
  }
  svg.line("</g>\n</svg>");
  return std::move(svg.text);
}

}  // namespace pivotry
