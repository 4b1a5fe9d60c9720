#include "engine/expr/expression.h"

#include <cmath>
#include <numbers>

#include "engine/expr/breaks.h"
#include "support/checks.h"

namespace pivotry::test {
namespace {

using std::numbers::pi;

const Constants constants = {{"crank", {0.1, Dimension{1, 0, 0}}}, {"m", {3}}, {"g", {9.81}}};

double valueOf(std::string_view text) {
  return Expression::parse(text, constants).evaluate();
}

void expectValues(const std::vector<std::pair<std::string, double>>& cases) {
  for (const auto& [text, expected] : cases) {
    EXPECT_NEAR(valueOf(text), expected, 1e-14 * std::abs(expected)) << text;
  }
}

TEST(Expression, FollowsTheUsualPrecedence) {
  expectValues({{"1 + 2*3", 7},
                {"(1 + 2)*3", 9},
                {"8/4/2", 1},
                {"7 - 2 - 1", 4},
                {"-2^2", -4},
                {"2^3^2", 512},
                {"2**-1", 0.5},
                {"2^-1*4", 2},
                {"2*-3", -6},
                {".5e1 + +1.", 6},
                {"1 + 1 == 2", 1},
                {"3 != 3", 0},
                {"2 >= 2 and 1 > 2", 0},
                {"1 or 0 and 0", 1},
                {"not 1 < 0", 1},
                {"2 <= 2", 1}});
}

TEST(Expression, HasTheUsualFunctions) {
  expectValues({{"sin(pi/6)", 0.5},
                {"atan2(1, -1)", 0.75 * pi},
                {"log(exp(2))", 2},
                {"log10(1000)", 3},
                {"min(3, 1, 2)", 1},
                {"max(3, 1, 5)", 5},
                {"mod(-1, 3)", 2},
                {"if(0, 1/0, 4)", 4},
                {"sign(-3)*abs(-2)", -2},
                {"pow(2, 10)", 1024},
                {"floor(1.5) + ceil(1.5) + round(1.6)", 5},
                {"step(-1, 0, 2, 4, 6)", 2},
                {"step(1, 0, 2, 4, 6)", 2.625},
                {"step(9, 0, 2, 4, 6)", 6}});
}

TEST(Expression, ReadsAUnitOnlyDirectlyAfterANumber) {
  expectValues({{"2*crank + 5 mm", 0.205},
                {"30 deg", pi / 6},
                {"30°", pi / 6},
                {"120rpm", 4 * pi},
                {"7.8 g/cm^3", 7800},
                {"2 N/mm", 2000},
                {"3 kg*mm**2", 3e-6},
                {"36 km/h", 10},
                {"2 m", 2},
                {"2*m", 6},
                {"2 kg * g", 19.62},
                {"100 N/m", 100},
                {"1 m/crank", 10},
                {"2 s*min(1, 3)", 2},
                {"2 min", 120},
                {"1 in", 0.0254},
                {"5 s^-1", 5}});
}

TEST(Expression, ExplainsWhatIsWrong) {
  const std::vector<std::pair<std::string, std::vector<std::string>>> cases = {
      {"2*crnk", {"'crnk' is not defined", "column 3", "Did you mean 'crank'?"}},
      {"sine(1)", {"no function 'sine'", "'sin'"}},
      {"1 mm + 2 kg", {"a length", "a mass"}},
      {"crank < 1 s", {"a length", "a time"}},
      {"1/4 in", {"1/4 in", "decimal"}},
      {"5 kg*g", {"both a unit and a parameter"}},
      {"(1 + 2", {"still open"}},
      {"1 +", {"a value is missing"}},
      {"", {"a value is missing"}},
      {"1,5", {"point"}},
      {"2 pi", {"write *"}},
      {"crank*mm", {"directly after a number"}},
      {"sin(t)", {"time"}},
      {"atan2(1)", {"2 arguments"}},
      {"1 < 2 < 3", {"chained"}},
      {"1 $ 2", {"'$'"}},
      {"1e999", {"out of range"}},
      {std::string(5000, '(').append("1"), {"nested"}},
      {std::string(20000, '1'), {"longer"}}};
  for (const auto& each : cases) {
    EXPECT_TRUE(refuses([&] { valueOf(each.first); }, each.second));
  }
}

TEST(Expression, DifferentiatesItself) {
  for (const char* text :
       {"x^3 - y*x", "(x - 1)^2", "y^x", "sin(x)/cos(2*x) + tan(x)", "asin(x)*acos(x)*atan(x)",
        "atan2(x, x*x + y)", "sinh(x)*cosh(x) - tanh(-x)", "exp(x)*log(x)*sqrt(x)", "abs(x - 1)",
        "min(x, y) + max(x*x, -y)", "if(x < y, x*x, x)", "step(x, 0, 1, 1, 5)", "mod(7*x, 1)"}) {
    const Expression f = Expression::parse(text, {}, {"x", "y"});
    const auto at = [](const Expression& e, double x) { return e.evaluate(std::array{x, 1.7}); };
    constexpr double h = 1e-6;
    for (const Expression& each : {f, f.derivative(0)}) {
      const double difference = (at(each, 0.3 + h) - at(each, 0.3 - h)) / (2 * h);
      EXPECT_NEAR(at(each.derivative(0), 0.3), difference, 1e-7) << text;
    }
  }
}

TEST(Expression, KnowsWhereItMayBreak) {
  const auto mayBreak = [](const char* text, double from, double to) {
    return mayBreakBetween(Expression::parse(text, {}, {"t"}).tape(), from, to);
  };
  // Each breaks within [0.9, 1.1], though most have the same value at both ends.
  for (const char* text :
       {"abs(t - 1)", "(t - 1)^2 < 1e-9", "cos(t - 1) > 0.9999", "cosh(t - 1) < 1.0001",
        "t > 0.99 and t < 1.01", "floor(t)", "step(t, 1, 0, 2, 1)", "atan2(t - 1, -1)",
        "1/(t - 1) > 1e6", "tan(pi*t/2) > 1e6", "if(t - 1, 2, 3)"}) {
    EXPECT_TRUE(mayBreak(text, 0.9, 1.1)) << text;
    EXPECT_FALSE(mayBreak(text, 0.5, 0.8)) << text;
  }
  EXPECT_FALSE(mayBreak("sin(50*t)*exp(-t) + t^2", 0, 100));
}

}  // namespace
}  // namespace pivotry::test
