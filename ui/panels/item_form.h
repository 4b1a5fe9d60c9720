#pragma once

#include "ui/forms/parameter_form.h"

namespace pivotry {

/// A form for one item, or for the rows that several have in common.
ParameterForm* makeItemForm(QWidget* parent, Document& document, const std::vector<ItemId>& items,
                            const QString& heading, const ParameterForm::RowFilter& includes = {});

}  // namespace pivotry
