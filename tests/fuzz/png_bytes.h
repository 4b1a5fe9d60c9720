#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace pivotry::fuzz {

constexpr std::string_view pngSignature = "\x89PNG\r\n\x1A\n";

/// A picture as far as its pixels, with these chunks before them. Each is its type and its data.
std::string pngWith(const std::vector<std::string>& chunks);

}  // namespace pivotry::fuzz
