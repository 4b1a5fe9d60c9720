#include "render/scene/arrows.h"

#include <algorithm>
#include <numbers>

#include "render/scene/strand_chain.h"

namespace pivotry {
namespace {

constexpr double roundOffShare = 1e-12;
constexpr double headLengthInRadii = 7.5;
constexpr double headRadiusInRadii = 2.5;

constexpr double endOnCosine = 0.94;  // Of 20 degrees.
constexpr double curlRadiusInLengths = 0.35;
constexpr double curlAngle = 1.5 * std::numbers::pi;
constexpr int curlStretches = 18;
constexpr int stretchesInHead = 2;

// In a moving frame's allowed errors.
constexpr double widestLineShaft = 3;
constexpr double longestPlainHead = 20;

// A small head in a moving frame has only the two that face the eye, and shows through nothing.
void addBarbs(Scene& scene, const Pose& X_WH, double length, const Color& color) {
  const double radius = length * headRadiusInRadii / headLengthInRadii;
  const Vec3 tip_W = X_WH * Vec3(0, 0, length / 2);
  const Vec3 base_W = X_WH * Vec3(0, 0, -length / 2);
  if (scene.detail().mayRoughen(length, scene.fromOrigin(tip_W), longestPlainHead)) {
    const glm::dvec3& toEye = scene.detail().toEye();
    const Vec3 aside_W =
        radius * X_WH.rotation.col(2).cross(Vec3(toEye.x, toEye.y, toEye.z)).normalized();
    scene.addLine(scene.opaque, tip_W, base_W + aside_W, color);
    scene.addLine(scene.opaque, tip_W, base_W - aside_W, color);
    return;
  }
  for (const auto& [x, y] : {std::pair(1, 0), {0, 1}, {-1, 0}, {0, -1}}) {
    scene.addLine(scene.arrows, tip_W, X_WH * Vec3(x * radius, y * radius, -length / 2), color);
  }
}

// The renderer never calls a user function: each value that it may need is in the snapshot.
const Vec3& drawnValue(const LoadLook& look, const LoadValue& value, const ViewSettings& view) {
  if (look.function != LoadLook::Function::None && !view.loads.drawWithUserFunction) {
    return value.stored_W;
  }
  if (view.loads.drawAppliedValue) {
    return value.applied_W;
  }
  if (look.function == LoadLook::Function::External && view.useMultiThreadedRendering) {
    return value.stored_W;
  }
  return value.unscaled_W;
}

}  // namespace

std::vector<LoadArrow> loadArrows(const Snapshot& snapshot, const ViewSettings& view) {
  const Appearance& appearance = snapshot.system->appearance;
  double largest = 0;
  for (const LoadValue& value : snapshot.readout.loads) {
    largest = std::max({largest, value.unscaled_W.norm(), value.stored_W.norm()});
  }

  std::vector<LoadArrow> arrows;
  const auto addAt = [&](const Vec3& tail_W, int index, bool isLabelled) {
    const LoadLook& look = appearance.loads[index];
    if (!look.isShown) {
      return;
    }
    const Vec3& value_W = drawnValue(look, snapshot.readout.loads[index], view);
    // A function leaves round-off where it passes zero, even if there is no other load.
    const bool isComputed = look.function != LoadLook::Function::None;
    const double scale = std::max(largest, isComputed ? appearance.typicalForce : 0);
    const double magnitude = value_W.norm();
    Vec3 extent_W = Vec3::Zero();
    if (magnitude > roundOffShare * scale) {
      extent_W = value_W * (view.loads.fixedLoadSize ? view.loads.size / magnitude
                                                     : view.loads.loadSizeFactor);
    }
    arrows.push_back({{tail_W, tail_W + extent_W, look.headCount}, index, look.item, isLabelled});
  };
  if (!view.loads.show || view.forces.showsForces()) {
    return arrows;
  }
  for (int index = 0; index < std::ssize(appearance.loads); ++index) {
    if (const LoadLook& look = appearance.loads[index]; look.tail && look.strand == noStrand) {
      addAt(snapshot.X_WN[look.tail->node] * look.tail->X_NA.position, index, true);
    }
  }
  for (const StrandChain& chain : chainsOf(*snapshot.system)) {
    const int count = gravityArrowCount(chain, view.loads);
    for (int piece = 0; piece < count; ++piece) {
      const auto [strand, station] = chain.placeAt((piece + 0.5) / count);
      for (const int index : strand->distributedLoads) {
        addAt(strand->poseAt(station, snapshot.X_WN).position, index, piece == count / 2);
      }
    }
  }
  return arrows;
}

void addArrow(Scene& scene, const Arrow& arrow, const ArrowStyle& style) {
  const double length = (arrow.tip_W - arrow.tail_W).norm();
  if (!(length > 0)) {
    return;
  }
  const Vec3 along = (arrow.tip_W - arrow.tail_W) / length;
  const Vec3 across = along.unitOrthogonal();
  Mat3 R_WA;
  R_WA << across, along.cross(across), along;
  const double headLength = std::min(headLengthInRadii * style.radius, length / arrow.headCount);
  const double headRadius = headLength * headRadiusInRadii / headLengthInRadii;
  const double shaftLength = length - arrow.headCount * headLength;

  const glm::dvec3 tip = scene.fromOrigin(arrow.tip_W);
  const Detail& detail = scene.detail();
  if (style.asLines) {
    scene.addLine(scene.arrows, arrow.tail_W, arrow.tip_W, style.color);
  } else if (detail.mayRoughen(2 * style.radius, tip, widestLineShaft)) {
    scene.addLine(scene.arrows, arrow.tail_W, arrow.tail_W + shaftLength * along, style.color);
  } else if (shaftLength > 0) {
    scene.addMesh(scene.arrows, MeshKind::ArrowShaft,
                  {arrow.tail_W + shaftLength / 2 * along, R_WA},
                  {2 * style.radius, 2 * style.radius, shaftLength}, style.color);
  }
  if (detail.omits(arrow.headCount * headLength, tip)) {
    return;
  }
  for (int head = 0; head < arrow.headCount; ++head) {
    const Pose X_WH{arrow.tip_W - (head + 0.5) * headLength * along, R_WA};
    if (style.asLines) {
      addBarbs(scene, X_WH, headLength, style.color);
    } else {
      scene.addMesh(scene.arrows, MeshKind::ArrowHead, X_WH,
                    {2 * headRadius, 2 * headRadius, headLength}, style.color);
    }
  }
}

std::vector<Vec3> curlOf(const Arrow& arrow, const ViewSettings& view, const Vec3& toEye_W) {
  const Vec3 extent_W = arrow.tip_W - arrow.tail_W;
  const bool isEndOn = std::abs(extent_W.dot(toEye_W)) > endOnCosine * extent_W.norm();
  if (arrow.headCount < 2 || view.loads.drawSimplified || !isEndOn) {
    return {};
  }
  // Its start is tied to a world axis across the view, so that it stays put in a wobble.
  const Vec3 across_W = std::abs(toEye_W.x()) < 0.7 ? Vec3::UnitX() : Vec3::UnitY();
  const Vec3 along = extent_W.normalized();
  const Vec3 first = along.cross(across_W).normalized();
  const double radius = curlRadiusInLengths * extent_W.norm();
  std::vector<Vec3> points_W;
  points_W.reserve(curlStretches + 1);
  for (int point = 0; point <= curlStretches; ++point) {
    const Eigen::AngleAxisd turn(curlAngle * point / curlStretches, along);
    points_W.emplace_back(arrow.tail_W + radius * (turn * first));
  }
  return points_W;
}

void addCurl(Scene& scene, const std::vector<Vec3>& points_W, const ArrowStyle& style) {
  const std::ptrdiff_t neck = std::ssize(points_W) - 1 - stretchesInHead;
  if (neck < 0) {
    return;
  }
  const double headLength = (points_W.back() - points_W[neck]).norm();
  const double width = 2 * std::min(style.radius, headLength / headLengthInRadii);
  for (std::ptrdiff_t point = 0; point < neck; ++point) {
    const Vec3 stretch_W = points_W[point + 1] - points_W[point];
    scene.addMesh(scene.arrows, MeshKind::ArrowShaft,
                  {points_W[point] + stretch_W / 2, rotationWithZAlong(stretch_W.normalized())},
                  {width, width, stretch_W.norm() + width / 4}, style.color);
  }
  addArrow(scene, {points_W[neck], points_W.back()}, style);
}

}  // namespace pivotry
