#pragma once

#include "ui/forms/field_editor.h"

namespace pivotry {

/// A table as text, one row a line, so that cells can be pasted from a spreadsheet.
FieldEditor* createTableEditor(const Parameter& parameter);

}  // namespace pivotry
