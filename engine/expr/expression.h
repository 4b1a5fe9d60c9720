#pragma once

#include <functional>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "engine/expr/tape.h"
#include "engine/expr/units.h"

namespace pivotry {

/// A value in SI. A bare number has no known dimension, and fits anywhere.
struct Quantity {
  double value = 0;
  std::optional<Dimension> dimension;
};

using Constants = std::map<std::string, Quantity, std::less<>>;

/// A compiled formula (docs/expressions.md). It is immutable, so any thread may evaluate it.
class Expression {
 public:
  /// Throws InputError with the cause and the column.
  static Expression parse(std::string_view text, const Constants& constants = {},
                          const std::vector<std::string>& variables = {});

  /// `variables` are in the order in which they were named.
  double evaluate(std::span<const double> variables = {}) const {
    return tape_.evaluate(variables);
  }

  Expression derivative(int variable) const { return {differentiate(tape_, variable), {}}; }

  const Tape& tape() const { return tape_; }
  bool isConstant() const { return tape_.isConstant(tape_.last()); }
  const std::optional<Dimension>& dimension() const { return dimension_; }

 private:
  Expression(Tape tape, std::optional<Dimension> dimension)
      : tape_(std::move(tape)), dimension_(dimension) {}

  Tape tape_;
  std::optional<Dimension> dimension_;
};

/// The names that `text` reads as values: neither units nor functions.
std::vector<std::string> namesUsedIn(std::string_view text);

/// Whether a parameter may have this name: an identifier that the language does not reserve.
bool isFreeName(std::string_view name);

}  // namespace pivotry
