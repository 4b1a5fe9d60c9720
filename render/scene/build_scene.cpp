#include "render/scene/build_scene.h"

#include <cmath>
#include <unordered_map>

#include <fmt/core.h>

#include "engine/record/replay.h"
#include "engine/system/free_body.h"
#include "render/scene/arrows.h"
#include "render/scene/magnification.h"
#include "render/scene/strand_sweeps.h"
#include "render/scene/traces.h"

namespace pivotry {
namespace {

// With more springs than this, coils are lines and not wire.
constexpr std::size_t mostWireCoils = 64;

// In a moving frame's allowed errors. Such a coil is a blot of lines, and one line does as well.
constexpr double widestStraightCoil = 9;

constexpr Color selectionTint{0.72F, 0.3F, 1, 1};
constexpr Color hoverTint{1, 0.94F, 1, 0.4F};
constexpr Color printTint{1, 1, 1, 0.62F};
constexpr Color greyTint{0.6F, 0.63F, 0.68F, 0.65F};
constexpr Color withoutValue{0.62F, 0.63F, 0.65F, 1};
constexpr float opacityBesideFreeBody = 0.13F;
constexpr float ghostOpacity = 0.3F;
constexpr int noNode = -1;

// By the tint's alpha. The colour keeps its own.
Color towards(const Color& color, const Color& tint) {
  return {std::lerp(color.red, tint.red, tint.alpha),
          std::lerp(color.green, tint.green, tint.alpha),
          std::lerp(color.blue, tint.blue, tint.alpha), color.alpha};
}

bool isShown(Layer layer, const ViewSettings& view) {
  switch (layer) {
    case Layer::Bodies: return view.showBodies;
    case Layer::Connectors: return view.showConnectors;
    case Layer::Markers: break;
  }
  return view.showMarkers;
}

// All but the first.
const std::vector<glm::vec4>& lineCoilPoints() {
  static const std::vector<glm::vec4> points = [] {
    constexpr int segments = 36;
    std::vector<glm::vec4> path;
    for (int segment = 1; segment <= segments; ++segment) {
      path.push_back(coilPath(static_cast<float>(segment) / segments));
    }
    return path;
  }();
  return points;
}

double extentOf(const Solid& solid) {
  return solid.kind == Solid::Kind::Capsule ? solid.size.x() + solid.size.z()
                                            : solid.size.maxCoeff();
}

// How the shapes of an instant other than the present differ.
struct Fading {
  float opacity = 1;
  Color tint{.alpha = 0};
  bool movingPartsOnly = false;
};

class SceneBuilder {
 public:
  SceneBuilder(const Snapshot& snapshot, const ViewSettings& view, const Emphasis& emphasis,
               Scene& scene)
      : snapshot_(snapshot), view_(view), emphasis_(emphasis), scene_(scene) {
    for (const Tint& tint : emphasis.tints) {
      marks_[tint.item.index].tint = tint.color;
    }
    for (const ItemId item : emphasis.selection) {
      marks_[item.index].isSelected = true;
    }
    if (snapshot.system->model.find(view.forces.freeBody) != nullptr) {
      isOfFreeBody_ = nodesOfFreeBody(*snapshot.system, view.forces.freeBody);
    }
  }

  void addShapes(const Fading& fading) {
    fading_ = fading;
    const Appearance& appearance = snapshot_.system->appearance;
    const auto isWanted = [&](Layer layer, const Anchor& anchor) {
      return isShown(layer, view_) && (!fading.movingPartsOnly || anchor.node != groundNode);
    };
    for (const Solid& solid : appearance.solids) {
      const bool isMark = solid.layer != Layer::Bodies;
      if (isWanted(solid.layer, solid.anchor) &&
          !(isMark && omits(solid.anchor, extentOf(solid), solid.item))) {
        addSolid(solid);
      }
    }
    for (const Surface& surface : appearance.surfaces) {
      if (isWanted(Layer::Bodies, surface.anchor)) {
        addSurface(surface);
      }
    }
    for (const LineSet& lines : appearance.lineSets) {
      if (isWanted(Layer::Bodies, lines.anchor)) {
        addLineSet(lines);
      }
    }
    for (const Span& span : appearance.spans) {
      if (view_.showConnectors) {
        addSpan(span, appearance.spans.size() <= mostWireCoils);
      }
    }
  }

