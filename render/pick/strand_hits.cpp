#include "render/pick/strand_hits.h"

#include <algorithm>

#include "engine/system/strand.h"
#include "render/pick/ray_hits.h"

namespace pivotry {
namespace {

constexpr int partsOfAnElement = 8;

// Each part reaches a little into the next, so that no ray slips between them in a bend.
constexpr double overlap = 1.05;

// A straight piece of the strand.
std::optional<Hit> hitPart(const Strand& strand, const Pose& X_WA, const Pose& X_WB, const Ray& ray,
                           double leastSize) {
  const Vec3 chord_W = X_WB.position - X_WA.position;
  const Vec3 along_W = chord_W.normalized();
  const Vec3 y_W = X_WA.rotation.col(2).cross(along_W).normalized();
  Pose X_WP{X_WA.position + chord_W / 2};
  X_WP.rotation << y_W, along_W.cross(y_W), along_W;
  const CrossSection& section = strand.section;
  const std::optional<RayHit> hit =
      hitSolid({X_WP.inverse() * ray.origin, X_WP.rotation.transpose() * ray.direction},
               section.isRound() ? Solid::Kind::Cylinder : Solid::Kind::Box,
               {std::max(section.sizeY, leastSize), std::max(section.sizeZ, leastSize),
                overlap * chord_W.norm()});
  if (!hit) {
    return std::nullopt;
  }
  // The point is brought back from the thickened strand to the real one.
  Vec3 p_P = X_WP.inverse() * ray.at(hit->distance);
  p_P.x() *= section.sizeY / std::max(section.sizeY, leastSize);
  p_P.y() *= section.sizeZ / std::max(section.sizeZ, leastSize);
  p_P.z() = std::clamp(p_P.z(), -chord_W.norm() / 2, chord_W.norm() / 2);
  const Vec3 p_W = X_WP * p_P;
  return Hit{strand.item, p_W, X_WP.rotation * hit->normal, nullptr,
             ray.direction.dot(p_W - ray.origin)};
}

}  // namespace

std::optional<Hit> strandAt(const Snapshot& drawn, const Projection& projection, const Pixel& pixel,
                            double reach, ItemId except) {
  const Ray ray = projection.rayThrough(pixel);
  const auto centreOf = [&](const Strand::Knot& knot) {
    return drawn.X_WN[knot.section.node] * knot.section.X_NA.position;
  };
  std::optional<Hit> nearest;
  for (const auto& strand : drawn.system->strands) {
    if (!strand->isShown || strand->item == except) {
      continue;
    }
    for (std::size_t next = 1; next < strand->knots.size(); ++next) {
      const Strand::Knot& A = strand->knots[next - 1];
      const Strand::Knot& B = strand->knots[next];
      const Vec3 middle_W = (centreOf(A) + centreOf(B)) / 2;
      const double leastSize = 2 * reach * projection.pixelSizeAt(middle_W);
      const double radius = std::max(B.station - A.station, (centreOf(B) - centreOf(A)).norm()) +
                            strand->section.sizeY + strand->section.sizeZ + leastSize;
      if ((middle_W - ray.origin).cross(ray.direction).norm() > radius) {
        continue;
      }
      Pose X_WA = strand->poseAt(A.station, drawn.X_WN);
      for (int part = 1; part <= partsOfAnElement; ++part) {
        const double share = static_cast<double>(part) / partsOfAnElement;
        const Pose X_WB = strand->poseAt(std::lerp(A.station, B.station, share), drawn.X_WN);
        const std::optional<Hit> hit = hitPart(*strand, X_WA, X_WB, ray, leastSize);
        if (hit && projection.isInFront(hit->distance) &&
            (!nearest || hit->distance < nearest->distance)) {
          nearest = hit;
        }
        X_WA = X_WB;
      }
    }
  }
  return nearest;
}

}  // namespace pivotry
