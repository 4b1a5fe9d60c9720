#pragma once

#include <cstdint>
#include <vector>

#include <glm/vec3.hpp>
#include <glm/vec4.hpp>

namespace pivotry {

/// All are centred on the origin and fit the unit cube, with round ones along z. The ends of a
/// capsule and the turns of a coil are drawn apart by the instance's stretch.
enum class MeshKind { Box, Capsule, Cylinder, Coil, ArrowShaft, ArrowHead };
constexpr int meshKindCount = 6;

struct Mesh {
  struct Vertex {
    glm::vec4 position;  ///< w is its share of the stretch, from -0.5 to 0.5.
    glm::vec3 normal;
  };

  std::vector<Vertex> vertices;
  std::vector<std::uint32_t> indices;  ///< Triangles, anticlockwise from outside.
};

/// What is small in the picture needs far fewer triangles.
enum class Fineness { Fine, Medium, Coarse, Tiny };
constexpr int finenessCount = 4;

/// `arrowTiling` is the number of segments around the parts of an arrow.
Mesh makeMesh(MeshKind kind, int arrowTiling, Fineness fineness = Fineness::Fine);

/// The middle of a coil's wire at `along`, from 0 to 1, as a vertex position.
glm::vec4 coilPath(float along);

}  // namespace pivotry
