#include "engine/editing/spot.h"

#include <array>

#include "engine/items/shapes/shape.h"
#include "engine/run/snapshot.h"
#include "engine/system/strand.h"

namespace pivotry {

Spot Spot::movedTo(const Vec3& other_W) const {
  Spot moved = *this;
  moved.p_W = other_W;
  const Vec3 place = (X_WS.inverse() * other_W).cwiseQuotient(halfSize_S);
  if (place.cwiseAbs().maxCoeff() > 1 + 1e-6) {
    moved.shape = {};
  }
  return moved;
}

Spot spotOnBody(const Snapshot& snapshot, ItemId body, const Vec3& p_W, Spot::Kind kind) {
  const Strand* strand = snapshot.system->strandOf(body);
  return {.kind = kind,
          .p_W = p_W,
          .body = body,
          .X_WB = strand != nullptr
                      ? strand->frameAt(strand->stationNear(p_W, snapshot.X_WN), snapshot.X_WN)
                      : snapshot.poseOf(snapshot.system->sites[body.index].anchor)};
}

Spot spotOnSolid(const Snapshot& snapshot, const Solid& solid, const Vec3& p_W, Spot::Kind kind) {
  Spot spot = spotOnBody(snapshot, solid.owner ? solid.owner : solid.item, p_W, kind);
  if (solid.owner) {
    const Model& model = snapshot.system->model;
    const ResolvedItem shape(model.at(solid.item), resolveParameters(model.parameters()));
    spot.shape = solid.item;
    spot.X_WS = spot.X_WB * items::shapePose(shape);
    const Mat3 axes_S = spot.X_WS.rotation.transpose() * snapshot.poseOf(solid.anchor).rotation;
    spot.halfSize_S = (axes_S * solid.size).cwiseAbs() / 2;
  }
  return spot;
}

Anchor frameNear(const System& system, ItemId body, const Vec3& p_BP) {
  const Strand* strand = system.strandOf(body);
  if (strand == nullptr) {
    return system.sites[body.index].anchor;
  }
  const Strand::Knot& knot = strand->knotNear(p_BP.x());
  return knot.section * Pose{-knot.station * Vec3::UnitX()};
}

const char* nameOf(Spot::Kind kind) {
  constexpr std::array names = {"plane", "grid", "surface", "axis",   "centre", "end",
                                "face",  "edge", "corner",  "marker", "joint"};
  return names.at(static_cast<std::size_t>(kind));
}

}  // namespace pivotry
