#pragma once

#include "render/flat/pen.h"
#include "render/scene/strand_key.h"

namespace pivotry::flat {

/// The scale of the strands' colours, with the key's notes below it. Returns the room that it has
/// taken, which is none if there is nothing to say.
Box drawLegend(Pen& pen, const glm::vec2& topRight, const StrandKey& key, const View& view);

}  // namespace pivotry::flat
