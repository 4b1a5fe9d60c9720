#include "engine/editing/visibility.h"

#include "engine/editing/relations.h"

namespace pivotry {

bool canBeHidden(const Item& item) {
  return item.values.find("show").has_value();
}

bool isHidden(const Item& item) {
  return canBeHidden(item) && !item.values.at("show").as<bool>();
}

void setHidden(ModelEdit& edit, const std::vector<ItemId>& items, bool areHidden) {
  for (const ItemId id : items) {
    if (canBeHidden(edit.item(id))) {
      edit.set(id, "show", !areHidden);
    }
  }
}

std::vector<ItemId> itemsToReveal(const Model& model) {
  std::vector<ItemId> items;
  for (const Item* item : model.items()) {
    if (isHidden(*item) && !isA(*item, Category::Marker) && !isGravity(model, *item)) {
      items.push_back(item->id);
    }
  }
  return items;
}

}  // namespace pivotry
