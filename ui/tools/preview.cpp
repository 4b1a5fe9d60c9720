#include "ui/tools/preview.h"

#include "engine/system/compile.h"

namespace pivotry {

std::shared_ptr<const Appearance> ghostsOf(const Snapshot& shown, const Model& edited) {
  constexpr float opacity = 0.6F;
  const SystemPointer system = compile(edited, shown.system.get());
  const auto isNew = [&](ItemId item) { return item.index >= shown.system->model.idLimit(); };
  // New nodes come after the old ones.
  const auto inWorld = [&](const Anchor& anchor) -> Anchor {
    const bool isShown = anchor.node < std::ssize(shown.X_WN);
    return {groundNode, isShown ? shown.poseOf(anchor)
                                : system->poseOf(anchor.node, system->start) * anchor.X_NA};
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
  return ghosts;
}

}  // namespace pivotry
