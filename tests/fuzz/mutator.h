#pragma once

#include <random>
#include <string>
#include <vector>

#include "engine/model/model_edit.h"
#include "fuzz/targets.h"

namespace pivotry::fuzz {

/// Changes whole numbers, words, lines and parameters. Changes of single bytes, which libFuzzer
/// makes, seldom get past a format's syntax.
class Mutator {
 public:
  explicit Mutator(const Target& target);

  std::string mutate(std::string text, unsigned seed);

 private:
  using Texts = std::vector<std::string>;

  std::size_t below(std::size_t count) { return random_() % count; }
  const std::string& oneOf(const Texts& texts) { return texts[below(texts.size())]; }

  void replaceNumber(std::string& text);
  void replaceWord(std::string& text);
  void changeLine(std::string& text);
  void changeModel(std::string& text);
  Value valueFor(const Parameter& parameter, const Model& model);

  bool isOfModels_;
  Texts words_;
  Texts lines_;
  std::minstd_rand random_;
};

}  // namespace pivotry::fuzz