  // After the shapes, whose fading they share.
  void addStrands(const std::optional<ColorScale>& scale) {
    const auto areAlike = [&](const Strand& first, const Strand& second) {
      return toGlm(ownColorOf(first)) == toGlm(ownColorOf(second)) &&
             first.hasStress == second.hasStress;
    };
    for (const StrandChain& chain : chainsOf(*snapshot_.system, areAlike)) {
      if (view_.showBodies && chain.front().isShown) {
        addSweeps(scene_, chain, snapshot_.X_WN, paintOf(chain.front(), scale));
      }
    }
  }

  void addSolid(const Solid& solid) {
    const Color color = colorOf(solid, solid.layer);
    const Pose X_WS = snapshot_.poseOf(solid.anchor);
    if (solid.kind == Solid::Kind::Box || solid.kind == Solid::Kind::Cylinder) {
      const MeshKind mesh = solid.kind == Solid::Kind::Box ? MeshKind::Box : MeshKind::Cylinder;
      scene_.addMesh(listFor(color), mesh, X_WS, solid.size, color);
    } else {
      scene_.addMesh(listFor(color), MeshKind::Capsule, X_WS, Vec3::Constant(solid.size.x()), color,
                     solid.kind == Solid::Kind::Capsule ? solid.size.z() : 0);
    }
  }

  void addSurface(const Surface& surface) {
    const Color color = colorOf(surface, Layer::Bodies);
    scene_.addSurface(listFor(color), surface, snapshot_.poseOf(surface.anchor), color);
  }

  void addLineSet(const LineSet& lines) {
    const Color color =
        faded(tinted(tinted(lines.color, lines.owner), lines.item), lines.anchor.node);
    const Pose X_WL = snapshot_.poseOf(lines.anchor);
    for (std::size_t end = 0; end < lines.ends.size(); end += 2) {
      scene_.addLine(listFor(color), X_WL * lines.ends[end], X_WL * lines.ends[end + 1], color);
    }
  }

  void addSpan(const Span& span, bool asWire) {
    const Color color = faded(tinted(span.color, span.item), noNode);
    const Vec3 from_W = positionOf(span.from);
    const Vec3 to_W = positionOf(span.to);
    const double length = (to_W - from_W).norm();
    if (!(length > 0)) {
      return;
    }
    const double width = 2 * span.radius;
    const double lineCoilWidth = std::min(width, length / 4);
    const Vec3 middle_W = (from_W + to_W) / 2;
    if (span.kind == Span::Kind::Coil && !asWire &&
        scene_.detail().mayRoughen(lineCoilWidth, scene_.fromOrigin(middle_W),
                                   widestStraightCoil)) {
      scene_.addLine(listFor(color), from_W, to_W, color);
      return;
    }
    const Pose X_WS{middle_W, rotationWithZAlong(to_W - from_W)};
    if (span.kind == Span::Kind::Rod) {
      scene_.addMesh(listFor(color), MeshKind::Cylinder, X_WS, {width, width, length}, color);
    } else if (span.kind == Span::Kind::Beads) {
      addBeads(isSelected(span.item) ? scene_.arrows : listFor(color), X_WS, width, length, color);
    } else if (asWire) {
      scene_.addMesh(listFor(color), MeshKind::Coil, X_WS, Vec3::Constant(width), color, length);
    } else {
      addLineCoil(X_WS, lineCoilWidth, length, color);
    }
  }

  void addTriad(const Triad& triad) {
    const double length = (isSelected(triad.item) ? 5 : 2) * view_.markerSize;
    if (omits(triad.anchor, length, triad.item)) {
      return;
    }
    const Pose X_WM = snapshot_.poseOf(triad.anchor);
    for (int axis = 0; axis < 3; ++axis) {
      scene_.addLine(isSelected(triad.item) ? scene_.arrows : scene_.opaque, X_WM.position,
                     X_WM * (length * Vec3::Unit(axis)), axisColors.at(axis));
    }
  }

  // As arrows, which show through the bodies that a joint lies in.
  void addSelectedFrame(const Triad& triad) {
    const Pose X_WM = snapshot_.poseOf(triad.anchor);
    const double length = triad.lengthIfSelected;
    for (int axis = 0; axis < 3 && showsFrames(triad.item); ++axis) {
      addArrow(scene_, {X_WM.position, X_WM * (length * Vec3::Unit(axis))},
               {0.018 * length, false, axisColors.at(axis)});
    }
  }

