#include "engine/import/deck/formula.h"

#include <numbers>

#include <fmt/core.h>

#include "engine/core/diagnostic.h"
#include "engine/core/text.h"
#include "engine/import/deck/element.h"

namespace pivotry::deck {
namespace {

constexpr int deepestNesting = 100;

bool isNameLetter(char letter) {
  return (letter >= 'a' && letter <= 'z') || letter == '_' || isDigit(letter);
}

// Recursive descent, with Fortran's rules. A sign may also follow an operator.
class Parser {
 public:
  Parser(std::string_view text, Vocabulary& vocabulary)
      : original_(text), text_(toLower(text)), vocabulary_(vocabulary) {}

  Term parseAll() {
    Term term = parseEither();
    if (skipBlanks(); next_ < text_.size()) {
      fail("an operator");
    }
    return term;
  }

 private:
  char at(std::size_t index) const { return index < text_.size() ? text_[index] : '\0'; }

  void skipBlanks() { next_ = std::min(text_.find_first_not_of(" \t\r\n", next_), text_.size()); }

  bool accept(std::string_view symbol) {
    skipBlanks();
    const bool isNext = text_.compare(next_, symbol.size(), symbol) == 0;
    next_ += isNext ? symbol.size() : 0;
    return isNext;
  }

  // Blanks may stand between its stars.
  bool acceptPower() {
    const std::size_t start = next_;
    if (accept("*") && accept("*")) {
      return true;
    }
    next_ = start;
    return accept("^");
  }

  // Not up to the middle of a UTF-8 character.
  std::string_view nextLetters() const {
    std::size_t end = next_ + 20;
    while ((static_cast<unsigned char>(at(end)) & 0xC0U) == 0x80U) {
      ++end;
    }
    return original_.substr(next_, end - next_);
  }

  [[noreturn]] void fail(std::string_view expected) const {
    const std::string place =
        next_ < text_.size() ? "before " + quote(nextLetters()) : "at the end";
    throw InputError(fmt::format("{} is missing {}.", expected, place));
  }

  Term parseEither() {
    Term left = parseBoth();
    while (accept("||")) {
      left = Term::relation(left, "or", parseBoth());
    }
    return left;
  }

  Term parseBoth() {
    Term left = parseComparison();
    while (accept("&&")) {
      left = Term::relation(left, "and", parseComparison());
    }
    return left;
  }

  Term parseComparison() {
    Term left = parseSum();
    for (const char* symbol : {"<=", ">=", "==", "!=", "<", ">"}) {
      if (accept(symbol)) {
        return Term::relation(left, symbol, parseSum());
      }
    }
    return left;
  }

  Term parseSum() {
    Term sum = parseProduct();
    while (true) {
      if (accept("+")) {
        sum = sum + parseProduct();
      } else if (accept("-")) {
        sum = sum - parseProduct();
      } else {
        return sum;
      }
    }
  }

  Term parseProduct() {
    Term product = parseSigned();
    while (true) {
      if (accept("*")) {
        product = product * parseSigned();
      } else if (accept("/")) {
        product = product / parseSigned();
      } else {
        return product;
      }
    }
  }

  Term parseSigned() {
    if (++depth_ > deepestNesting) {
      throw InputError(fmt::format("it is nested more than {} deep. Simplify it.", deepestNesting));
    }
    Term term;
    if (accept("-")) {
      term = -parseSigned();
    } else if (accept("+")) {
      term = parseSigned();
    } else {
      term = parseOperand();
      if (acceptPower()) {
        term = Term::power(term, parseSigned());
      }
    }
    --depth_;
    return term;
  }

  Term parseOperand() {
    if (accept("(")) {
      Term inner = parseEither();
      closeBracket();
      return inner;
    }
    if (isDigit(at(next_)) || at(next_) == '.') {
      return parseConstant();
    }
    if (!isNameLetter(at(next_))) {
      fail("a value");
    }
    const std::size_t start = next_;
    while (isNameLetter(at(next_))) {
      ++next_;
    }
    const std::string name = text_.substr(start, next_ - start);
    return meaningOf(name, accept("(") ? parseArguments(name) : std::vector<Term>());
  }

