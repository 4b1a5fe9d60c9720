#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "engine/expr/units.h"

namespace pivotry {

struct Token {
  enum class Kind { Number, Name, Symbol, End };

  Kind kind = Kind::End;
  std::string_view text;
  int column = 0;                                  ///< From 1.
  double value = 0;                                ///< Of a number, in SI.
  std::optional<Dimension> dimension;              ///< Of a number that has a unit.
  bool isConverted = false;                        ///< That unit is not SI.
  std::vector<std::string_view> convertedFactors;  ///< Such units after a *, as the g of kg*g.
};

/// Splits `text` into tokens, the last of which is End. A number and its unit are one token.
/// Throws InputError.
std::vector<Token> tokenize(std::string_view text);

/// Throws the InputError for a fault at `column`.
[[noreturn]] void failAt(int column, std::string_view cause, std::string_view remedy);

}  // namespace pivotry
