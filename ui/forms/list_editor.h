#pragma once

#include "ui/forms/field_editor.h"

namespace pivotry {

/// A list as the number of its rows. A button unfolds them for editing, as in a table.
FieldEditor* createListEditor(const Parameter& parameter);

}  // namespace pivotry
