#pragma once

#include <string>
#include <vector>

#include "engine/model/model_edit.h"

// Adding an item of any type, by what its table says. A reference is given a host: an item that
// fits it, or a body on which a fitting marker or node is found or made. No host stands for a new
// node under a body, and elsewhere for a new ground.

namespace pivotry {

struct System;

/// The references that an item of this type cannot do without.
std::vector<const Parameter*> requiredReferences(const ItemType& type);

/// Bodies come first.
std::vector<ItemId> hostsFor(const Model& model, const ItemType& type, const Parameter& reference);

/// One for each required reference, from the selection as far as that goes. The first end of a
/// joint or a spring is otherwise the ground.
std::vector<ItemId> likelyHosts(const Model& model, const ItemType& type,
                                const std::vector<ItemId>& selected);

/// `edit` must be of the model of `system`, which says where the hosts are. A new joint is closed
/// as its bodies lie. Throws InputError.
ItemId addAnyItem(ModelEdit& edit, const System& system, const ItemType& type,
                  const std::string& name, const std::vector<ItemId>& hosts);

}  // namespace pivotry
