#include "engine/import/deck/adams_text.h"

#include <algorithm>

#include <fmt/core.h>

#include "engine/core/text.h"
#include "engine/import/deck/adams_grammar.h"

namespace pivotry::deck {
namespace {

using Form = AdamsGrammar::Form;
using Role = AdamsGrammar::Role;

constexpr std::size_t mostStatements = 1'000'000;
constexpr std::string_view blanks = " \t";

// It stands for the comma with which a line continues the one before.
constexpr char lineBreak = '\n';

bool isLetter(char letter) {
  return (letter >= 'a' && letter <= 'z') || (letter >= 'A' && letter <= 'Z') || letter == '_';
}

bool isPartOfValue(char letter) {
  return isLetter(letter) || isDigit(letter) || letter == '.';
}

// One statement, without its comments.
struct Statement {
  void append(std::string_view more, int line) {
    lines.emplace_back(text.size(), line);
    text += more;
  }

  int lineAt(std::size_t offset) const {
    return std::ranges::upper_bound(lines, offset, {}, &Start::first)[-1].second;
  }

  using Start = std::pair<std::size_t, int>;

  std::string text;
  std::vector<Start> lines;
};

class Scanner {
 public:
  explicit Scanner(std::string_view text) : text_(text) {}

  std::size_t offset() const { return next_; }
  void goBackTo(std::size_t offset) { next_ = offset; }

  /// The next letter but for these, which is 0 at the end.
  char peekPast(std::string_view skipped = blanks) {
    next_ = std::min(text_.find_first_not_of(skipped, next_), text_.size());
    return next_ < text_.size() ? text_[next_] : '\0';
  }

  bool accept(char letter) {
    const bool isNext = peekPast() == letter;
    next_ += isNext ? 1 : 0;
    return isNext;
  }

  std::string_view word() {
    return isLetter(peekPast()) ? takeWhile([](char c) { return isLetter(c) || isDigit(c); }) : "";
  }

  std::string_view digits() { return isDigit(peekPast()) ? takeWhile(isDigit) : ""; }

  std::string_view until(std::string_view ends) {
    return trim(takeWhile([ends](char c) { return ends.find(c) == std::string_view::npos; }));
  }

  // It ends at a backslash, or at a comma outside its brackets. The comma that begins a line only
  // continues it, unless it stands between two values.
  std::string expression() {
    std::string text;
    int depth = 0;
    while (next_ < text_.size()) {
      const char letter = text_[next_++];
      if (letter == '\\' || (letter == ',' && depth <= 0)) {
        break;
      }
      if (letter != lineBreak) {
        depth += static_cast<int>(letter == '(') - static_cast<int>(letter == ')');
        text += letter;
      } else if (!isBetweenValues(text)) {
        text += text.ends_with(' ') ? "" : " ";
      } else if (depth > 0) {
        text += ',';
      } else {
        break;
      }
    }
    return std::string(trim(text));
  }

 private:
  template <class Test>
  std::string_view takeWhile(const Test& test) {
    const std::size_t start = next_;
    while (next_ < text_.size() && test(text_[next_])) {
      ++next_;
    }
    return text_.substr(start, next_ - start);
  }

  bool isBetweenValues(std::string_view before) {
    before = trim(before);
    const char after = peekPast();
    const bool isSigned = toLower(before.substr(0, 4)) == "user" && (after == '-' || after == '+');
    return !before.empty() && (isPartOfValue(before.back()) || before.back() == ')') &&
           (isPartOfValue(after) || after == '(' || isSigned);
  }

  std::string_view text_;
  std::size_t next_ = 0;
};

std::string_view withoutQuotes(std::string_view value) {
  const bool isQuoted =
      value.size() >= 2 && value.front() == value.back() && value.find_first_of("\"'") == 0;
  return isQuoted ? value.substr(1, value.size() - 2) : value;
}

class ArgumentReader {
 public:
  ArgumentReader(const Statement& statement, const AdamsGrammar& grammar, Scanner& scanner,
                 Element& element)
      : statement_(statement), grammar_(grammar), scanner_(scanner), element_(element) {}

