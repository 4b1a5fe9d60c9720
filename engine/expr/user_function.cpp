#include "engine/expr/user_function.h"

#include <algorithm>
#include <array>
#include <cassert>

#include "engine/expr/breaks.h"

namespace pivotry {
namespace {

class CentralDifference final : public UserFunction {
 public:
  CentralDifference(std::shared_ptr<const UserFunction> function, int argument)
      : function_(std::move(function)), argument_(argument) {}

  void evaluate(std::span<const double> arguments, std::span<double> results) const override {
    constexpr double step = 1e-5;  // Wide enough that a second difference keeps five digits.
    std::array<double, 16> shifted{};
    std::array<double, 16> below{};
    assert(arguments.size() <= shifted.size() && results.size() <= below.size());
    std::copy(arguments.begin(), arguments.end(), shifted.begin());
    const double low = arguments[argument_] - step;
    const double high = arguments[argument_] + step;

    shifted.at(argument_) = low;
    function_->evaluate({shifted.data(), arguments.size()}, {below.data(), results.size()});
    shifted.at(argument_) = high;
    function_->evaluate({shifted.data(), arguments.size()}, results);
    for (std::size_t i = 0; i < results.size(); ++i) {
      results[i] = (results[i] - below.at(i)) / (high - low);
    }
  }

 private:
  std::shared_ptr<const UserFunction> function_;
  int argument_;
};

}  // namespace

std::shared_ptr<const UserFunction> derivativeOf(std::shared_ptr<const UserFunction> function,
                                                 int argument) {
  if (auto exact = function->exactDerivative(argument)) {
    return exact;
  }
  return std::make_shared<CentralDifference>(std::move(function), argument);
}

bool ExpressionFunction::mayBreakBetween(double from, double to) const {
  return std::ranges::any_of(expressions_, [&](const Expression& expression) {
    return pivotry::mayBreakBetween(expression.tape(), from, to);
  });
}

bool ExpressionFunction::isConstant() const {
  return std::ranges::all_of(expressions_, &Expression::isConstant);
}

std::shared_ptr<const UserFunction> ExpressionFunction::exactDerivative(int argument) const {
  std::vector<Expression> derivatives;
  derivatives.reserve(expressions_.size());
  for (const Expression& expression : expressions_) {
    derivatives.push_back(expression.derivative(argument));
  }
  return std::make_shared<ExpressionFunction>(std::move(derivatives));
}

}  // namespace pivotry
