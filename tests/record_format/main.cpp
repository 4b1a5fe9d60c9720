// Adds new types and keys to the record of the model format. See tests/data/README.md.

#include <algorithm>

#include <fmt/core.h>

#include "engine/core/text.h"
#include "engine/io/files.h"
#include "engine/io/model_file.h"
#include "support/format_words.h"

int main() {
  using namespace pivotry;
  std::vector<std::string> words = test::recordedWords();
  for (const std::string& word : test::wordsOfTodaysFormat()) {
    if (std::ranges::count(words, word) == 0) {
      fmt::print("New: {}\n", word);
      words.push_back(word);
    }
  }
  writeFile(test::fileOfFormat(modelFormatNumber, "-keys.txt"), join(words, "\n") + '\n');
}
