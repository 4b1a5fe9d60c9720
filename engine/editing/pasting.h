#pragma once

#include <string_view>
#include <vector>

#include "engine/core/diagnostic.h"
#include "engine/core/geometry.h"
#include "engine/model/model_edit.h"

namespace pivotry {

struct Pasted {
  std::vector<ItemId> items;  ///< The copies, less those that are only parts of others.
  std::vector<Diagnostic> notes;
};

/// Adds the items of an excerpt, or of any model, under free names and moved by `offset_W`. A named
/// parameter is shared if it has the same value here, and otherwise gets a new name.
/// Throws InputError.
Pasted paste(ModelEdit& edit, const Model& excerpt, const Vec3& offset_W);

/// The model in a clipboard's text. Its code is not trusted. Throws InputError.
Model readPastedText(std::string_view text);

}  // namespace pivotry
