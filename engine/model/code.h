#pragma once

// Program code in a model. The engine knows it only as functions that have a name in Model::code().

#include <memory>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

#include "engine/core/diagnostic.h"
#include "engine/expr/user_function.h"
#include "engine/model/model.h"

namespace pivotry {

class ResolvedRecord;

/// The user's code has failed. Unlike after a SolverError, no shorter step is tried.
class CodeError : public std::runtime_error {
 public:
  CodeError(std::string item, const std::string& message)
      : std::runtime_error(message), diagnostic_{Severity::Error, std::move(item), message} {}

  const Diagnostic& diagnostic() const { return diagnostic_; }

 private:
  Diagnostic diagnostic_;
};

/// Where a function stands in a model.
struct FunctionSite {
  const ResolvedRecord& values;
  const Parameter& parameter;
  const std::string& item;  ///< Empty for a setting.
};

class CodeFunction : public UserFunction {
 public:
  /// A function without a name cannot be saved, and `whyNameless` then tells the user why.
  explicit CodeFunction(std::string name, std::string whyNameless = {})
      : name_(std::move(name)), whyNameless_(std::move(whyNameless)) {}

  const std::string& name() const { return name_; }
  const std::string& whyNameless() const { return whyNameless_; }

  /// What the solver calls. It is asked for at each compilation, on any thread.
  virtual FunctionPointer boundTo(const FunctionSite& site) const = 0;

  virtual bool isLoaded() const { return true; }

 private:
  std::string name_;
  std::string whyNameless_;
};

/// Null unless the value is such a function.
const CodeFunction* codeIn(const Value& value);

/// A function as a file names it. Calling it throws CodeError.
FunctionPointer unloadedCode(std::string name);

/// The items and settings whose code has been read, but not loaded.
std::vector<std::string> ownersOfUnloadedCode(const Model& model);

inline bool hasUnloadedCode(const Model& model) {
  return !ownersOfUnloadedCode(model).empty();
}

/// The model less its items' code, for questions of geometry off the solver's thread.
Model withoutCode(const Model& model);

}  // namespace pivotry
