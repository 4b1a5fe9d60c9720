#pragma once

#include <string_view>

namespace pivotry {

/// The bytes of a shader or of the font, compiled into the program. Empty for any other name.
std::string_view embeddedFile(std::string_view name);

}  // namespace pivotry