  void readAll() {
    while (scanner_.peekPast(" \t\n,\\") != '\0') {
      const std::size_t start = scanner_.offset();
      const int line = statement_.lineAt(start);
      const std::string_view word = scanner_.word();
      const bool hasValue = !word.empty() && scanner_.accept('=');
      const char after = scanner_.peekPast();
      const bool isWhole = hasValue || after == ',' || after == lineBreak || after == '\0';
      if (const auto* argument =
              isWhole && !word.empty() ? grammar_.find(word, hasValue) : nullptr) {
        read(*argument, line);
      } else if (hasValue || !takesMore(word)) {
        scanner_.goBackTo(start);
        refuse(scanner_.until(",=\n"), line);
      } else {
        scanner_.goBackTo(start);
        addValue(element_.attributes.back().value);
      }
    }
  }

 private:
  std::string_view value() {
    const std::string_view text = scanner_.until(",\n");
    return withoutQuotes(trim(text.substr(0, text.size() - (text.ends_with('\\') ? 1 : 0))));
  }

  void addValue(std::string& values) {
    const std::string_view text = value();
    if (values.empty()) {
      hasNumbers_ = parseDeckNumber(text).has_value();
    } else {
      values += ", ";
    }
    values += text;
  }

  // A word does not go on a list of numbers.
  bool takesMore(std::string_view word) const {
    return isInList_ && (word.empty() || !hasNumbers_);
  }

  void read(const AdamsGrammar::Argument& argument, int line) {
    if (std::ranges::count(element_.attributes, argument.name, &Element::Attribute::name) > 0) {
      throw InputError(fmt::format("it has {} twice. Give it once.", argument.name));
    }
    Element::Attribute attribute{argument.name, "", line, argument.form == Form::Expression};
    if (argument.form == Form::Values) {
      addValue(attribute.value);
    } else if (argument.form == Form::Text) {
      attribute.value = scanner_.until("\n");
    } else if (argument.form == Form::Expression) {
      attribute.value = scanner_.expression();
    }
    element_.attributes.push_back(std::move(attribute));
    isInList_ = argument.form == Form::Values;
  }

  [[noreturn]] void refuse(std::string_view word, int line) const {
    std::vector<std::string> names;
    names.reserve(grammar_.arguments.size());
    for (const AdamsGrammar::Argument& argument : grammar_.arguments) {
      names.push_back(argument.name);
    }
    const std::string place =
        line != element_.origin.line ? fmt::format(", on line {},", line) : "";
    throw InputError(fmt::format(
        "{}{} is not an argument of {} that Pivotry reads. {}", quote(word), place,
        grammar_.keyword,
        suggest(toUpper(word), names, "Remove it, or if it is shortened, write it in full.")));
  }

  const Statement& statement_;
  const AdamsGrammar& grammar_;
  Scanner& scanner_;
  Element& element_;
  bool isInList_ = false;
  bool hasNumbers_ = false;
};

bool beginsStatement(std::string_view line) {
  Scanner scanner(line);
  return !scanner.word().empty() && scanner.accept('/');
}

// A title or the path of a file may have a slash too.
bool isSurelyStatement(std::string_view line) {
  Scanner scanner(line);
  const std::string_view word = scanner.word();
  if (word.empty() || !scanner.accept('/')) {
    return false;
  }
  if (scanner.digits().empty()) {
    const AdamsGrammar* grammar = findAdamsGrammar(word);
    const std::string_view argument = scanner.word();
    if (grammar == nullptr || argument.empty()) {
      return grammar != nullptr;
    }
    if (scanner.accept('=') || grammar->find(argument, false) != nullptr) {
      return true;
    }
  }
  return scanner.peekPast() == ',' || scanner.peekPast() == '\0';
}

bool isKnownStatement(std::string_view line) {
  return isSurelyStatement(line) && findAdamsGrammar(Scanner(line).word()) != nullptr;
}

class TextReader {
 public:
  TextReader(std::size_t mostHeadLines, const std::string& file, Log& log)
      : mostHeadLines_(mostHeadLines), file_(file), log_(log) {}

  AdamsText read(std::string_view text) {
    for (int line = 1; !text.empty(); ++line) {
      const std::size_t end = std::min(text.find('\n'), text.size());
      readLine(trim(text.substr(0, end)), line);
      text.remove_prefix(std::min(end + 1, text.size()));
    }
    finishStatement();
    return std::move(result_);
  }

