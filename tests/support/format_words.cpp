#include "support/format_words.h"

#include <sstream>

#include <fmt/core.h>

#include "engine/io/model_file.h"
#include "engine/items/registry.h"
#include "engine/model/settings.h"
#include "engine/model/value_text.h"
#include "support/checks.h"

namespace pivotry::test {
namespace {

void addWordsOf(const std::string& owner, const ParameterTable& table,
                std::vector<std::string>& words) {
  for (const Parameter& parameter : table) {
    const std::string key = owner + " " + parameter.name;
    words.push_back(fmt::format("{} = <{}> [{}]", key,
                                formatValue(parameter, parameter.defaultValue), parameter.unit));
    for (const std::string& choice : parameter.choices) {
      if (Value(choice) != parameter.defaultValue) {
        words.push_back(fmt::format("{} may be {}", key, choice));
      }
    }
  }
}

}  // namespace

std::filesystem::path fileOfFormat(int number, const std::string& ending) {
  return sourcePath(fmt::format("tests/data/format-{}{}", number, ending));
}

std::vector<std::string> wordsOfTodaysFormat() {
  std::vector<std::string> words;
  for (const SettingsGroup group : settingsGroups) {
    addWordsOf(keyOf(group), settingsTable(group), words);
  }
  for (const ItemType& type : itemTypes()) {
    words.push_back(type.name);
    if (!type.alias.empty()) {
      words.push_back(fmt::format("{} is also {}", type.name, type.alias));
    }
    addWordsOf(type.name, type.parameters, words);
  }
  return words;
}

std::vector<std::string> recordedWords() {
  std::istringstream text(textOf(fileOfFormat(modelFormatNumber, "-keys.txt")));
  std::vector<std::string> words;
  for (std::string line; std::getline(text, line);) {
    words.push_back(line);
  }
  return words;
}

}  // namespace pivotry::test
