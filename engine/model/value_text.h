#pragma once

#include <string>
#include <string_view>

#include "engine/model/parameter.h"

namespace pivotry {

/// `value` in the one form that `parameter` stores. Text is read as a user would type it: "false",
/// "1,0,0", "2*crank". Throws InputError, naming no item, if the kind or the size is wrong.
/// Ranges are checked when expressions are resolved.
Value conform(const Parameter& parameter, const Value& value);

/// Text that conform() reads back as `value`. Empty for a reference or for compiled code.
std::string formatValue(const Parameter& parameter, const Value& value);

}  // namespace pivotry
