#pragma once

#include <string_view>

#include <nlohmann/json.hpp>

namespace pivotry {

using Json = nlohmann::ordered_json;

/// Parses JSON that a user may have typed. Throws InputError, with the line, for bad syntax; and
/// for a key given twice or nesting far deeper than any of our formats.
Json parseJson(std::string_view text);

}  // namespace pivotry
