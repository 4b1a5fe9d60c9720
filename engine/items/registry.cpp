#include "engine/items/registry.h"

#include <fmt/core.h>

#include "engine/core/diagnostic.h"
#include "engine/core/text.h"

namespace pivotry {

namespace items {
#define PIVOTRY_ITEM_TYPE(function) ItemType function();
#include "engine/items/item_types.def"
#undef PIVOTRY_ITEM_TYPE
}  // namespace items

const std::vector<ItemType>& itemTypes() {
  static const std::vector<ItemType> types = {
#define PIVOTRY_ITEM_TYPE(function) items::function(),
#include "engine/items/item_types.def"
#undef PIVOTRY_ITEM_TYPE
  };
  return types;
}

const ItemType& itemType(std::string_view name) {
  for (const ItemType& type : itemTypes()) {
    if (type.name == name || (!name.empty() && type.alias == name)) {
      return type;
    }
  }
  std::vector<std::string> names;
  for (const ItemType& type : itemTypes()) {
    names.push_back(type.name);
  }
  throw InputError(fmt::format("{} is not an item type. {}", quote(name),
                               suggest(name, names, "'pivotry reference' lists them.")));
}

}  // namespace pivotry