  std::vector<Term> parseArguments(const std::string& name) {
    std::vector<Term> arguments = {parseEither()};
    if (name == "if" && !accept(":")) {
      fail("the colon of IF(e: negative, zero, positive)");
    }
    while ((name == "if" && arguments.size() == 1) || accept(",")) {
      arguments.push_back(parseEither());
    }
    closeBracket();
    return arguments;
  }

  void closeBracket() {
    if (!accept(")")) {
      fail(next_ < text_.size() ? "an operator or a closing bracket" : "a closing bracket");
    }
  }

  std::size_t afterDigits(std::size_t index) const {
    while (isDigit(at(index))) {
      ++index;
    }
    return index;
  }

  // The end of a whole number with any sign that begins here, or `index` if none does.
  std::size_t afterExponent(std::size_t index) const {
    const std::size_t digits = index + (at(index) == '+' || at(index) == '-' ? 1 : 0);
    return isDigit(at(digits)) ? afterDigits(digits) : index;
  }

  Term parseConstant() {
    const std::size_t start = next_;
    next_ = afterDigits(next_);
    if (at(next_) == '.') {
      next_ = afterDigits(next_ + 1);
    }
    const std::size_t end = afterExponent(next_ + 1);
    if (end > next_ + 1 && (at(next_) == 'e' || (at(next_) == 'd' && isExponent(start, end)))) {
      next_ = end;
    }
    if (at(next_) == 'd' && !isNameLetter(at(next_ + 1))) {
      ++next_;
    }
    const std::string_view word = original_.substr(start, next_ - start);
    const std::optional<double> number = parseDeckNumber(word);
    if (!number) {
      throw InputError(fmt::format("{} is not a number.", quote(word)));
    }
    return *number;
  }

  // 1.5D-3 is a small number, but 90D-3 is an angle less 3.
  bool isExponent(std::size_t start, std::size_t end) {
    if (isDigit(at(next_ + 1))) {
      return true;
    }
    if (at(end) == '.' || isNameLetter(at(end))) {
      return false;
    }
    const std::string mantissa = text_.substr(start, next_ - start);
    const bool isPowerOfTen = parseNumber(mantissa).value_or(0) < 10;
    vocabulary_.doubt(fmt::format(
        "the D of {} is read as {}. Write E for an exponent, or a blank after degrees.",
        quote(original_.substr(start, end - start)), isPowerOfTen ? "an exponent" : "degrees"));
    return isPowerOfTen;
  }

  Term meaningOf(const std::string& name, const std::vector<Term>& arguments) {
    constexpr double pi = std::numbers::pi;
    if (arguments.empty() && (name == "pi" || name == "dtor" || name == "rtod")) {
      return name == "pi" ? pi : (name == "dtor" ? pi / 180 : 180 / pi);
    }
    std::optional<Term> term = callMathFunction(name, arguments);
    if (!term) {
      term = vocabulary_.meaningOf(name, arguments);
    }
    if (!term) {
      throw InputError(fmt::format("{} is not a function that Pivotry has. Write it with others.",
                                   quote(toUpper(name))));
    }
    return *term;
  }

  std::string_view original_;
  std::string text_;
  Vocabulary& vocabulary_;
  std::size_t next_ = 0;
  int depth_ = 0;
};

}  // namespace

Term parseFormula(std::string_view text, Vocabulary& vocabulary) {
  return Parser(text, vocabulary).parseAll();
}

void checkArgumentCount(const std::string& name, std::size_t count, std::size_t least,
                        std::size_t most) {
  if (count < least || count > most) {
    const std::string wanted = least == most ? countOf(static_cast<long long>(most), "argument")
                                             : fmt::format("{} to {} arguments", least, most);
    throw InputError(fmt::format("{} takes {}, but has {}.", toUpper(name), wanted, count));
  }
}

}  // namespace pivotry::deck
