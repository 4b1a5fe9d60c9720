#pragma once

#include "render/flat/flat_shapes.h"
#include "render/flat/font.h"
#include "render/view.h"

namespace pivotry::flat {

/// Draws into some rows of a picture, which begin at `top` and have premultiplied alpha. It leaves
/// the `spared` rectangle alone.
void rasterize(const Drawing& drawing, Font& font, Image& rows, int top,
               const PixelRectangle& spared = {});

}  // namespace pivotry::flat
