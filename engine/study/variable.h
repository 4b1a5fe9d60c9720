#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "engine/core/diagnostic.h"
#include "engine/expr/expression.h"
#include "engine/model/model_edit.h"

namespace pivotry {

/// A unit as somebody has written it, such as "rpm".
struct WrittenUnit {
  std::string name;
  double inSi = 1;
};

/// That of a text which is one number and its unit.
std::optional<WrittenUnit> unitWrittenIn(std::string_view text);

/// What a study varies: a named parameter, or a number among the solver's settings.
class Variable {
 public:
  /// Throws InputError if the model has neither of that name.
  Variable(const Model& model, std::string name);

  static bool exists(const Model& model, std::string_view name);

  const std::string& name() const { return name_; }
  bool isSetting() const { return isSetting_; }

  /// The SI unit of its values. Empty if they have none, or none that is known.
  const std::string& unit() const { return unit_; }

  /// The first that a value was given in, or else that one. Messages and plots use it.
  WrittenUnit shownUnit() const { return writtenUnit_.value_or(WrittenUnit{unit_}); }

  /// "120 rpm".
  std::string describe(double value) const;

  /// A number or an expression, in SI. Names in it stand for the model's own values. A variable
  /// that has had no unit takes that of the text. Throws InputError.
  double read(std::string_view text);

  void assign(ModelEdit& edit, double value) const;

 private:
  /// "120 rpm", unless that would differ from the value by a bit.
  std::optional<std::string> spelledAsWritten(double value) const;

  std::string name_;
  bool isSetting_ = false;
  std::string unit_;
  std::optional<Dimension> dimension_;
  std::optional<WrittenUnit> writtenUnit_;
  Constants constants_;
};

/// 0.3 for 0.30000000000000004: a short decimal, if one is within the round-off of `scale`.
double withoutRoundOff(double value, double scale);

}  // namespace pivotry
