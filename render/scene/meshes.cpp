#include "render/scene/meshes.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <functional>
#include <numbers>

#include <glm/geometric.hpp>
#include <glm/vec2.hpp>

namespace pivotry {
namespace {

constexpr float halfTurn = std::numbers::pi_v<float>;

struct Tiling {
  int aroundCylinder;
  int aroundSphere;
  int ringsInAHemisphere;
};

// By Fineness.
constexpr std::array<Tiling, finenessCount> tilings = {
    {{48, 24, 7}, {12, 12, 3}, {8, 8, 2}, {4, 4, 1}}};

float shareOf(int index, int count) {
  return static_cast<float>(index) / static_cast<float>(count);
}

// A patch of (columns + 1) × (rows + 1) vertices. Its outside is where column × row points.
void addPatch(Mesh& mesh, int columns, int rows,
              const std::function<Mesh::Vertex(int column, int row)>& vertexAt) {
  const auto first = static_cast<std::uint32_t>(mesh.vertices.size());
  std::vector<std::array<std::uint32_t, 3>> triangles;
  for (int row = 0; row <= rows; ++row) {
    for (int column = 0; column <= columns; ++column) {
      mesh.vertices.push_back(vertexAt(column, row));
      if (row < rows && column < columns) {
        const std::uint32_t here = first + row * (columns + 1) + column;
        const std::uint32_t above = here + columns + 1;
        triangles.push_back({here, here + 1, above + 1});
        triangles.push_back({here, above + 1, above});
      }
    }
  }
  // Half of those at a pole have no area, and would still cost a software renderer its time.
  const auto coincide = [&](std::uint32_t one, std::uint32_t other) {
    return glm::distance(mesh.vertices[one].position, mesh.vertices[other].position) < 1e-7F;
  };
  for (const auto& [a, b, c] : triangles) {
    if (!coincide(a, b) && !coincide(b, c)) {
      mesh.indices.insert(mesh.indices.end(), {a, b, c});
    }
  }
}

struct LathePoint {
  float radius;
  float z;
  float normalRadial;
  float normalZ;
  float stretch = 0;
};

// Turns a profile, which runs upwards on the outside, about z.
void addLathed(Mesh& mesh, int segments, const std::vector<LathePoint>& profile) {
  addPatch(mesh, segments, static_cast<int>(profile.size()) - 1, [&](int column, int row) {
    const float angle = 2 * halfTurn * shareOf(column % segments, segments);
    const glm::vec2 outward(std::cos(angle), std::sin(angle));
    const LathePoint& point = profile[row];
    return Mesh::Vertex{{point.radius * outward, point.z, point.stretch},
                        glm::normalize(glm::vec3(point.normalRadial * outward, point.normalZ))};
  });
}

Mesh box() {
  Mesh mesh;
  for (int face = 0; face < 6; ++face) {
    glm::vec3 normal(0);
    normal[face % 3] = face < 3 ? 1.0F : -1.0F;
    glm::vec3 across(0);
    across[(face + 1) % 3] = 1;
    const glm::vec3 upward = glm::cross(normal, across);
    addPatch(mesh, 1, 1, [&](int column, int row) {
      const glm::vec3 corner = 0.5F * normal + (static_cast<float>(column) - 0.5F) * across +
                               (static_cast<float>(row) - 0.5F) * upward;
      return Mesh::Vertex{{corner, 0}, normal};
    });
  }
  return mesh;
}

Mesh capsule(int segments, int ringsInAHalf) {
  std::vector<LathePoint> profile;
  for (const float stretch : {-0.5F, 0.5F}) {
    for (int ring = 0; ring <= ringsInAHalf; ++ring) {
      const float latitude = halfTurn / 2 * (shareOf(ring, ringsInAHalf) + stretch - 0.5F);
      const float cosine = std::cos(latitude);
      const float sine = std::sin(latitude);
      profile.push_back({0.5F * cosine, 0.5F * sine, cosine, sine, stretch});
    }
  }
  Mesh mesh;
  addLathed(mesh, segments, profile);
  return mesh;
}

// A cylinder if `topRadius` is 0.5, and a cone if it is 0.
Mesh frustum(int segments, float topRadius) {
  const float slope = 0.5F - topRadius;
  Mesh mesh;
  addLathed(mesh, segments, {{0, -0.5F, 0, -1}, {0.5F, -0.5F, 0, -1}});
  addLathed(mesh, segments, {{0.5F, -0.5F, 1, slope}, {topRadius, 0.5F, 1, slope}});
  if (topRadius > 0) {
    addLathed(mesh, segments, {{topRadius, 0.5F, 0, 1}, {0, 0.5F, 0, 1}});
  }
  return mesh;
}

Mesh coil() {
  constexpr int rings = 240;
  constexpr int sides = 6;
  constexpr float wireRadius = 0.06F;
  constexpr float typicalLength = 6;  // The wire's section is round at this stretch.
  const auto stretched = [](float along) {
    const glm::vec4 point = coilPath(along);
    return glm::vec3(point.x, point.y, typicalLength * point.w);
  };
  Mesh mesh;
  glm::vec3 normal(1, 0, 0);
  addPatch(mesh, sides, rings, [&](int side, int ring) {
    const float along = shareOf(ring, rings);
    const float step = shareOf(1, rings);
    const glm::vec3 tangent = glm::normalize(stretched(along + step) - stretched(along - step));
    normal = glm::normalize(normal - glm::dot(normal, tangent) * tangent);  // Without twist.
    const float angle = 2 * halfTurn * shareOf(side, sides);
    const glm::vec3 outward =
        std::cos(angle) * normal + std::sin(angle) * glm::cross(tangent, normal);
    return Mesh::Vertex{coilPath(along) + glm::vec4(wireRadius * outward, 0), outward};
  });
  return mesh;
}

}  // namespace

// Straight at both ends, with turns between that open out from the axis.
glm::vec4 coilPath(float along) {
  constexpr float turns = 10;
  constexpr float endShareOfPath = 0.02F;
  constexpr float endShareOfLength = 0.12F;
  const float wound = std::clamp((along - endShareOfPath) / (1 - 2 * endShareOfPath), 0.0F, 1.0F);
  const float inEnds = (along - wound * (1 - 2 * endShareOfPath)) / endShareOfPath;
  const float height = inEnds * endShareOfLength + wound * (1 - 2 * endShareOfLength);
  const float radius = 0.5F * std::min(1.0F, 3 * turns * std::min(wound, 1 - wound));
  const float angle = 2 * halfTurn * turns * wound;
  return {radius * std::cos(angle), radius * std::sin(angle), 0, height - 0.5F};
}

Mesh makeMesh(MeshKind kind, int arrowTiling, Fineness fineness) {
  const Tiling& tiling = tilings.at(static_cast<std::size_t>(fineness));
  const int aroundArrow =
      fineness == Fineness::Fine ? arrowTiling : std::min(arrowTiling, tiling.aroundCylinder);
  switch (kind) {
    case MeshKind::Box: return box();
    case MeshKind::Capsule: return capsule(tiling.aroundSphere, tiling.ringsInAHemisphere);
    case MeshKind::Cylinder: return frustum(tiling.aroundCylinder, 0.5F);
    case MeshKind::Coil: return coil();
    case MeshKind::ArrowShaft: return frustum(aroundArrow, 0.5F);
    case MeshKind::ArrowHead: break;
  }
  return frustum(aroundArrow, 0);
}

}  // namespace pivotry
