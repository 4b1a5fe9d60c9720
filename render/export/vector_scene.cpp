#include "render/export/vector_scene.h"

#include <algorithm>
#include <limits>
#include <map>

#include <fmt/core.h>
#include <glm/matrix.hpp>

#include "render/export/occluders.h"
#include "render/scene/surface_mesh.h"

namespace pivotry {
namespace {

constexpr std::size_t mostFaces = 2000000;
constexpr int allSolids = std::numeric_limits<int>::max();

// In pixels. A path stays a little clear of the picture's border, so that its own is never seen.
constexpr double leastFaceArea = 1e-6;
constexpr double depthTolerance = 0.02;
constexpr double margin = 1.05;

// Inside are the points of clip space for which each of these has a positive product.
constexpr std::array<glm::dvec4, 5> clipPlanes = {
    {{1, 0, 0, margin}, {-1, 0, 0, margin}, {0, 1, 0, margin}, {0, -1, 0, margin}, {0, 0, 1, 1}}};

class Flattener {
 public:
  Flattener(const Staging& staging, const glm::dmat4& clipFromScene)
      : staging_(staging),
        view_(staging.view),
        size_(view_.width, view_.height),
        toEye_(view_.camera.axes()[2]),
        clipFromScene_(clipFromScene) {}

  VectorScene flatten(const Scene& scene, const Progress& progress) {
    DrawList solid = scene.opaque;
    for (std::size_t kind = 0; kind < solid.instances.size(); ++kind) {
      const std::vector<Instance>& arrows = scene.arrows.instances.at(kind);
      solid.instances.at(kind).insert(solid.instances.at(kind).end(), arrows.begin(), arrows.end());
    }
    std::vector<Face> faces;
    std::vector<std::size_t> ends = {0};
    for (const DrawnSolid& each : solidsFromBehind(solid, toEye_)) {
      addFaces(faces, each, static_cast<int>(ends.size()));
      ends.push_back(faces.size());
    }
    const Occluders occluders(faces, size_, depthTolerance * depthOfAPixel());

    // What is painted later covers by itself, so only the earlier solids cut.
    VectorScene result;
    for (std::size_t index = 1; index < ends.size(); ++index) {
      progress(static_cast<double>(ends[index - 1]) / static_cast<double>(faces.size() + 1));
      addBody(result, std::span(faces).subspan(ends[index - 1], ends[index] - ends[index - 1]),
              &occluders, static_cast<int>(index), 1);
    }
    for (const DrawList* list : {&scene.translucent, &scene.arrows}) {
      const bool areArrows = list == &scene.arrows;
      for (const DrawnSolid& each : solidsFromBehind(*list, toEye_)) {
        progress(1);
        std::vector<Face> own;
        addFaces(own, each, 0);
        addBody(result, own, areArrows ? nullptr : &occluders, allSolids,
                areArrows ? hiddenArrowOpacity : each.opacity());
      }
    }
    const double width = staging_.lineWidth();
    addLines(result, scene.opaque, width, &occluders);
    addLines(result, scene.translucent, width, &occluders);
    addLines(result, scene.edges, staging_.edgeWidth(), &occluders);
    addLines(result, scene.arrows, width, nullptr, hiddenArrowOpacity);
    addLines(result, scene.arrows, width, &occluders);
    return result;
  }

 private:
  // A pixel and a depth.
  glm::dvec3 seen(const glm::dvec4& clip) const {
    return {size_ * (0.5 + 0.5 * glm::dvec2(clip.x, -clip.y) / clip.w), clip.z / clip.w};
  }

  double depthOfAPixel() const {
    const glm::dvec4 further(-view_.pixelSize() * glm::dvec3(toEye_), 1);
    return seen(clipFromScene_ * further).z - seen(clipFromScene_[3]).z;
  }

