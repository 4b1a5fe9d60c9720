#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace pivotry::test {

/// tests/data/format-NUMBER, with this ending.
std::filesystem::path fileOfFormat(int number, const std::string& ending);

/// One line for each type, key and choice that a file may have, with the default that it leaves
/// out.
std::vector<std::string> wordsOfTodaysFormat();

/// Those that saved files of the present format count on.
std::vector<std::string> recordedWords();

}  // namespace pivotry::test
