#pragma once

#include <filesystem>
#include <string_view>

#include <nlohmann/json.hpp>

namespace pivotry {

using Json = nlohmann::ordered_json;

constexpr std::ptrdiff_t mostJsonValues = 20'000'000;
constexpr std::size_t largestJsonFile = std::size_t{128} << 20U;

/// An object is searched key by key. A reader that allows more of them must make its own index.
constexpr std::size_t mostSearchedKeys = 10'000;

/// Parses JSON that a user may have typed, in any encoding that decodeText() reads. Throws
/// InputError, with the line, for bad syntax; and for a key given twice or input past a limit.
Json parseJson(std::string_view bytes, std::size_t mostKeys = mostSearchedKeys);

/// Throws InputError, and leaves an older file as it is, if `text` is past a limit of reading.
void writeJsonFile(const std::filesystem::path& path, std::string_view text,
                   std::size_t mostKeys = mostSearchedKeys);

}  // namespace pivotry
