#pragma once

#include "render/pick/picking.h"

namespace pivotry {

/// The nearest strand under the cursor, but never `except`. One that is thinner than `reach`, in
/// pixels to each side, counts as that thick.
std::optional<Hit> strandAt(const Snapshot& drawn, const Projection& projection, const Pixel& pixel,
                            double reach, ItemId except);

}  // namespace pivotry