  void addLoads(const Vec3& toEye_W) {
    const LoadDrawing& loads = view_.loads;
    for (const LoadArrow& arrow : loadArrows(snapshot_, view_)) {
      const ArrowStyle style{loads.radius, loads.drawSimplified, tinted(loads.color, arrow.item)};
      addArrow(scene_, arrow, style);
      addCurl(scene_, curlOf(arrow, view_, toEye_W), style);
      if (loads.showNumbers && arrow.isLabelled) {
        scene_.addLabel(arrow.tail_W, arrow.tip_W, fmt::format("L{}", arrow.index));
      }
    }
  }

 private:
  struct Mark {
    bool isSelected = false;
    Color tint{.alpha = 0};
  };

  Mark markOf(ItemId item) const {
    const auto found = marks_.find(item.index);
    return item && found != marks_.end() ? found->second : Mark();
  }

  bool isSelected(ItemId item) const { return markOf(item).isSelected; }

  Vec3 positionOf(const Anchor& anchor) const {
    return snapshot_.X_WN[anchor.node] * anchor.X_NA.position;
  }

  bool omits(const Anchor& anchor, double size, ItemId item) const {
    return scene_.detail().omits(size, scene_.fromOrigin(positionOf(anchor))) && !isSelected(item);
  }

  // The frames of many would hide the model.
  bool showsFrames(ItemId item) const {
    return emphasis_.selection.size() == 1 && isSelected(item);
  }

  Color tinted(Color color, ItemId item) const {
    const Mark mark = markOf(item);
    color = towards(color, mark.isSelected ? selectionTint : mark.tint);
    return item && item == emphasis_.hovered ? towards(color, hoverTint) : color;
  }

  // A part of a body is tinted with its body too.
  template <class Part>
  Color colorOf(const Part& part, Layer layer) const {
    Color color =
        view_.isPrintStyle && layer != Layer::Markers ? towards(part.color, printTint) : part.color;
    if (layer == Layer::Bodies) {
      color.alpha *= static_cast<float>(view_.bodyOpacity);
    }
    return faded(tinted(tinted(color, part.owner), part.item), part.anchor.node);
  }

  Color ownColorOf(const Strand& strand) const {
    const bool lacksStress =
        view_.beams.colorBy == BeamDrawing::Quantity::Stress && !strand.hasStress;
    const Color color = lacksStress ? withoutValue : strand.color;
    return colorOf(Solid{.anchor = {strand.knots.front().section.node},
                         .color = {color.red, color.green, color.blue, strand.color.alpha},
                         .item = strand.item},
                   Layer::Bodies);
  }

  // A tint would falsify colours that are to be read, so those get a rim of it instead.
  StrandPaint paintOf(const Strand& strand, const std::optional<ColorScale>& scale) const {
    const Color own = ownColorOf(strand);
    const int node = strand.knots.front().section.node;
    if (!scale || !scale->appliesTo(strand) || isBesideFreeBody(node)) {
      return {[own](const StrandPlace& /*place*/) { return own; }};
    }
    const auto colorAt = [this, &scale, opacity = own.alpha](const StrandPlace& place) {
      Color color = scale->colorOf(scale->valueAt(*place.strand, place.station, snapshot_.readout));
      color.alpha = opacity;
      return color;
    };
    const bool isMarked = isSelected(strand.item) || strand.item == emphasis_.hovered;
    const Color rim = isSelected(strand.item) ? selectionTint : towards(selectionTint, printTint);
    return {colorAt, true, isMarked ? std::optional(rim) : std::nullopt};
  }

  bool isBesideFreeBody(int node) const {
    return !isOfFreeBody_.empty() && (node == noNode || !isOfFreeBody_[node]);
  }

  Color faded(Color color, int node) const {
    if (isBesideFreeBody(node)) {
      color = towards(color, greyTint);
      color.alpha *= opacityBesideFreeBody;
    }
    color = towards(color, fading_.tint);
    color.alpha *= fading_.opacity;
    return color;
  }

  DrawList& listFor(const Color& color) {
    return color.alpha < 1 ? scene_.translucent : scene_.opaque;
  }

  // They are counted from the middle, so that a new one appears at each end as it stretches.
  void addBeads(DrawList& list, const Pose& X_WS, double width, double length, const Color& color) {
    constexpr double mostEachSide = 40;
    scene_.addMesh(list, MeshKind::Cylinder, X_WS, {0.3 * width, 0.3 * width, length}, color);
    const double spacing = std::max(1.7 * width, length / 2 / mostEachSide);
    const int eachSide = static_cast<int>(length / 2 / spacing);
    for (int bead = -eachSide; bead <= eachSide; ++bead) {
      scene_.addMesh(list, MeshKind::Capsule, X_WS * Pose{{0, 0, bead * spacing}},
                     Vec3::Constant(width), color);
    }
  }

