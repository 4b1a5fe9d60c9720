#include "engine/expr/expression.h"

#include <algorithm>
#include <numbers>

#include <fmt/core.h>

#include "engine/core/diagnostic.h"
#include "engine/core/scoped_value.h"
#include "engine/core/text.h"
#include "engine/expr/curve_terms.h"
#include "engine/expr/lexer.h"
#include "engine/expr/measure_terms.h"
#include "engine/expr/terms.h"

namespace pivotry {
namespace {

constexpr int deepestNesting = 200;

// Each multiplies the cost of a value by about 20.
constexpr int deepestIntegrals = 3;

// From the loosest binding to the tightest.
enum class Precedence { None, Or, And, Not, Comparison, Sum, Product, Sign, Power };

Precedence precedenceOf(const Token& token) {
  static const std::map<std::string_view, Precedence> table = {
      {"or", Precedence::Or},         {"and", Precedence::And},
      {"<", Precedence::Comparison},  {"<=", Precedence::Comparison},
      {">", Precedence::Comparison},  {">=", Precedence::Comparison},
      {"==", Precedence::Comparison}, {"!=", Precedence::Comparison},
      {"+", Precedence::Sum},         {"-", Precedence::Sum},
      {"*", Precedence::Product},     {"/", Precedence::Product},
      {"^", Precedence::Power},       {"**", Precedence::Power}};
  const auto found = table.find(token.text);
  return found == table.end() ? Precedence::None : found->second;
}

bool isKeyword(std::string_view name) {
  return name == "and" || name == "or" || name == "not" || name == "if" || name == "pi";
}

// Precedence climbing, straight onto a tape.
class Parser {
 public:
  Parser(std::string_view text, const Constants& constants,
         const std::vector<std::string>& variables, const Surroundings& surroundings, Tape& tape)
      : tokens_(tokenize(text)),
        constants_(constants),
        variables_(variables),
        surroundings_(surroundings),
        tape_(tape) {}

  const std::vector<Measure>& measures() const { return measures_; }

  Term parseAll() {
    const Term term = parseTighterThan(Precedence::None);
    if (peek().kind != Token::Kind::End) {
      failUnexpected();
    }
    return term;
  }

 private:
  const Token& peek() const { return tokens_[next_]; }
  const Token& take() { return tokens_[next_++]; }

  bool accept(std::string_view text) {
    const bool isNext = peek().text == text;
    next_ += isNext ? 1 : 0;
    return isNext;
  }

  Term parseTighterThan(Precedence floor) {
    if (++depth_ > deepestNesting) {
      failAt(peek().column, fmt::format("it is nested more than {} deep", deepestNesting),
             "Use named parameters for parts.");
    }
    Term left = parseOperand();
    while (precedenceOf(peek()) > floor) {
      const Token& symbol = take();
      const Precedence precedence = precedenceOf(symbol);
      // Powers group from the right.
      const Term right =
          parseTighterThan(precedence == Precedence::Power ? Precedence::Sign : precedence);
      if (precedence == Precedence::Comparison && precedenceOf(peek()) == precedence) {
        failAt(peek().column, "comparisons cannot be chained", "Write 'a < b and b < c'.");
      }
      left = applyOperator(tape_, symbol, left, right);
    }
    --depth_;
    return left;
  }

  Term parseOperand() {
    if (accept("-")) {
      const Term operand = parseTighterThan(Precedence::Sign);
      return {tape_.apply(Operation::Negate, {operand.slot}), operand.dimension};
    }
    if (accept("+")) {
      return parseTighterThan(Precedence::Sign);
    }
    if (accept("not")) {
      return {tape_.apply(Operation::Not, {parseTighterThan(Precedence::Not).slot})};
    }
    if (accept("(")) {
      const Term inner = parseTighterThan(Precedence::None);
      closeBracket();
      return inner;
    }
    if (peek().kind == Token::Kind::Number) {
      refuseAmbiguousUnit();
      const Token& number = take();
      return {tape_.constant(number.value), number.dimension};
    }
    if (peek().kind != Token::Kind::Name || precedenceOf(peek()) != Precedence::None) {
      failAt(peek().column, "a value is missing", "Put a number, a name or a bracket there.");
    }
    const Token& name = take();
    return accept("(") ? parseCall(name) : lookUp(name);
  }

  // Two spellings whose meaning by the rules is rarely what the writer wants.
  void refuseAmbiguousUnit() const {
    const Token& number = peek();
    for (const std::string_view factor : number.convertedFactors) {
      if (constants_.contains(factor)) {
        failAt(number.column, fmt::format("{} is both a unit and a parameter", quote(factor)),
               "For the parameter, put blanks around the *. For the unit, rename the parameter.");
      }
    }
    if (number.isConverted && next_ >= 2 && tokens_[next_ - 1].text == "/") {
      const Token& numerator = tokens_[next_ - 2];
      if (numerator.kind == Token::Kind::Number && !numerator.dimension) {
        failAt(numerator.column,
               fmt::format("it is not clear what the unit in {}/{} belongs to", numerator.text,
                           number.text),
               "Write the fraction as a decimal, or put the divisor in brackets.");
      }
    }
  }

