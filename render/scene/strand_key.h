#pragma once

#include <optional>
#include <string>
#include <vector>

#include "render/scene/color_scale.h"

namespace pivotry {

/// What a picture has to say about its strands.
struct StrandKey {
  std::optional<ColorScale> scale;
  std::vector<std::string> notes;  ///< Short lines, such as "Deflection × 50".
};

/// Magnification is noted even if the legend is switched off.
StrandKey strandKeyOf(const Snapshot& snapshot, const ViewSettings& view);

}  // namespace pivotry
