#pragma once

#include <vector>

#include "engine/run/snapshot.h"
#include "render/scene/scene.h"

namespace pivotry {

struct Arrow {
  Vec3 tail_W;
  Vec3 tip_W;  ///< At the tail for a load that is zero.
  int headCount = 1;
};

struct LoadArrow : Arrow {
  int index = 0;
  ItemId item;
  bool isLabelled = true;  ///< Of those along a strand, only the middle one is.
};

/// One for each load that is shown and has a position, by the rules of docs/loads.md, or a row of
/// them along a strand. There are none while loads are drawn among the other forces.
std::vector<LoadArrow> loadArrows(const Snapshot& snapshot, const ViewSettings& view);

struct ArrowStyle {
  double radius = 0;
  bool asLines = false;
  Color color;
};

/// The heads lie inside the arrow's length. An arrow of no length adds nothing.
void addArrow(Scene& scene, const Arrow& arrow, const ArrowStyle& style);

/// Seen end-on, a solid torque is a dot, so it gets a curl about its tail that turns as it does.
/// These are that curl's points, in world coordinates. Any other arrow has none.
std::vector<Vec3> curlOf(const Arrow& arrow, const ViewSettings& view, const Vec3& toEye_W);

/// Its head is the last two stretches between the points.
void addCurl(Scene& scene, const std::vector<Vec3>& points_W, const ArrowStyle& style);

}  // namespace pivotry
