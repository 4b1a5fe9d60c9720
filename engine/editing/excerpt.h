#pragma once

#include <vector>

#include "engine/model/model.h"

namespace pivotry {

/// A model of the chosen items and of what goes with them: their nodes, shapes and markers, all
/// that acts only on them and the ground, and the named parameters and the code that they use.
///
/// Whatever else they refer to, as the ground or the body under a lone force, is there as context.
Model excerptOf(const Model& model, const std::vector<ItemId>& chosen);

/// Whether an item of an excerpt is not to be copied, but stands for its like in the model that the
/// excerpt is pasted into. Writing and reading the excerpt keeps this.
bool isContext(const Item& item);

/// Whether an item has a Python function, which the model's code defines.
bool usesPython(const Item& item);

/// The values that are not at their defaults, for another model. `newIds` go by item index.
Assignments valuesWithNewIds(const Item& item, const std::vector<ItemId>& newIds);

}  // namespace pivotry
