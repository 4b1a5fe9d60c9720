#pragma once

#include <vector>

#include "engine/model/model_edit.h"

namespace pivotry {

bool canBeHidden(const Item& item);
bool isHidden(const Item& item);

/// Items that are never drawn stay as they are.
void setHidden(ModelEdit& edit, const std::vector<ItemId>& items, bool areHidden);

/// All that are hidden, less markers and gravity, which are hidden to stay out of the way.
std::vector<ItemId> itemsToReveal(const Model& model);

}  // namespace pivotry
