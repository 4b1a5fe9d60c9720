#pragma once

#include <string>
#include <vector>

#include "engine/model/model_edit.h"

namespace pivotry {

/// All that deleting some items does to a model.
struct Deletion {
  struct Reference {
    ItemId item;
    std::string parameter;
  };

  /// The chosen items, their parts, and what cannot stay without them.
  std::vector<ItemId> removed;

  /// Those of them that the user has to be asked about: they are neither chosen nor mere parts.
  std::vector<ItemId> dependents;

  /// Optional references of items that stay.
  std::vector<Reference> cleared;
};

Deletion planDeletion(const Model& model, const std::vector<ItemId>& chosen);

/// `edit` must be of the model that the plan is for.
void carryOut(const Deletion& deletion, ModelEdit& edit);

}  // namespace pivotry
