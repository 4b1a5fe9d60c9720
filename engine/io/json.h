#pragma once

#include <string_view>

#include <nlohmann/json.hpp>

namespace pivotry {

using Json = nlohmann::ordered_json;

constexpr std::ptrdiff_t mostJsonValues = 20'000'000;

/// Parses JSON that a user may have typed, in any encoding that decodeText() reads. Throws
/// InputError, with the line, for bad syntax; and for a key given twice or input past a limit.
Json parseJson(std::string_view bytes);

}  // namespace pivotry