 private:
  void readLine(std::string_view whole, int line) {
    const std::string_view text = trim(whole.substr(0, whole.find('!')));
    if (text.empty() || hasWarnedOfRest_) {
      return;
    }
    if (hasEnded_) {
      log_.findings().warn(line, file_, "what follows the end, from here on, is left out.");
      hasWarnedOfRest_ = true;
    } else if (open_.text.empty() && result_.headLines.size() < mostHeadLines_ &&
               !isKnownStatement(text)) {
      result_.headLines.emplace_back(whole);
    } else {
      readStatements(text, line);
    }
  }

  // A semicolon may separate them.
  void readStatements(std::string_view text, int line) {
    std::size_t start = 0;
    for (std::size_t end = text.find(';'); end != std::string_view::npos && !hasEnded_;
         end = text.find(';', end + 1)) {
      const std::string_view next = trim(text.substr(end + 1, text.find(';', end + 1) - end - 1));
      if (isKnownStatement(next) || isEnd(next) || end + 1 == text.size()) {
        readPiece(trim(text.substr(start, end - start)), line);
        start = end + 1;
      }
    }
    readPiece(trim(text.substr(start)), line);
  }

  void readPiece(std::string_view text, int line) {
    if (text.empty() || hasEnded_) {
      return;
    }
    if (open_.text.ends_with('&') && !isKnownStatement(text) && !isEnd(text)) {
      open_.text.back() = ' ';
      open_.append(text, line);
    } else if (text.starts_with(',') && !open_.text.empty()) {
      open_.append(lineBreak + std::string(text.substr(1)), line);
    } else if (open_.text.ends_with(',') && !beginsStatement(text) && !isEnd(text)) {
      open_.append(text, line);
    } else {
      finishStatement();
      mostHeadLines_ = 0;
      hasEnded_ = isEnd(text);
      open_.append(hasEnded_ ? "" : text, line);
    }
  }

  static bool isEnd(std::string_view text) {
    const std::string word = toLower(trim(text.substr(0, text.find('/'))));
    return word == "end" || word == "stop";
  }

  void finishStatement() {
    if (!open_.text.empty()) {
      parse(open_);
    }
    open_ = {};
  }

  void parse(const Statement& statement) {
    const int line = statement.lineAt(0);
    if (result_.statements.size() >= mostStatements) {
      failAt(line, file_, fmt::format("it has more than {} statements.", mostStatements));
    }
    Scanner scanner(statement.text);
    const std::string_view word = scanner.word();
    const AdamsGrammar* grammar = word.empty() ? nullptr : findAdamsGrammar(word);
    if (!scanner.accept('/') && (grammar == nullptr || grammar->role != Role::Skipped)) {
      log_.error({.kind = "", .line = line, .file = file_},
                 fmt::format("{} is not a statement, such as PART/1. A line that continues one "
                             "begins with a comma, and a comment with !.",
                             quote(statement.text.substr(0, statement.text.find(lineBreak)))));
      return;
    }
    Element element;
    element.type = grammar != nullptr ? grammar->keyword : toUpper(word);
    const double id = parseNumber(scanner.digits()).value_or(0);
    element.origin = {element.type, static_cast<Id>(std::min(id, 1e15)), "", line, file_};
    const auto readArguments = [&] {
      if (const std::vector<std::string> meant = adamsKeywordsFrom(word);
          grammar == nullptr && meant.size() > 1) {
        throw InputError(
            fmt::format("it may stand for {}. Write more of it.", listNames(meant, "or")));
      }
      if (grammar == nullptr || grammar->role == Role::Refused) {
        refuseElement(element.type);
      }
      if (grammar->role != Role::Skipped) {
        ArgumentReader(statement, *grammar, scanner, element).readAll();
      }
      element.origin.label = element.textOr("LABEL");
      result_.statements.push_back(element);
    };
    if (grammar != nullptr && grammar->role == Role::Output) {
      log_.attemptOrSkip(element.origin, "it", readArguments);
    } else {
      log_.attempt(element.origin, readArguments);
    }
  }

  std::size_t mostHeadLines_;
  const std::string& file_;
  Log& log_;
  AdamsText result_;
  Statement open_;
  bool hasEnded_ = false;
  bool hasWarnedOfRest_ = false;
};

}  // namespace

AdamsText readAdamsText(std::string_view text, std::size_t mostHeadLines, const std::string& file,
                        Log& log) {
  return TextReader(mostHeadLines, file, log).read(text);
}

}  // namespace pivotry::deck
