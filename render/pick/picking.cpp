#include "render/pick/picking.h"

#include <algorithm>

#include "engine/system/strand.h"
#include "render/pick/ray_hits.h"
#include "render/pick/strand_hits.h"
#include "render/scene/arrows.h"
#include "render/scene/magnification.h"

namespace pivotry {
namespace {

// In pixels.
constexpr double reachOfLines = 4;
constexpr double shortestAimedArrow = 16;

void keepNearer(std::optional<Hit>& nearest, const std::optional<Hit>& other) {
  if (other && (!nearest || other->distance <= nearest->distance)) {
    nearest = other;
  }
}

template <class Part>
ItemId selectableOf(const Part& part) {
  return part.owner ? part.owner : part.item;
}

Ray seenFrom(const Pose& X_WP, const Ray& ray) {
  return {X_WP.inverse() * ray.origin, X_WP.rotation.transpose() * ray.direction};
}

}  // namespace

Picker::Picker(const Snapshot& snapshot, const ViewSettings& view, const Projection& projection)
    : drawn_(asDrawn(snapshot, view)), snapshot_(*drawn_), view_(view), projection_(projection) {}

std::optional<Hit> Picker::solidAt(const Ray& ray, Layer layer, ItemId except) const {
  std::optional<Hit> nearest;
  for (const Solid& solid : snapshot_.system->appearance.solids) {
    if (solid.layer != layer || selectableOf(solid) == except) {
      continue;
    }
    const Pose X_WS = snapshot_.poseOf(solid.anchor);
    const std::optional<RayHit> hit = hitSolid(seenFrom(X_WS, ray), solid.kind, solid.size);
    if (hit && projection_.isInFront(hit->distance)) {
      keepNearer(nearest, Hit{selectableOf(solid), ray.at(hit->distance),
                              X_WS.rotation * hit->normal, &solid, hit->distance});
    }
  }
  return nearest;
}

std::optional<Hit> Picker::lineAt(const Pixel& pixel, const Vec3& from_W, const Vec3& to_W,
                                  double radius, ItemId item) const {
  const double length = (to_W - from_W).norm();
  const Ray line{from_W, (to_W - from_W).normalized()};
  const Vec3 p_W = line.at(std::clamp(projection_.alongLine(pixel, line).value_or(0), 0.0, length));
  const std::optional<Pixel> seen = projection_.pixelOf(p_W);
  if (!seen ||
      (*seen - pixel).norm() > std::max(reachOfLines, radius / projection_.pixelSizeAt(p_W))) {
    return std::nullopt;
  }
  const Ray ray = projection_.rayThrough(pixel);
  return Hit{.item = item, .p_W = p_W, .distance = ray.direction.dot(p_W - ray.origin) - radius};
}

std::optional<Hit> Picker::arrowAt(const Pixel& pixel) const {
  std::optional<Hit> nearest;
  for (const LoadArrow& arrow : loadArrows(snapshot_, view_)) {
    if (arrow.tip_W == arrow.tail_W) {
      continue;
    }
    const Pixel seenExtent = projection_.pixelOf(arrow.tip_W).value_or(pixel) -
                             projection_.pixelOf(arrow.tail_W).value_or(pixel);
    std::optional<Hit> hit =
        lineAt(pixel, arrow.tail_W, arrow.tip_W, 2 * view_.loads.radius, arrow.item);
    if (hit && seenExtent.norm() > shortestAimedArrow) {
      const double fromTip = (hit->p_W - arrow.tip_W).norm();
      hit->isArrowTip = fromTip < 0.4 * (arrow.tip_W - arrow.tail_W).norm();
    }
    keepNearer(nearest, hit);
    const std::vector<Vec3> curl_W = curlOf(arrow, view_, projection_.toEye());
    for (std::size_t point = 1; point < curl_W.size(); ++point) {
      keepNearer(nearest,
                 lineAt(pixel, curl_W[point - 1], curl_W[point], view_.loads.radius, arrow.item));
    }
  }
  return nearest;
}

std::optional<Hit> Picker::bodyAt(const Pixel& pixel, ItemId except) const {
  if (!view_.showBodies) {
    return std::nullopt;
  }
  const Appearance& appearance = snapshot_.system->appearance;
  const Ray ray = projection_.rayThrough(pixel);
  std::optional<Hit> nearest = solidAt(ray, Layer::Bodies, except);
  keepNearer(nearest, strandAt(snapshot_, projection_, pixel, reachOfLines, except));
  for (const Surface& surface : appearance.surfaces) {
    const Pose X_WS = snapshot_.poseOf(surface.anchor);
    const std::optional<RayHit> hit = hitSurface(seenFrom(X_WS, ray), surface);
    if (hit && projection_.isInFront(hit->distance) && selectableOf(surface) != except) {
      keepNearer(nearest, Hit{selectableOf(surface), ray.at(hit->distance),
                              X_WS.rotation * hit->normal, nullptr, hit->distance});
    }
  }
  for (const LineSet& lines : appearance.lineSets) {
    const Pose X_WL = snapshot_.poseOf(lines.anchor);
    for (std::size_t end = 0; end < lines.ends.size() && selectableOf(lines) != except; end += 2) {
      keepNearer(nearest, lineAt(pixel, X_WL * lines.ends[end], X_WL * lines.ends[end + 1], 0,
                                 selectableOf(lines)));
    }
  }
  return nearest;
}

std::optional<Hit> Picker::itemAt(const Pixel& pixel) const {
  const Ray ray = projection_.rayThrough(pixel);
  std::optional<Hit> nearest = bodyAt(pixel);
  if (view_.showMarkers) {
    keepNearer(nearest, solidAt(ray, Layer::Markers, {}));
  }
  if (view_.showConnectors) {
    keepNearer(nearest, solidAt(ray, Layer::Connectors, {}));
    for (const Span& span : snapshot_.system->appearance.spans) {
      keepNearer(nearest, lineAt(pixel, snapshot_.poseOf(span.from).position,
                                 snapshot_.poseOf(span.to).position, span.radius, span.item));
    }
  }
  // A shaft gives way to whatever it crosses, or a body's weight would be in the way of its middle.
  const std::optional<Hit> arrow = arrowAt(pixel);
  if (arrow && arrow->isArrowTip) {
    keepNearer(nearest, arrow);
  }
  nearest = nearest ? nearest : thinBarAt(pixel);
  return nearest ? nearest : arrow;
}

// Seen from afar, a link is narrower than a pixel.
std::optional<Hit> Picker::thinBarAt(const Pixel& pixel) const {
  std::optional<Hit> nearest;
  for (const Solid& solid : snapshot_.system->appearance.solids) {
    if (solid.layer != Layer::Bodies || !view_.showBodies) {
      continue;
    }
    Eigen::Index longest = 0;
    const double length = solid.size.maxCoeff(&longest);
    const Pose X_WS = snapshot_.poseOf(solid.anchor);
    const Vec3 half = length / 2 * Vec3::Unit(longest);
    keepNearer(nearest, lineAt(pixel, X_WS * -half, X_WS * half, 0, selectableOf(solid)));
  }
  return nearest;
}

std::vector<ItemId> Picker::itemsIn(const Eigen::AlignedBox2d& box) const {
  const Appearance& appearance = snapshot_.system->appearance;
  std::vector<ItemId> items;
  std::vector<bool> isIn(snapshot_.system->model.idLimit(), false);
  const auto consider = [&](ItemId item, const Vec3& middle_W) {
    const std::optional<Pixel> seen = projection_.pixelOf(middle_W);
    if (seen && box.contains(*seen) && !isIn[item.index]) {
      isIn[item.index] = true;
      items.push_back(item);
    }
  };
  for (const Solid& solid : appearance.solids) {
    const bool isBody = solid.layer == Layer::Bodies && solid.anchor.node != groundNode;
    if ((isBody && view_.showBodies) ||
        (solid.layer == Layer::Connectors && view_.showConnectors)) {
      consider(selectableOf(solid), snapshot_.poseOf(solid.anchor).position);
    }
  }
  for (const Surface& surface : appearance.surfaces) {
    if (surface.anchor.node != groundNode && view_.showBodies) {
      consider(selectableOf(surface), snapshot_.poseOf(surface.anchor) * surface.bounds.center());
    }
  }
  for (const auto& strand : snapshot_.system->strands) {
    if (strand->isShown && view_.showBodies) {
      consider(strand->item, strand->poseAt(strand->length() / 2, snapshot_.X_WN).position);
    }
  }
  for (const Span& span : appearance.spans) {
    if (view_.showConnectors) {
      consider(span.item,
               (snapshot_.poseOf(span.from).position + snapshot_.poseOf(span.to).position) / 2);
    }
  }
  for (const LoadArrow& arrow : loadArrows(snapshot_, view_)) {
    if (arrow.isLabelled) {
      consider(arrow.item, (arrow.tail_W + arrow.tip_W) / 2);
    }
  }
  return items;
}

}  // namespace pivotry
