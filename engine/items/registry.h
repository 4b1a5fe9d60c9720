#pragma once

#include <string_view>
#include <vector>

#include "engine/model/item_type.h"

namespace pivotry {

/// Every item type, in the order of item_types.def.
const std::vector<ItemType>& itemTypes();

/// By name or alias. Throws InputError, which suggests the nearest, if there is none.
const ItemType& itemType(std::string_view name);

}  // namespace pivotry
