#include "render/scene/sweep.h"

#include <array>
#include <cmath>
#include <numbers>
#include <span>

#include <glm/geometric.hpp>

namespace pivotry {
namespace {

// By Fineness.
constexpr std::array<int, finenessCount> sidesOfARoundSection = {32, 12, 8, 4};

struct ProfilePoint {
  glm::vec2 place;
  glm::vec2 normal;
};

// Joins two rows of vertices. Its outside is where the direction of a row × that from row to row
// points.
void joinRows(SweptMesh& mesh, std::uint32_t first, std::uint32_t second, std::size_t length) {
  for (std::uint32_t index = 0; index + 1 < length; ++index) {
    const std::uint32_t here = first + index;
    const std::uint32_t beyond = second + index;
    mesh.indices.insert(mesh.indices.end(), {beyond + 1, here, here + 1, here, beyond + 1, beyond});
  }
}

std::uint32_t nextIndexOf(const SweptMesh& mesh) {
  return static_cast<std::uint32_t>(mesh.vertices.size());
}

// A smooth surface. It faces outwards if the profile runs anticlockwise.
void addWall(SweptMesh& mesh, const Sweep& sweep, std::span<const ProfilePoint> profile) {
  for (const Sweep::Ring& ring : sweep.rings) {
    const std::uint32_t row = nextIndexOf(mesh);
    for (const ProfilePoint& point : profile) {
      mesh.vertices.push_back(
          {ring.centre + ring.across(point.place), ring.across(point.normal), ring.color});
    }
    if (&ring != &sweep.rings.front()) {
      joinRows(mesh, row - static_cast<std::uint32_t>(profile.size()), row, profile.size());
    }
  }
}

// `scale` is of the outline. A wall that faces inwards runs the other way round.
void addWalls(SweptMesh& mesh, const Sweep& sweep, const std::vector<glm::vec2>& outline,
              float scale, bool facesInwards) {
  const std::size_t count = outline.size();
  const auto corner = [&](std::size_t index) {
    return scale * outline[(facesInwards ? count - index : index) % count];
  };
  const float side = facesInwards ? -1 : 1;
  std::vector<ProfilePoint> round;
  for (std::size_t index = 0; index <= count; ++index) {
    if (sweep.section.isRound()) {
      round.push_back({corner(index), side * glm::normalize(corner(index))});
    } else if (index > 0) {
      const glm::vec2 normal = side * glm::normalize(corner(index - 1) + corner(index));
      addWall(mesh, sweep,
              std::array<ProfilePoint, 2>{{{corner(index - 1), normal}, {corner(index), normal}}});
    }
  }
  if (!round.empty()) {
    addWall(mesh, sweep, round);
  }
}

// `side` is -1 at the start and 1 at the end.
void addCap(SweptMesh& mesh, const Sweep& sweep, const std::vector<glm::vec2>& outline,
            float side) {
  const Sweep::Ring& ring = side < 0 ? sweep.rings.front() : sweep.rings.back();
  const auto addRim = [&](float scale) {
    const std::uint32_t row = nextIndexOf(mesh);
    for (std::size_t index = 0; index <= outline.size(); ++index) {
      mesh.vertices.push_back({ring.centre + ring.across(scale * outline[index % outline.size()]),
                               side * ring.axes[0], ring.color});
    }
    return row;
  };
  const std::uint32_t outer = addRim(1);
  const std::uint32_t inner = addRim(sweep.hollowShare());
  joinRows(mesh, side < 0 ? inner : outer, side < 0 ? outer : inner, outline.size() + 1);
}

}  // namespace

std::vector<glm::vec2> Sweep::outline() const {
  const glm::vec2 half(section.sizeY / 2, section.sizeZ / 2);
  if (!section.isRound()) {
    return {half, {-half.x, half.y}, -half, {half.x, -half.y}};
  }
  const int count = sidesOfARoundSection.at(static_cast<std::size_t>(fineness));
  std::vector<glm::vec2> corners;
  for (int index = 0; index < count; ++index) {
    const double angle = 2 * std::numbers::pi * index / count;
    corners.push_back(half * glm::vec2(std::cos(angle), std::sin(angle)));
  }
  return corners;
}

float Sweep::hollowShare() const {
  const bool isTube = section.shape == CrossSection::Shape::Tube;
  return isTube ? static_cast<float>(1 - 2 * section.wall / section.sizeY) : 0;
}

void SweptMesh::add(const Sweep& sweep) {
  const std::vector<glm::vec2> outline = sweep.outline();
  addWalls(*this, sweep, outline, 1, sweep.isInsideOut);
  if (sweep.isInsideOut) {
    return;
  }
  if (sweep.hollowShare() > 0) {
    addWalls(*this, sweep, outline, sweep.hollowShare(), true);
  }
  if (sweep.hasStartCap) {
    addCap(*this, sweep, outline, -1);
  }
  if (sweep.hasEndCap) {
    addCap(*this, sweep, outline, 1);
  }
}

}  // namespace pivotry