  Term parseCall(const Token& name) {
    const ScopedValue depth(integralDepth_, integralDepth_ + (name.text == "integral" ? 1 : 0));
    if (integralDepth_ > deepestIntegrals) {
      failAt(name.column, fmt::format("integrals are nested more than {} deep", deepestIntegrals),
             "Work out the inner ones.");
    }
    std::vector<Term> arguments{parseTighterThan(Precedence::None)};
    while (accept(",")) {
      arguments.push_back(parseTighterThan(Precedence::None));
    }
    closeBracket();
    const MeasureTerms measuring{tape_, surroundings_.sight, static_cast<int>(variables_.size()),
                                 measures_};
    if (const std::optional<Term> measure = measuring.call(name, arguments)) {
      return *measure;
    }
    if (const std::optional<Term> curve =
            CurveTerms{tape_, variables_, surroundings_}.call(name, arguments)) {
      return *curve;
    }
    return callFunction(tape_, name, arguments);
  }

  void closeBracket() {
    if (peek().kind == Token::Kind::End) {
      failAt(peek().column, "a bracket is still open", "Add ')'.");
    }
    if (!accept(")")) {
      failUnexpected();
    }
  }

  Term lookUp(const Token& name) {
    const auto variable = std::find(variables_.begin(), variables_.end(), name.text);
    if (variable != variables_.end()) {
      return {tape_.variable(static_cast<int>(variable - variables_.begin()))};
    }
    if (const auto constant = constants_.find(name.text); constant != constants_.end()) {
      return {tape_.constant(constant->second.value), constant->second.dimension};
    }
    if (name.text == "pi") {
      return {tape_.constant(std::numbers::pi)};
    }
    if (name.text == "t") {
      failAt(name.column, "this value cannot depend on the time t",
             "Only a user function can, such as a load's loadVectorUserFunction.");
    }
    std::vector<std::string> known = variables_;
    known.emplace_back("pi");
    for (const auto& entry : constants_) {
      known.push_back(entry.first);
    }
    std::string remedy = "Add it to the model's parameters.";
    if (findUnit(name.text)) {
      remedy = "A unit is read only directly after a number.";
    } else if (!variables_.empty()) {
      remedy += fmt::format(" The variables here are {}.", listNames(variables_, "and"));
    }
    failAt(name.column, fmt::format("{} is not defined", quote(name.text)),
           suggest(name.text, known, remedy));
  }

  [[noreturn]] void failUnexpected() const {
    const Token& token = peek();
    std::string remedy = "Put an operator before it, or remove it.";
    if (token.text == ",") {
      remedy = "Write decimals with a point.";
    } else if (token.kind == Token::Kind::Name && tokens_[next_ - 1].kind == Token::Kind::Number) {
      remedy = "To multiply, write * before it. " +
               suggest(token.text, unitNames(), "It is not a known unit.");
    }
    failAt(token.column, fmt::format("{} is not expected", quote(token.text)), remedy);
  }

  std::vector<Token> tokens_;
  const Constants& constants_;
  const std::vector<std::string>& variables_;
  const Surroundings& surroundings_;
  Tape& tape_;
  std::vector<Measure> measures_;
  std::size_t next_ = 0;
  int depth_ = 0;
  int integralDepth_ = 0;
};

}  // namespace

Expression Expression::parse(std::string_view text, const Constants& constants,
                             const std::vector<std::string>& variables,
                             const Surroundings& surroundings) {
  Tape tape;
  Parser parser(text, constants, variables, surroundings, tape);
  const Term result = parser.parseAll();
  return {tape.prunedTo(result.slot), result.dimension, parser.measures()};
}

std::vector<std::string> namesUsedIn(std::string_view text) {
  const std::vector<Token> tokens = tokenize(text);
  std::vector<std::string> names;
  for (std::size_t i = 0; i + 1 < tokens.size(); ++i) {
    if (tokens[i].kind == Token::Kind::Name && tokens[i + 1].text != "(") {
      names.emplace_back(tokens[i].text);
    }
  }
  return names;
}

bool isInHertz(std::string_view text, const Constants& constants) {
  const std::vector<Token> tokens = tokenize(text);
  bool hasHertz = false;
  bool isPastDivision = false;
  for (std::size_t i = 0; i + 1 < tokens.size(); ++i) {
    const Token& token = tokens[i];
    const bool isCall = token.kind == Token::Kind::Name && tokens[i + 1].text == "(";
    if (isCall || token.text == "*" || precedenceOf(token) == Precedence::Power) {
      return false;
    }
    const auto constant = constants.find(token.text);
    const bool isFrequency = constant != constants.end()
                                 ? constant->second.isInHertz
                                 : token.kind == Token::Kind::Number && token.text.ends_with("Hz");
    isPastDivision = isPastDivision || token.text == "/";
    if (isFrequency && isPastDivision) {
      return false;
    }
    hasHertz = hasHertz || isFrequency;
  }
  return hasHertz;
}

bool isFreeName(std::string_view name) {
  try {
    const Token first = tokenize(name).front();
    return first.kind == Token::Kind::Name && first.text == name && !isKeyword(name) && name != "t";
  } catch (const InputError&) {
    return false;
  }
}

}  // namespace pivotry
