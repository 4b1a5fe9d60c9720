#include "fuzz/mutator.h"

#include <algorithm>
#include <set>
#include <sstream>

#include "engine/core/diagnostic.h"
#include "engine/io/model_file.h"
#include "engine/items/registry.h"
#include "engine/model/settings.h"

namespace pivotry::fuzz {
namespace {

const std::vector<std::string> hardNumbers = {
    "0",      "1",     "2",     "3",          "-1",         "0.5",
    "11",     "21",    "1e-9",  "1e9",        "1e15",       "1e100",
    "1e-170", "1e170", "1e308", "-1e308",     "1e999",      "1e-320",
    "nan",    "inf",   "-0",    "2147483648", "4294967297", "9223372036854775808"};

constexpr std::string_view numberLetters = "0123456789.";
constexpr std::string_view wordLetters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_";

// The run of such letters that is at `place`, or else the next. It is empty if there is none.
std::string_view runAt(std::string_view text, std::size_t place, std::string_view letters) {
  const std::size_t inside = std::min(text.find_first_of(letters, place), text.size());
  if (inside == text.size()) {
    return text.substr(inside);
  }
  const std::size_t start = text.find_last_not_of(letters, inside) + 1;
  return text.substr(start, text.find_first_not_of(letters, inside) - start);
}

void replaceRun(std::string& text, std::string_view run, const std::string& other) {
  text.replace(run.data() - text.data(), run.size(), other);
}

}  // namespace

Mutator::Mutator(const Target& target) : isOfModels_(target.name == "model") {
  std::set<std::string> words;
  std::istringstream given(target.words);
  for (std::string word; given >> word;) {
    words.insert(word);
  }
  for (const std::string& seed : target.seeds()) {
    for (std::string_view word = runAt(seed, 0, wordLetters); !word.empty();
         word = runAt(seed, word.data() + word.size() - seed.data(), wordLetters)) {
      words.emplace(word);
    }
    std::istringstream lines(seed);
    for (std::string line; std::getline(lines, line);) {
      lines_.push_back(line + '\n');
    }
  }
  words_.assign(words.begin(), words.end());
}

std::string Mutator::mutate(std::string text, unsigned seed) {
  random_.seed(seed);
  switch (below(isOfModels_ ? 8 : 4)) {
    case 0:
    case 1: replaceNumber(text); break;
    case 2: replaceWord(text); break;
    case 3: changeLine(text); break;
    default: changeModel(text);
  }
  return text;
}

void Mutator::replaceNumber(std::string& text) {
  replaceRun(text, runAt(text, below(text.size() + 1), numberLetters), oneOf(hardNumbers));
}

void Mutator::replaceWord(std::string& text) {
  const std::string_view word = runAt(text, below(text.size() + 1), wordLetters);
  replaceRun(text, below(4) == 0 ? word.substr(0, 0) : word, oneOf(words_));
}

void Mutator::changeLine(std::string& text) {
  const std::size_t start = text.rfind('\n', below(text.size() + 1)) + 1;
  const std::size_t length = std::min(text.find('\n', start), text.size()) + 1 - start;
  if (below(2) == 0) {
    text.erase(start, length);
  } else {
    text.insert(start, oneOf(lines_));
  }
}

// Sets one setting, or some parameters of an old or a new item.
void Mutator::changeModel(std::string& text) {
  try {
    const Model model = readModel(text);
    const std::vector<const Item*> items = model.items();
    ModelEdit edit(model);
    if (below(5) == 0) {
      const ParameterTable& table = settingsTable(settingsGroups.at(below(settingsGroups.size())));
      const Parameter& setting = table[below(table.size())];
      edit.setSetting(setting.name, valueFor(setting, model));
    } else {
      const bool isNew = items.empty() || below(3) == 0;
      const ItemId id = isNew ? edit.add(itemTypes()[below(itemTypes().size())], edit.freeName("a"))
                              : items[below(items.size())]->id;
      const ParameterTable& table = edit.item(id).type->parameters;
      for (const Parameter& parameter : table) {
        const bool isNeeded = isNew && !parameter.targets.empty();
        if (isNeeded || below(table.size()) < 2) {
          edit.set(id, parameter.name, valueFor(parameter, model));
        }
      }
    }
    text = writeModel(edit.result());
  } catch (const InputError&) {
    replaceNumber(text);
  }
}

Value Mutator::valueFor(const Parameter& parameter, const Model& model) {
  using Kind = Parameter::Kind;
  if (!parameter.targets.empty()) {
    std::vector<const Item*> items = model.items();
    std::erase_if(items, [&](const Item* item) { return !item->type->fits(parameter); });
    if (items.empty()) {
      return parameter.defaultValue;
    }
    const auto any = [&] { return items[below(items.size())]->id; };
    return parameter.kind == Kind::Reference ? Value(any()) : Value(ItemIds{any(), any()});
  }
  if (parameter.kind == Kind::Flag) {
    return below(2) == 0;
  }
  if (parameter.kind == Kind::Choice) {
    return oneOf(parameter.choices);
  }
  if (parameter.components.empty()) {
    return oneOf(words_);
  }
  Scalars scalars;
  const std::size_t rowCount = parameter.hasRows() ? 2 + below(3) : 1;
  for (std::size_t cell = 0; cell < rowCount * parameter.components.size(); ++cell) {
    if (below(3) == 0) {
      scalars.emplace_back(oneOf(hardNumbers));
    } else if (!parameter.variables.empty()) {
      scalars.emplace_back(oneOf(parameter.variables));
    } else {
      scalars.emplace_back(static_cast<double>(cell + below(2)));
    }
  }
  return scalars;
}

}  // namespace pivotry::fuzz
