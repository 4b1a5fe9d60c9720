#pragma once

#include <functional>
#include <stdexcept>
#include <string>
#include <vector>

namespace pivotry {

enum class Severity { Note, Warning, Error };

/// A message for the user. It gives the value, the rule and a remedy.
struct Diagnostic {
  Severity severity = Severity::Error;
  std::string item;  ///< The name of the item concerned; empty if there is none.
  std::string message;

  bool operator==(const Diagnostic&) const = default;
};

/// The item and the message on one line.
std::string describe(const Diagnostic& diagnostic);

const char* nameOf(Severity severity);

/// Bad input. Whatever threw it has changed nothing.
class InputError : public std::runtime_error {
 public:
  explicit InputError(std::vector<Diagnostic> diagnostics);
  explicit InputError(std::string message);
  InputError(std::string item, std::string message);

  const std::vector<Diagnostic>& diagnostics() const { return diagnostics_; }

 private:
  std::vector<Diagnostic> diagnostics_;
};

/// The solver cannot go on from the present state.
class SolverError : public std::runtime_error {
 public:
  SolverError(std::string item, std::string message);

  const Diagnostic& diagnostic() const { return diagnostic_; }

 private:
  Diagnostic diagnostic_;
};

/// Long work was asked to stop. Whatever threw it has changed nothing.
class Interrupted : public std::exception {};

/// Long work calls this often. It may throw Interrupted.
using Checkpoint = std::function<void()>;

/// Gathers the errors of independent tasks, so that the user hears of all of them at once.
class ErrorCollector {
 public:
  /// Runs `task`, and returns false if it threw an InputError.
  template <class Task>
  bool attempt(const Task& task) {
    try {
      task();
      return true;
    } catch (const InputError& error) {
      errors_.insert(errors_.end(), error.diagnostics().begin(), error.diagnostics().end());
      return false;
    }
  }

  bool isEmpty() const { return errors_.empty(); }
  void throwIfAny() const;

 private:
  std::vector<Diagnostic> errors_;
};

}  // namespace pivotry