  // As in solid.frag.
  glm::vec3 lit(const glm::vec3& color, const glm::vec3& normal) const {
    const glm::vec3 toKey = staging_.toKeyLight();
    const auto facing = [&](const glm::vec3& light) {
      return std::max(glm::dot(normal, light), 0.0F);
    };
    const float sky = 0.26F + 0.14F * normal[view_.settings.upAxis];
    const float gloss = 0.22F * std::pow(facing(glm::normalize(toKey + toEye_)), 48.0F);
    const glm::vec3 light =
        color * color * (sky + 0.66F * facing(toKey) + 0.22F * facing(toEye_)) + gloss;
    return glm::min(
        glm::mix(glm::sqrt(light), color, view_.settings.isPrintStyle ? printFlatness : 0), 1.0F);
  }

  const Mesh& meshOf(const DrawnSolid& solid) {
    const auto [place, isNew] = meshes_.try_emplace({solid.kind, solid.surface});
    if (isNew) {
      place->second = solid.surface != nullptr ? shadedMesh(*solid.surface)
                                               : makeMesh(solid.kind, view_.settings.axesTiling);
    }
    return place->second;
  }

  void addFaces(std::vector<Face>& faces, const Sweep& sweep, int order) {
    SweptMesh mesh;
    mesh.add(sweep);
    for (std::size_t first = 0; first < mesh.indices.size(); first += 3) {
      const auto at = [&](std::size_t i) { return mesh.vertices[mesh.indices[first + i]]; };
      addFace(faces, {at(0).position, at(1).position, at(2).position},
              glm::mix(at(0).color, at(1).color, 0.5F), order, false);
    }
    countFaces(mesh.indices.size() / 3);
  }

  void addFaces(std::vector<Face>& faces, const DrawnSolid& solid, int order) {
    if (solid.sweep != nullptr) {
      addFaces(faces, *solid.sweep, order);
      return;
    }
    const Mesh& mesh = meshOf(solid);
    const Instance& instance = *solid.instance;
    for (std::size_t first = 0; first < mesh.indices.size(); first += 3) {
      std::array<glm::dvec3, 3> points{};
      for (std::size_t i = 0; i < 3; ++i) {
        const glm::vec4& at = mesh.vertices[mesh.indices[first + i]].position;
        points.at(i) = glm::dvec3(instance.origin) + glm::dmat3(instance.axes) * glm::dvec3(at) +
                       glm::dvec3(at.w * instance.stretch);
      }
      addFace(faces, points, instance.color, order, solid.surface != nullptr);
    }
    countFaces(mesh.indices.size() / 3);
  }

  void countFaces(std::size_t more) {
    faceCount_ += more;
    if (faceCount_ > mostFaces) {
      throw InputError(fmt::format(
          "the scene has over {} triangles, which is too many for SVG. Export a PNG instead.",
          mostFaces));
    }
  }

  void addFace(std::vector<Face>& faces, const std::array<glm::dvec3, 3>& points,
               const glm::vec3& color, int order, bool isTwoSided) const {
    std::vector<glm::dvec4> corners;
    corners.reserve(points.size());
    for (const glm::dvec3& point : points) {
      corners.push_back(clipFromScene_ * glm::dvec4(point, 1));
    }
    for (const glm::dvec4& plane : clipPlanes) {
      corners = convex::clipped(corners, [&](const glm::dvec4& at) { return glm::dot(plane, at); });
    }
    Face face{.solid = order};
    glm::dvec3 across(0);  // The normal in pixels and depth.
    for (std::size_t index = 0; index < corners.size(); ++index) {
      const glm::dvec3 start = seen(corners[0]);
      face.corners.emplace_back(seen(corners[index]));
      across += glm::cross(seen(corners[index]) - start,
                           seen(corners[(index + 1) % corners.size()]) - start);
    }
    const bool isFront = across.z < 0;  // y points down.
    if (std::abs(across.z) < leastFaceArea || !(isFront || isTwoSided)) {
      return;
    }
    face.depth = glm::dvec3(-across.x, -across.y, glm::dot(across, seen(corners[0]))) / across.z;
    if (isFront) {
      std::ranges::reverse(face.corners);
    }
    const glm::vec3 normal =
        glm::normalize(glm::cross(points[1] - points[0], points[2] - points[0]));
    face.color = lit(color, isFront ? normal : -normal);
    faces.push_back(std::move(face));
  }

