#pragma once

#include <string>
#include <string_view>

namespace pivotry {

/// The text as valid UTF-8 that neither a terminal nor an XML parser takes for anything but text.
/// Line breaks and tabs stay. Other control characters and stray bytes are spelled out, as \x1b.
std::string printable(std::string_view text);

}  // namespace pivotry
