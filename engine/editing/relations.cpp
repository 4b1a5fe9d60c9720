#include "engine/editing/relations.h"

#include <algorithm>

namespace pivotry {

Relations::Relations(const Model& model) : model_(model), users_(model.idLimit()) {
  for (const Item* item : model.items()) {
    for (const ItemId id : item->references()) {
      if (users_[id.index].empty() || users_[id.index].back() != item) {
        users_[id.index].push_back(item);
      }
    }
  }
}

std::vector<const Item*> Relations::partsOf(const Item& item) const {
  std::vector<const Item*> parts;
  for (const ItemId id : item.references()) {
    const Item& used = model_.at(id);
    if (isA(item, Category::Body) ||
        (actsThroughMarkers(*item.type) && isA(used, Category::Marker))) {
      parts.push_back(&used);
    }
  }
  if (!isA(item, Category::Body) && !isA(item, Category::Shape)) {
    return parts;
  }
  const auto addPartsOn = [&](const Item& carrier) {
    for (const Item* user : usersOf(carrier.id)) {
      // Pasted text may have references in circles, which the order of the categories breaks.
      if (user->type->category > carrier.type->category &&
          (isA(*user, Category::Shape) || isA(*user, Category::Marker) ||
           isGravity(model_, *user))) {
        parts.push_back(user);
      }
    }
  };
  addPartsOn(item);
  for (std::size_t next = 0; next < parts.size();) {  // The list grows meanwhile.
    addPartsOn(*parts[next++]);
  }
  return parts;
}

bool actsThroughMarkers(const ItemType& type) {
  return type.category == Category::Joint || type.category == Category::Connector ||
         type.category == Category::Load;
}

bool isHelperMarker(const Item& item) {
  return isA(item, Category::Marker) &&
         (item.type->has(Feature::Mass) || !item.values.find("show") ||
          !item.values.at("show").as<bool>());
}

bool isMarkerOf(const Item& marker, const Item& user) {
  return isA(marker, Category::Marker) && marker.name.starts_with(user.name + " ");
}

bool isGravity(const Model& model, const Item& item) {
  return isA(item, Category::Load) && std::ranges::any_of(item.references(), [&](ItemId marker) {
           return model.at(marker).type->has(Feature::Mass);
         });
}

bool isGround(const Item& item) {
  return item.type->name == "Ground" || item.type->name == "NodePointGround";
}

const Item& carrierOf(const Model& model, const Item& item) {
  if (isA(item, Category::Shape) || isA(item, Category::Marker)) {
    for (const ItemId id : item.references()) {
      // The order of the categories ends this, even in a model that would not compile.
      if (model.at(id).type->category < item.type->category) {
        return carrierOf(model, model.at(id));
      }
    }
  }
  return item;
}

std::vector<ItemId> shapesOf(const Model& model, const std::vector<ItemId>& bodies) {
  std::vector<bool> isWanted(model.idLimit());
  for (const ItemId body : bodies) {
    isWanted[body.index] = true;
  }
  std::vector<ItemId> shapes;
  for (const Item* shape : model.items(Category::Shape)) {
    if (isWanted[carrierOf(model, *shape).id.index]) {
      shapes.push_back(shape->id);
    }
  }
  return shapes;
}

std::vector<ItemId> mechanismOf(const Model& model) {
  std::vector<ItemId> items;
  for (const Item* item : model.items()) {
    if ((isA(*item, Category::Body) && !isGround(*item)) || actsThroughMarkers(*item->type)) {
      items.push_back(item->id);
    }
  }
  return items;
}

}  // namespace pivotry