  static void addBody(VectorScene& result, std::span<const Face> faces, const Occluders* occluders,
                      int lastSolid, float opacity) {
    constexpr float levels = 255;
    std::map<std::array<float, 3>, std::vector<convex::Polygon>> byColor;
    for (const Face& face : faces) {
      const glm::vec3 color = glm::round(levels * face.color) / levels;
      for (convex::Polygon& piece : occluders != nullptr
                                        ? occluders->visibleParts(face, lastSolid)
                                        : std::vector<convex::Polygon>{face.corners}) {
        byColor[{color.r, color.g, color.b}].push_back(std::move(piece));
      }
    }
    VectorScene::Body body{.opacity = opacity};
    for (const auto& [color, pieces] : byColor) {
      if (std::vector<convex::Polygon> outlines = convex::outlinesOf(pieces); !outlines.empty()) {
        body.patches.push_back({{color[0], color[1], color[2]}, std::move(outlines)});
      }
    }
    if (!body.patches.empty()) {
      result.bodies.push_back(std::move(body));
    }
  }

  void addLines(VectorScene& result, const DrawList& list, double width, const Occluders* occluders,
                float opacity = 1) const {
    for (std::size_t first = 0; first < list.lines.size(); first += 2) {
      std::vector<glm::dvec4> ends = {
          clipFromScene_ * glm::dvec4(list.lines[first].position, 1),
          clipFromScene_ * glm::dvec4(list.lines[first + 1].position, 1)};
      if (!clipLine(ends[0], ends[1])) {
        continue;
      }
      const glm::vec4 color = list.lines[first].color * glm::vec4(1, 1, 1, opacity);
      if (result.lines.empty() || result.lines.back().color != color ||
          result.lines.back().width != width) {
        result.lines.push_back({color, width});
      }
      const glm::dvec3 from = seen(ends[0]);
      const glm::dvec3 to = seen(ends[1]);
      const std::vector<std::array<double, 2>> whole = {{0, 1}};
      for (const auto& [start, end] :
           occluders != nullptr ? occluders->visibleParts(from, to) : whole) {
        extend(result.lines.back().paths, glm::mix(from, to, start), glm::mix(from, to, end));
      }
    }
  }

  // Returns whether any of it is left.
  static bool clipLine(glm::dvec4& from, glm::dvec4& to) {
    for (const glm::dvec4& plane : clipPlanes) {
      const double ofFrom = glm::dot(plane, from);
      const double ofTo = glm::dot(plane, to);
      if (ofFrom <= 0 && ofTo <= 0) {
        return false;
      }
      if (ofFrom < 0 || ofTo < 0) {
        (ofFrom < 0 ? from : to) = glm::mix(from, to, ofFrom / (ofFrom - ofTo));
      }
    }
    return true;
  }

  static void extend(std::vector<convex::Polygon>& paths, const glm::dvec2& from,
                     const glm::dvec2& to) {
    constexpr double samePoint = 0.01;
    if (!paths.empty() && glm::distance(paths.back().back(), from) < samePoint) {
      paths.back().push_back(to);
    } else if (glm::distance(from, to) >= samePoint) {
      paths.push_back({from, to});
    }
  }

  const Staging& staging_;
  const View& view_;
  glm::dvec2 size_;
  glm::vec3 toEye_;
  glm::dmat4 clipFromScene_;
  std::map<std::pair<MeshKind, const Surface*>, Mesh> meshes_;
  std::size_t faceCount_ = 0;
};

}  // namespace

VectorScene flatten(const Staging& staging, const Scene& scene, const glm::dmat4& clipFromScene,
                    const Progress& progress) {
  return Flattener(staging, clipFromScene).flatten(scene, progress);
}

}  // namespace pivotry
