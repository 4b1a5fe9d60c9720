#pragma once

#include <array>
#include <vector>

#include "engine/core/mass_properties.h"

namespace pivotry {

struct TriangleMesh {
  std::vector<Vec3> points;
  std::vector<std::array<int, 3>> triangles;  ///< Indices of points, anticlockwise from outside.

  bool operator==(const TriangleMesh&) const = default;
};

Eigen::AlignedBox3d boundsOf(const TriangleMesh& mesh);

/// The same triangles, with points that differ only by round-off made one. Triangles that thereby
/// lose a corner are left out.
TriangleMesh welded(const TriangleMesh& mesh);

/// The edges that triangles do not run along equally often in both directions. A welded mesh
/// encloses a volume if it has none.
int countOpenEdges(const TriangleMesh& mesh);

/// What a closed mesh encloses, at unit density. It is negative if the mesh is inside out.
MassProperties enclosedVolume(const TriangleMesh& mesh);

}  // namespace pivotry
