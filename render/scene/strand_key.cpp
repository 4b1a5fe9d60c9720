#include "render/scene/strand_key.h"

#include <algorithm>

#include <fmt/core.h>

#include "engine/system/strand.h"
#include "render/scene/magnification.h"

namespace pivotry {

StrandKey strandKeyOf(const Snapshot& snapshot, const ViewSettings& view) {
  const auto anyShownLacks = [&](bool Strand::*property) {
    return view.showBodies &&
           std::ranges::any_of(snapshot.system->strands, [&](const auto& strand) {
             return strand->isShown && !((*strand).*property);
           });
  };
  StrandKey key{colorScaleOf(snapshot, view)};
  if (view.beams.showLegend && key.scale && snapshot.shownMode) {
    key.notes.emplace_back("Of the equilibrium");
  }
  if (view.beams.showLegend && view.beams.colorBy == BeamDrawing::Quantity::Stress &&
      anyShownLacks(&Strand::hasStress)) {
    key.notes.emplace_back("Grey: no stress without");
    key.notes.emplace_back("a section and a material");
  }
  if (const double scale = magnificationOf(snapshot, view); scale != 1) {
    key.notes.push_back(fmt::format("Deflection × {:g}", scale));
  }
  if (view.beams.deflectionScale != 1 && anyShownLacks(&Strand::hasRigidKnots)) {
    key.notes.emplace_back("Planar cables are to scale");
  }
  return key;
}

}  // namespace pivotry
