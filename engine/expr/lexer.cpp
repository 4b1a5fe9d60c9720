#include "engine/expr/lexer.h"

#include <charconv>
#include <cmath>

#include <fmt/core.h>

#include "engine/core/diagnostic.h"
#include "engine/core/text.h"

namespace pivotry {
namespace {

constexpr std::size_t longestExpression = 10000;

// Every byte of a character outside ASCII counts as a letter.
bool isLetter(char c) {
  return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_' ||
         static_cast<unsigned char>(c) >= 0x80;
}

class Lexer {
 public:
  explicit Lexer(std::string_view text) : text_(text) {}

  Token next() {
    position_ = afterBlanks(position_);
    const std::size_t start = position_;
    Token token{.column = static_cast<int>(start) + 1};
    if (start == text_.size()) {
      return token;
    }
    if (isDigit(at(start)) || (at(start) == '.' && isDigit(at(start + 1)))) {
      readNumber(token);
    } else if (isLetter(at(start))) {
      token.kind = Token::Kind::Name;
      position_ += nameAt(start).size();
    } else {
      readSymbol(token);
    }
    token.text = text_.substr(start, position_ - start);
    return token;
  }

 private:
  char at(std::size_t index) const { return index < text_.size() ? text_[index] : '\0'; }

  std::size_t afterBlanks(std::size_t index) const {
    return std::min(text_.find_first_not_of(" \t\r\n", index), text_.size());
  }

  std::string_view nameAt(std::size_t start) const {
    std::size_t end = start;
    while (isLetter(at(end)) || (end > start && isDigit(at(end)))) {
      ++end;
    }
    return text_.substr(start, end - start);
  }

  void readSymbol(Token& token) {
    token.kind = Token::Kind::Symbol;
    for (const std::string_view symbol :
         {"**", "<=", ">=", "==", "!=", "+", "-", "*", "/", "^", "<", ">", "(", ")", ","}) {
      if (text_.substr(position_).starts_with(symbol)) {
        position_ += symbol.size();
        return;
      }
    }
    failAt(token.column, fmt::format("{} has no meaning", quote(text_.substr(position_, 1))),
           "The operators are + - * / ^ < <= > >= == != and or not.");
  }

  void readNumber(Token& token) {
    token.kind = Token::Kind::Number;
    const auto result =
        std::from_chars(text_.data() + position_, text_.data() + text_.size(), token.value);
    if (result.ec != std::errc()) {
      failAt(token.column, "the number is out of range", "Keep it between 1e-308 and 1e308.");
    }
    position_ = result.ptr - text_.data();

    // A unit is one unbroken word, such as kg*m^2. A blank ends it.
    if (!readUnitFactor(afterBlanks(position_), 1, token)) {
      return;
    }
    while (at(position_) == '*' || at(position_) == '/') {
      if (!readUnitFactor(position_ + 1, at(position_) == '/' ? -1 : 1, token)) {
        return;
      }
    }
  }

  bool readUnitFactor(std::size_t start, int exponent, Token& token) {
    const std::string_view name = nameAt(start);
    const std::optional<Unit> unit = findUnit(name);
    if (!unit || at(start + name.size()) == '(') {
      return false;
    }
    token.isConverted = token.isConverted || unit->inSi != 1;
    if (unit->inSi != 1 && at(start - 1) == '*') {
      token.convertedFactors.push_back(name);
    }
    position_ = start + name.size();
    exponent *= readUnitExponent();
    const double factor = std::pow(unit->inSi, std::abs(exponent));
    token.value = exponent < 0 ? token.value / factor : token.value * factor;
    token.dimension = token.dimension.value_or(Dimension{}) * unit->dimension.power(exponent);
    return true;
  }

  // One digit, after ^ or ** and perhaps a minus sign.
  int readUnitExponent() {
    std::size_t index = position_;
    if (at(index) == '^') {
      index += 1;
    } else if (text_.substr(index).starts_with("**")) {
      index += 2;
    } else {
      return 1;
    }
    const bool isNegative = at(index) == '-';
    index += isNegative ? 1 : 0;
    if (!isDigit(at(index)) || isDigit(at(index + 1)) || at(index + 1) == '.') {
      failAt(static_cast<int>(index) + 1, "a unit's power must be one digit",
             "To raise the whole quantity to a power, put it in brackets.");
    }
    position_ = index + 1;
    return (isNegative ? -1 : 1) * (at(index) - '0');
  }

  std::string_view text_;
  std::size_t position_ = 0;
};

}  // namespace

std::vector<Token> tokenize(std::string_view text) {
  if (text.size() > longestExpression) {
    throw InputError(fmt::format("it is longer than {} characters. Use named parameters for parts.",
                                 longestExpression));
  }
  Lexer lexer(text);
  std::vector<Token> tokens{lexer.next()};
  while (tokens.back().kind != Token::Kind::End) {
    tokens.push_back(lexer.next());
  }
  return tokens;
}

void failAt(int column, std::string_view cause, std::string_view remedy) {
  throw InputError(fmt::format("{} (column {}). {}", cause, column, remedy));
}

}  // namespace pivotry
