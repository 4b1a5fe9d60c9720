#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "engine/study/variable.h"

// The cases of a study, and the ways to state them. Everything here throws InputError.

namespace pivotry {

constexpr std::size_t mostCases = 1'000'000;

/// A table with a row for each case, and a column for each variable.
struct Cases {
  std::vector<Variable> variables;
  std::vector<double> values;       ///< In SI, row by row.
  std::vector<std::string> labels;  ///< One for each case, or none.

  std::size_t size() const { return variables.empty() ? 0 : values.size() / variables.size(); }

  std::span<const double> operator[](std::size_t index) const {
    return std::span(values).subspan(index * variables.size(), variables.size());
  }

  /// Gives a model the values of one case.
  void assign(ModelEdit& edit, std::size_t index) const;

  /// Its label, or else its number, counted from 1.
  std::string nameOf(std::size_t index) const;

  /// "case 3 (length = 0.5 m, ratio = 2)".
  std::string describe(std::size_t index) const;
};

/// `values` is "FROM:TO:COUNT", "FROM:TO:COUNT:log", or a list with commas.
Cases vary(const Model& model, const std::string& name, std::string_view values);

/// The same for "NAME=VALUES".
Cases vary(const Model& model, std::string_view variation);

/// Each row has a number or an expression for each name.
Cases tabulate(const Model& model, const std::vector<std::string>& names,
               const std::vector<std::vector<std::string>>& rows);

/// Every combination of one case from each. The last changes fastest, and the first gives the
/// labels.
Cases combine(const std::vector<Cases>& parts);

/// The values of "1, max(2, 3), 4".
std::vector<std::string> splitList(std::string_view text);

}  // namespace pivotry
