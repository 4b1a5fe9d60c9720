#pragma once

#include <array>
#include <string>
#include <vector>

#include <glm/mat3x3.hpp>

#include "engine/core/color.h"
#include "engine/core/geometry.h"
#include "render/scene/detail.h"
#include "render/scene/force_arrows.h"
#include "render/scene/meshes.h"
#include "render/scene/strand_key.h"
#include "render/scene/sweep.h"

namespace pivotry {

struct Surface;

inline glm::dvec3 toGlm(const Vec3& vector) {
  return {vector.x(), vector.y(), vector.z()};
}

inline glm::vec4 toGlm(const Color& color) {
  return {color.red, color.green, color.blue, color.alpha};
}

/// The colours of x, y and z.
inline constexpr std::array<Color, 3> axisColors = {
    {{0.87F, 0.36F, 0.33F, 1}, {0.3F, 0.68F, 0.36F, 1}, {0.25F, 0.5F, 0.9F, 1}}};

/// A mesh's vertex v lies at  origin + axes · v.xyz + stretch · v.w.
struct Instance {
  glm::mat3 axes;
  glm::vec3 origin;
  glm::vec3 stretch;
  glm::vec4 color;
};

/// Its origin is the centre of the surface's bounds. The surface belongs to a snapshot's system.
struct SurfaceInstance {
  const Surface* surface = nullptr;
  Instance instance;
};

struct LineVertex {
  glm::vec3 position;
  glm::vec4 color;
};

/// Things that are drawn alike.
struct DrawList {
  std::array<std::vector<Instance>, meshKindCount> instances;
  std::vector<SurfaceInstance> surfaces;
  std::vector<Sweep> sweeps;
  std::vector<LineVertex> lines;  ///< In pairs.

  const std::vector<Instance>& of(MeshKind kind) const {
    return instances.at(static_cast<std::size_t>(kind));
  }
};

/// One solid of a list.
struct DrawnSolid {
  const Instance* instance = nullptr;
  MeshKind kind = MeshKind::Box;
  const Surface* surface = nullptr;  ///< If set, it takes the place of the kind.
  const Sweep* sweep = nullptr;      ///< If set, it takes the place of all three.

  const glm::vec3& centre() const {
    return sweep != nullptr ? sweep->middle().centre : instance->origin;
  }
  float opacity() const { return sweep != nullptr ? sweep->middle().color.a : instance->color.a; }
};

/// The furthest from the eye first.
std::vector<DrawnSolid> solidsFromBehind(const DrawList& list, const glm::vec3& toEye);

/// Text just beyond the end of the line from `from` to `position`.
struct Label {
  glm::vec3 from;
  glm::vec3 position;
  std::string text;
};

/// One frame's geometry, with no OpenGL in it. Positions are relative to `origin`, so that single
/// precision is enough far from the world's origin.
class Scene {
 public:
  /// With a `detail`, the origin must be the camera's target.
  explicit Scene(const glm::dvec3& origin = glm::dvec3(0), const Detail& detail = {})
      : origin_(origin), detail_(detail) {}

  /// `size` scales the mesh along the pose's axes, and `stretch` pulls it along z.
  void addMesh(DrawList& list, MeshKind kind, const Pose& X_WM, const Vec3& size,
               const Color& color, double stretch = 0);
  void addSurface(DrawList& list, const Surface& surface, const Pose& X_WS, const Color& color);

  /// Its rings are relative to the origin already. Their colour says which list it goes into.
  void addSweep(Sweep sweep);
  void addLine(DrawList& list, const Vec3& from_W, const Vec3& to_W, const Color& color);
  void addLabel(const Vec3& from_W, const Vec3& position_W, std::string text);

  const glm::dvec3& origin() const { return origin_; }
  const Detail& detail() const { return detail_; }
  glm::dvec3 fromOrigin(const Vec3& position_W) const { return toGlm(position_W) - origin_; }

  /// No part is further than this from the origin.
  double reach() const { return reach_; }

  DrawList opaque;
  DrawList translucent;
  DrawList edges;   ///< Only lines, which are thinner than others.
  DrawList arrows;  ///< They show faintly through whatever hides them.
  std::vector<Label> labels;
  ForcePicture forces;
  StrandKey strandKey;

 private:
  glm::vec3 place(const Vec3& position_W, double radius = 0);

  glm::dvec3 origin_;
  Detail detail_;
  double reach_ = 0;
};

}  // namespace pivotry
