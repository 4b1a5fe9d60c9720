#include "engine/study/cases.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include <fmt/core.h>

#include "engine/core/text.h"

namespace pivotry {
namespace {

std::vector<std::string> splitOutsideBrackets(std::string_view text, char separator) {
  std::vector<std::string> parts(1);
  int depth = 0;
  for (const char letter : text) {
    depth += static_cast<int>(letter == '(') - static_cast<int>(letter == ')');
    if (letter == separator && depth == 0) {
      parts.emplace_back();
    } else {
      parts.back() += letter;
    }
  }
  return parts;
}

std::size_t readCount(const std::string& name, std::string_view text) {
  const double count = parseNumber(trim(text)).value_or(0);
  if (count < 1 || count > mostCases || count != std::floor(count)) {
    throw InputError(name, fmt::format("the count of values is {}, but it must be a whole number "
                                       "from 1 to {}. It is not the step between them.",
                                       quote(trim(text)), mostCases));
  }
  return static_cast<std::size_t>(count);
}

std::vector<double> readRange(Variable& variable, const std::vector<std::string>& parts) {
  const bool isLogarithmic = parts.size() == 4 && trim(parts[3]) == "log";
  if (parts.size() != 3 && !isLogarithmic) {
    throw InputError(variable.name(),
                     fmt::format("{} must be FROM:TO:COUNT, as in 1:2:5, or FROM:TO:COUNT:log, or "
                                 "a list such as 1,2,5.",
                                 quote(join(parts, ":"))));
  }
  const double from = variable.read(parts[0]);
  const double to = variable.read(parts[1]);
  std::vector<double> values(readCount(variable.name(), parts[2]));
  if (isLogarithmic && (from == 0 || !(to / from > 0))) {
    throw InputError(variable.name(),
                     "a logarithmic range cannot reach or cross 0. Give its ends the same sign.");
  }
  for (std::size_t index = 1; index + 1 < values.size(); ++index) {
    const double share = static_cast<double>(index) / static_cast<double>(values.size() - 1);
    if (isLogarithmic) {
      const double value = from * std::pow(to / from, share);
      const double magnification = 1 + std::abs(std::log(to / from));
      values[index] = withoutRoundOff(value, magnification * std::abs(value));
    } else {
      values[index] =
          withoutRoundOff(std::lerp(from, to, share), std::max(std::abs(from), std::abs(to)));
    }
  }
  values.back() = to;
  values.front() = from;
  return values;
}

void checkCombination(const std::vector<Cases>& parts) {
  std::vector<std::string> names;
  std::vector<std::string> sizes;
  double count = 1;
  for (const Cases& part : parts) {
    for (const Variable& variable : part.variables) {
      if (std::ranges::count(names, variable.name()) > 0) {
        throw InputError(variable.name(), "it is varied twice. Give all its values in one place.");
      }
      names.push_back(variable.name());
    }
    sizes.push_back(std::to_string(part.size()));
    count *= static_cast<double>(part.size());
  }
  if (count > mostCases) {
    throw InputError(fmt::format("{} cases are more than the limit of {}. Take fewer values.",
                                 join(sizes, " × "), mostCases));
  }
}

Cases productOf(const Cases& outer, const Cases& inner) {
  Cases all{.variables = outer.variables};
  all.variables.insert(all.variables.end(), inner.variables.begin(), inner.variables.end());
  for (std::size_t slow = 0; slow < outer.size(); ++slow) {
    for (std::size_t fast = 0; fast < inner.size(); ++fast) {
      std::ranges::copy(outer[slow], std::back_inserter(all.values));
      std::ranges::copy(inner[fast], std::back_inserter(all.values));
      if (!outer.labels.empty()) {
        all.labels.push_back(outer.labels[slow]);
      }
    }
  }
  return all;
}

}  // namespace

void Cases::assign(ModelEdit& edit, std::size_t index) const {
  for (std::size_t column = 0; column < variables.size(); ++column) {
    variables[column].assign(edit, (*this)[index][column]);
  }
}

std::string Cases::nameOf(std::size_t index) const {
  return labels.empty() || labels[index].empty() ? std::to_string(index + 1) : labels[index];
}

std::string Cases::describe(std::size_t index) const {
  std::vector<std::string> parts;
  for (std::size_t column = 0; column < variables.size(); ++column) {
    const Variable& variable = variables[column];
    parts.push_back(variable.name() + " = " + variable.describe((*this)[index][column]));
  }
  return fmt::format("case {} ({})", nameOf(index), join(parts, ", "));
}

Cases vary(const Model& model, const std::string& name, std::string_view values) {
  Cases cases{.variables = {Variable(model, name)}};
  Variable& variable = cases.variables.front();
  if (const std::vector<std::string> parts = splitOutsideBrackets(values, ':'); parts.size() > 1) {
    cases.values = readRange(variable, parts);
    return cases;
  }
  for (const std::string& text : splitList(values)) {
    cases.values.push_back(variable.read(text));
  }
  return cases;
}

Cases vary(const Model& model, std::string_view variation) {
  const std::size_t equals = variation.find('=');
  if (equals == std::string_view::npos) {
    throw InputError(fmt::format("{} must have the form NAME=FROM:TO:COUNT, as in length=1:2:5.",
                                 quote(variation)));
  }
  return vary(model, std::string(trim(variation.substr(0, equals))), variation.substr(equals + 1));
}

Cases tabulate(const Model& model, const std::vector<std::string>& names,
               const std::vector<std::vector<std::string>>& rows) {
  Cases cases;
  for (const std::string& name : names) {
    cases.variables.emplace_back(model, name);
  }
  for (const std::vector<std::string>& row : rows) {
    for (std::size_t column = 0; column < names.size(); ++column) {
      cases.values.push_back(cases.variables[column].read(row.at(column)));
    }
  }
  return cases;
}

Cases combine(const std::vector<Cases>& parts) {
  checkCombination(parts);
  if (parts.empty()) {
    return {};
  }
  return std::accumulate(parts.begin() + 1, parts.end(), parts.front(), productOf);
}

std::vector<std::string> splitList(std::string_view text) {
  return splitOutsideBrackets(text, ',');
}

}  // namespace pivotry
