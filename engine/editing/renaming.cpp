#include "engine/editing/renaming.h"

#include <algorithm>

namespace pivotry {

void renameWithParts(ModelEdit& edit, ItemId item, const std::string& name) {
  const Model model = edit.result();
  const Relations relations(model);
  edit.rename(item, name);
  for (const Item* part : relations.partsOf(model.at(item))) {
    const std::string followed = nameFollowing(relations, *part, part->name, model.at(item), name);
    if (followed != part->name) {
      edit.rename(part->id, edit.freeName(followed));
    }
  }
}

std::string nameFollowing(const Relations& relations, const Item& part, const std::string& name,
                          const Item& owner, const std::string& ownersNewName) {
  if (!actsThroughMarkers(*owner.type)) {
    if (name.ends_with(" on " + owner.name)) {
      return name.substr(0, name.size() - owner.name.size()) + ownersNewName;
    }
    // "crank force marker" is named after the load "crank force", and not after the crank.
    const auto isNamesake = [&](const Item* user) {
      return actsThroughMarkers(*user->type) && !isGravity(relations.model(), *user) &&
             isMarkerOf(part, *user);
    };
    if (std::ranges::any_of(relations.usersOf(part.id), isNamesake)) {
      return name;
    }
  }
  return name.starts_with(owner.name + " ") ? ownersNewName + name.substr(owner.name.size()) : name;
}

}  // namespace pivotry
