#pragma once

#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "engine/expr/curve.h"
#include "engine/expr/measure.h"
#include "engine/expr/tape.h"
#include "engine/expr/units.h"

namespace pivotry {

/// A value in SI. A bare number has no known dimension, and fits anywhere.
struct Quantity {
  double value = 0;
  std::optional<Dimension> dimension;
  bool isInHertz = false;  ///< Its dimension is that of rad/s, but it counts whole cycles.
};

using Constants = std::map<std::string, Quantity, std::less<>>;

/// What a function may read of its model, beside the constants.
struct Surroundings {
  /// Null if only the form of the text matters. Every spline then gives NaN.
  std::shared_ptr<const Splines> splines;
  Sight sight = Sight::Nothing;
};

/// A compiled formula (docs/expressions.md). It is immutable, so any thread may evaluate it.
class Expression {
 public:
  /// Throws InputError with the cause and the column.
  static Expression parse(std::string_view text, const Constants& constants = {},
                          const std::vector<std::string>& variables = {},
                          const Surroundings& surroundings = {});

  /// `variables` are in the order in which they were named, and then come the measures().
  double evaluate(std::span<const double> variables = {}) const {
    return tape_.evaluate(variables);
  }

  Expression derivative(int variable) const {
    return {differentiate(tape_, variable), {}, measures_};
  }

  const std::vector<Measure>& measures() const { return measures_; }
  const Tape& tape() const { return tape_; }
  bool isConstant() const { return tape_.isConstant(tape_.last()); }
  const std::optional<Dimension>& dimension() const { return dimension_; }

 private:
  Expression(Tape tape, std::optional<Dimension> dimension, std::vector<Measure> measures)
      : tape_(std::move(tape)), dimension_(dimension), measures_(std::move(measures)) {}

  Tape tape_;
  std::optional<Dimension> dimension_;
  std::vector<Measure> measures_;
};

/// The names that `text` reads as values: neither units nor functions.
std::vector<std::string> namesUsedIn(std::string_view text);

/// Whether `text` is plainly a frequency in Hz: a sum or a fraction of such, with no factor that
/// might be 2π.
bool isInHertz(std::string_view text, const Constants& constants);

/// Whether a parameter may have this name: an identifier that the language does not reserve.
bool isFreeName(std::string_view name);

}  // namespace pivotry
