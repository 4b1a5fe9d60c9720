#pragma once

#include "render/flat/flat_shapes.h"
#include "render/flat/font.h"
#include "render/flat/label_layout.h"
#include "render/scene/staging.h"

namespace pivotry::flat {

/// The force arrows, every label, the key and the legend. They keep clear of the window's `panel`,
/// if it has one.
Drawing annotate(const Staging& staging, const Font& font, LabelMemory& memory,
                 const PixelRectangle& panel = {});

}  // namespace pivotry::flat
