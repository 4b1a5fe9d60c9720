#include "engine/core/triangle_mesh.h"

#include <algorithm>
#include <cmath>
#include <map>

namespace pivotry {
namespace {

// Points are one if they round to the same place on a grid of this share of the mesh's size.
constexpr double weldingShare = 1e-9;

}  // namespace

Eigen::AlignedBox3d boundsOf(const TriangleMesh& mesh) {
  Eigen::AlignedBox3d bounds;
  for (const Vec3& point : mesh.points) {
    bounds.extend(point);
  }
  return bounds;
}

TriangleMesh welded(const TriangleMesh& mesh) {
  const Eigen::AlignedBox3d bounds = boundsOf(mesh);
  const double spacing = weldingShare * bounds.sizes().maxCoeff();
  TriangleMesh result;
  if (!(spacing > 0)) {
    return result;
  }
  std::map<std::array<double, 3>, int> indexAt;
  std::vector<int> newIndices;
  newIndices.reserve(mesh.points.size());
  for (const Vec3& point : mesh.points) {
    const Vec3 place = ((point - bounds.min()) / spacing).array().round();
    const auto [entry, isNew] =
        indexAt.insert({{place.x(), place.y(), place.z()}, static_cast<int>(indexAt.size())});
    if (isNew) {
      result.points.push_back(point);
    }
    newIndices.push_back(entry->second);
  }
  for (const std::array<int, 3>& triangle : mesh.triangles) {
    const std::array corners = {newIndices[triangle[0]], newIndices[triangle[1]],
                                newIndices[triangle[2]]};
    if (corners[0] != corners[1] && corners[1] != corners[2] && corners[2] != corners[0]) {
      result.triangles.push_back(corners);
    }
  }
  return result;
}

int countOpenEdges(const TriangleMesh& mesh) {
  std::map<std::pair<int, int>, int> balances;
  for (const std::array<int, 3>& triangle : mesh.triangles) {
    for (std::size_t corner = 0; corner < 3; ++corner) {
      const int from = triangle[corner];
      const int to = triangle[(corner + 1) % 3];
      balances[std::minmax(from, to)] += from < to ? 1 : -1;
    }
  }
  return static_cast<int>(
      std::ranges::count_if(balances, [](const auto& edge) { return edge.second != 0; }));
}

// Sums the tetrahedra between each triangle and an apex. One within the mesh loses no digits.
MassProperties enclosedVolume(const TriangleMesh& mesh) {
  const Vec3 apex = boundsOf(mesh).center();
  double volume = 0;
  Vec3 firstMoment = Vec3::Zero();
  Mat3 secondMoment = Mat3::Zero();
  for (const std::array<int, 3>& triangle : mesh.triangles) {
    Mat3 corners;
    corners << mesh.points[triangle[0]], mesh.points[triangle[1]], mesh.points[triangle[2]];
    corners.colwise() -= apex;
    const double part = corners.determinant() / 6;
    const Vec3 sum = corners.rowwise().sum();
    volume += part;
    firstMoment += part / 4 * sum;
    secondMoment += part / 20 * (corners * corners.transpose() + sum * sum.transpose());
  }
  if (volume == 0) {
    return {};
  }
  const Vec3 centre = firstMoment / volume;
  secondMoment -= volume * centre * centre.transpose();
  return {volume, apex + centre, secondMoment.trace() * Mat3::Identity() - secondMoment};
}

}  // namespace pivotry
