#pragma once

#include "engine/core/mass_properties.h"
#include "engine/model/model_edit.h"

// For a body that has the parameter massFrom, in a model that compiles.

namespace pivotry {

/// What its shapes and its density give, in its own frame. Throws InputError if it has no shapes.
MassProperties massOfShapes(const Model& model, ItemId body);

/// Sets massFrom to "values", and those to what the shapes of `model` gave, so that the motion
/// stays the same.
void keepMassAsValues(ModelEdit& edit, const Model& model, ItemId body);

}  // namespace pivotry
