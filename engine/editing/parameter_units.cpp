#include "engine/editing/parameter_units.h"

#include <algorithm>

#include "engine/core/diagnostic.h"
#include "engine/expr/expression.h"
#include "engine/expr/lexer.h"

namespace pivotry {
namespace {

bool isOneOf(std::string_view word, std::initializer_list<std::string_view> words) {
  return std::ranges::find(words, word) != words.end();
}

bool hasAngleUnit(const Token& token) {
  return token.dimension &&
         std::ranges::any_of(std::array{"deg", "°", "rad", "rev", "rpm"}, [&](const char* unit) {
           return token.text.find(unit) != std::string_view::npos;
         });
}

// The language lets the 2 of 2*crank, or a sine, stand for any unit, but most likely it has none.
// This is the expression with that spelled out. Only its dimension is of use.
std::string withPureFactors(const std::vector<Token>& tokens) {
  std::string text;
  for (std::size_t i = 0; i + 1 < tokens.size(); ++i) {
    const Token& token = tokens[i];
    const bool isCall = tokens[i + 1].text == "(";
    const bool isBare =
        (token.kind == Token::Kind::Number && !token.dimension) || token.text == "pi";
    const std::string_view before = i > 0 ? tokens[i - 1].text : "";
    const bool isFactor = isOneOf(tokens[i + 1].text, {"*", "/"}) || isOneOf(before, {"*", "/"});
    if (isBare && isFactor && !isOneOf(before, {"^", "**"})) {
      text += "(1 rad)";
    } else if (isCall && isOneOf(token.text, {"sin", "cos", "tan", "asin", "acos", "atan"})) {
      text += "abs";
    } else {
      text += token.text;
    }
    text += ' ';
  }
  return text;
}

class UnitGuesser {
 public:
  explicit UnitGuesser(const std::vector<NamedParameter>& parameters) {
    for (const NamedParameter& parameter : parameters) {
      texts_.emplace(parameter.name, parameter.value.text());
    }
  }

  std::string unitOf(const std::string& name) {
    guess(name);
    const std::optional<Dimension>& dimension = guesses_.at(name).dimension;
    if (!dimension) {
      return {};
    }
    if (dimension == Dimension{}) {
      return isAngular_.at(name) ? "rad" : "";
    }
    if (dimension == Dimension{.time = -1}) {
      return isAngular_.at(name) ? "rad/s" : "Hz";
    }
    for (const char* unit : {"m", "kg", "s", "N", "N*m", "m/s", "m/s^2", "N/m", "N*s/m", "N*m*s",
                             "kg*m^2", "kg/m^3", "m^2", "m^3", "W", "Pa"}) {
      if (tokenize(std::string("1 ") + unit).front().dimension == dimension) {
        return unit;
      }
    }
    return {};
  }

 private:
  // An angle has no dimension, so only its spelling tells it from a ratio.
  void guess(const std::string& name) {
    if (guesses_.contains(name)) {
      return;
    }
    const std::string& text = texts_.at(name);
    bool hasAngle = false;
    for (const std::string& used : namesUsedIn(text)) {
      if (texts_.contains(used)) {
        guess(used);
        hasAngle = hasAngle || isAngular_.at(used);
      }
    }
    const std::vector<Token> tokens = tokenize(text);
    const auto mentions = [&](std::initializer_list<std::string_view> words) {
      return std::ranges::any_of(tokens,
                                 [&](const Token& each) { return isOneOf(each.text, words); });
    };
    hasAngle = hasAngle || std::ranges::any_of(tokens, hasAngleUnit);
    const bool hasArc = mentions({"asin", "acos", "atan", "atan2"});
    isAngular_[name] = hasArc || (hasAngle && !mentions({"sin", "cos", "tan"}));

    std::optional<Dimension> dimension;  // It stays unknown if some factor does have a unit.
    ErrorCollector().attempt(
        [&] { dimension = Expression::parse(withPureFactors(tokens), guesses_).dimension(); });
    guesses_[name] = {1, !dimension && text.starts_with("atan2") ? Dimension{} : dimension};
  }

  std::map<std::string, std::string> texts_;
  Constants guesses_;
  std::map<std::string, bool> isAngular_;
};

}  // namespace

std::map<std::string, std::string> unitsOfParameters(
    const std::vector<NamedParameter>& parameters) {
  UnitGuesser guesser(parameters);
  std::map<std::string, std::string> units;
  for (const NamedParameter& parameter : parameters) {
    units[parameter.name] = guesser.unitOf(parameter.name);
  }
  return units;
}

}  // namespace pivotry
