#include "ui/tools/preview.h"

#include "engine/system/compile.h"
#include "engine/system/strand.h"

namespace pivotry {
namespace {

constexpr float opacity = 0.6F;

// The nodes of items keep their places, and new ones follow. Those of a beam are numbered anew.
Pose poseOfNode(int index, const System& edited, const Snapshot& shown) {
  const Node& node = edited.nodes[index];
  if (node.item.index >= shown.system->model.idLimit()) {
    return edited.poseOf(index, edited.start);
  }
  if (!node.isInner()) {
    return shown.X_WN[index];
  }
  if (const Strand* strand = shown.system->strandOf(node.item)) {
    for (const Strand::Knot& knot : edited.strandOf(node.item)->knots) {
      if (knot.section.node == index) {
        return strand->poseAt(knot.station, shown.X_WN) * knot.section.X_NA.inverse();
      }
    }
  }
  return edited.poseOf(index, edited.start);
}

// One straight piece for each element, or for all if it is straight.
void addPieces(Appearance& ghosts, const Strand& strand, const std::vector<Pose>& X_WN) {
  const CrossSection& section = strand.section;
  const Vec3 chord_W =
      strand.poseAt(strand.length(), X_WN).position - strand.poseAt(0, X_WN).position;
  const std::size_t count = chord_W.norm() > 0.9999 * strand.length() ? 1 : strand.knots.size() - 1;
  const double length = strand.length() / static_cast<double>(count);
  const Pose X_SP{Vec3::Zero(), (Mat3() << 0, 0, 1, 1, 0, 0, 0, 1, 0).finished()};
  for (std::size_t piece = 0; piece < count; ++piece) {
    const Pose X_WS = strand.poseAt((static_cast<double>(piece) + 0.5) * length, X_WN);
    ghosts.solids.push_back({section.isRound() ? Solid::Kind::Cylinder : Solid::Kind::Box,
                             {groundNode, X_WS * X_SP},
                             {section.sizeY, section.sizeZ, length},
                             {strand.color.red, strand.color.green, strand.color.blue, opacity},
                             Layer::Bodies,
                             strand.item});
  }
}

}  // namespace

std::shared_ptr<const Appearance> ghostsOf(const Snapshot& shown, const Model& edited) {
  const SystemPointer system = compile(edited, shown.system.get());
  const auto isNew = [&](ItemId item) { return item.index >= shown.system->model.idLimit(); };
  const auto inWorld = [&](const Anchor& anchor) -> Anchor {
    return {groundNode, poseOfNode(anchor.node, *system, shown) * anchor.X_NA};
  };
  auto ghosts = std::make_shared<Appearance>();
  for (Solid solid : system->appearance.solids) {
    if (isNew(solid.item)) {
      solid.anchor = inWorld(solid.anchor);
      solid.color.alpha = opacity;
      ghosts->solids.push_back(solid);
    }
  }
  for (Span span : system->appearance.spans) {
    if (isNew(span.item)) {
      span.from = inWorld(span.from);
      span.to = inWorld(span.to);
      span.color.alpha = opacity;
      ghosts->spans.push_back(span);
    }
  }
  for (const auto& strand : system->strands) {
    if (isNew(strand->item)) {
      addPieces(*ghosts, *strand, system->posesIn(system->start));
    }
  }
  return ghosts;
}

}  // namespace pivotry
