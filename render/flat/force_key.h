#pragma once

#include <string>

#include "render/flat/pen.h"
#include "render/scene/force_arrows.h"

namespace pivotry::flat {

ArrowLook lookOf(ArrowKind kind, ArrowQuantity quantity, const Pen& pen, const View& view);

/// "123 N", to three digits or to whole units.
std::string describe(double value, ArrowQuantity quantity, const LabelUnits& units);

/// The colours and the scales that the picture uses. Returns the room that it has taken.
Box drawKey(Pen& pen, const glm::vec2& corner, const ForcePicture& picture, const View& view);

}  // namespace pivotry::flat
