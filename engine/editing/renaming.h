#pragma once

#include <string>

#include "engine/editing/relations.h"
#include "engine/model/model_edit.h"

namespace pivotry {

/// Parts that are named after the item follow: "crank node", "crank mass", "hinge on crank".
/// Throws InputError.
void renameWithParts(ModelEdit& edit, ItemId item, const std::string& name);

/// What a part that is now called `name` is to be called once its owner is `ownersNewName`.
std::string nameFollowing(const Relations& relations, const Item& part, const std::string& name,
                          const Item& owner, const std::string& ownersNewName);

}  // namespace pivotry