  void addLineCoil(const Pose& X_WS, double width, double length, const Color& color) {
    Vec3 previous_W = X_WS * Vec3(0, 0, -length / 2);
    for (const glm::vec4& point : lineCoilPoints()) {
      const Vec3 next_W = X_WS * Vec3(width * point.x, width * point.y, length * point.w);
      scene_.addLine(listFor(color), previous_W, next_W, color);
      previous_W = next_W;
    }
  }

  const Snapshot& snapshot_;
  const ViewSettings& view_;
  const Emphasis& emphasis_;
  std::unordered_map<std::uint32_t, Mark> marks_;  // By item index.
  std::vector<bool> isOfFreeBody_;                 // By node. Empty if there is no free body.
  Fading fading_;
  Scene& scene_;
};

void addGhost(Scene& scene, const Snapshot& snapshot, const Snapshot& drawn,
              const ViewSettings& view) {
  const Recording* run = snapshot.recording.get();
  if (!view.showGhost || view.forces.freeBody || run == nullptr || !run->ghost ||
      snapshot.time <= run->partingTime) {
    return;
  }
  // Where the motion is prescribed, the ghost would only veil the model.
  const auto coincide = [&](const Pose& first, const Pose& second) {
    constexpr double unseen = 1e-3;
    return (first.position - second.position).norm() < unseen * snapshot.system->length &&
           (first.rotation - second.rotation).norm() < unseen;
  };
  const std::optional<Snapshot> earlier = posesAt(*run->ghost, snapshot.time);
  const SnapshotPointer ghost = earlier ? asDrawn(*earlier, view) : nullptr;
  if (ghost && !std::ranges::equal(ghost->X_WN, drawn.X_WN, coincide)) {
    ViewSettings plain = view;
    plain.showMarkers = false;
    const Emphasis none;
    SceneBuilder builder(*ghost, plain, none, scene);
    builder.addShapes({ghostOpacity, greyTint, true});
    builder.addStrands(std::nullopt);
  }
}

}  // namespace

Scene buildScene(const Snapshot& snapshot, const ViewSettings& view, const glm::dvec3& origin,
                 const Emphasis& emphasis, const Vec3& toEye_W, const Detail& detail) {
  const Appearance& appearance = snapshot.system->appearance;
  Scene scene(origin, detail);
  scene.strandKey = strandKeyOf(snapshot, view);
  const SnapshotPointer drawn = asDrawn(snapshot, view);
  SceneBuilder builder(*drawn, view, emphasis, scene);
  builder.addShapes({});
  builder.addStrands(scene.strandKey.scale);
  for (const Triad& triad : appearance.triads) {
    if (triad.lengthIfSelected > 0) {
      builder.addSelectedFrame(triad);
    } else if (view.showMarkers && !view.forces.freeBody) {
      builder.addTriad(triad);
    }
  }
  builder.addLoads(toEye_W);
  addGhost(scene, snapshot, *drawn, view);
  addTraces(scene, snapshot, view);
  scene.forces = forcePicture(*drawn, view);
  if (emphasis.ghosts) {
    for (const Solid& solid : emphasis.ghosts->solids) {
      builder.addSolid(solid);
    }
    for (const Span& span : emphasis.ghosts->spans) {
      builder.addSpan(span, true);
    }
  }
  return scene;
}

Scene buildAxesScene() {
  Scene scene;
  for (int axis = 0; axis < 3; ++axis) {
    addArrow(scene, {Vec3::Zero(), Vec3::Unit(axis)}, {0.045, false, axisColors.at(axis)});
    scene.addLabel(Vec3::Zero(), Vec3::Unit(axis), std::string(1, "xyz"[axis]));
  }
  return scene;
}

void addFaintPose(Scene& scene, const Snapshot& snapshot, const ViewSettings& view, float opacity) {
  ViewSettings plain = view;
  plain.showMarkers = false;
  const SnapshotPointer drawn = asDrawn(snapshot, view);
  const Emphasis none;
  SceneBuilder builder(*drawn, plain, none, scene);
  builder.addShapes({.opacity = opacity, .movingPartsOnly = true});
  builder.addStrands(scene.strandKey.scale);
}

}  // namespace pivotry
