#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "engine/core/diagnostic.h"

namespace pivotry {

/// "line 12: " before the message. Line 0 is the file as a whole, and adds nothing.
std::string atLine(int line, std::string_view message);

/// Throws InputError. `item` may be empty.
[[noreturn]] void failAt(int line, std::string item, std::string_view message);

/// What a reader has to say about a file: its report, and its errors, so that the user hears of
/// several at once.
class Findings {
 public:
  void note(int line, std::string item, std::string_view message);

  /// Beyond some hundreds, warnings are only counted.
  void warn(int line, std::string item, std::string_view message);

  /// Reading goes on, until there are so many that this throws them all as an InputError.
  void error(int line, std::string item, std::string_view message);

  /// Runs `task`, and returns false if it threw an InputError. Those errors are kept, and get
  /// `line` unless they name one. Once there are too many, it throws as error() does.
  template <class Task>
  bool attempt(int line, const Task& task) {
    try {
      task();
      return true;
    } catch (const InputError& failure) {
      keep(line, failure);
      return false;
    }
  }

  void throwIfErrors() const;

  /// The notes and warnings, in their order.
  std::vector<Diagnostic> report() const;

 private:
  void keep(int line, const InputError& failure);
  bool isFull() const;

  std::vector<Diagnostic> report_;
  std::vector<Diagnostic> errors_;
  long long warningCount_ = 0;
};

}  // namespace pivotry
