#pragma once

#include <optional>

#include "engine/model/model_edit.h"

namespace pivotry {

/// Repeats on `other` the changes that led from `base` to `edited`, which win where both changed a
/// value. Gives nothing if they add or delete items, or change one that `other` has lost.
std::optional<Model> mergeEdits(const Model& base, const Model& edited, const Model& other);

/// Repeats only the changes to the settings of the view and the camera.
void repeatViewSettings(const Model& base, const Model& edited, ModelEdit& other);

/// Whether two models differ in nothing but those.
bool differOnlyInView(const Model& before, const Model& after);

}  // namespace pivotry
