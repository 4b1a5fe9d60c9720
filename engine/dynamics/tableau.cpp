#include "engine/dynamics/tableau.h"

namespace pivotry {
namespace {

// Its error is against the trapezoidal rule.
constexpr Tableau euler = {
    .stageCount = 2, .times = {0, 1}, .weights = {{{}, {1}}}, .errorWeights = {1.0 / 2, -1.0 / 2}};

// Its error is against Simpson's weights.
constexpr Tableau midpoint = {.stageCount = 3,
                              .times = {0, 1.0 / 2, 1},
                              .weights = {{{}, {1.0 / 2}, {0, 1}}},
                              .errorWeights = {-1.0 / 6, 1.0 / 3, -1.0 / 6}};

// Heun's method of order 3. Its error is against the three-eighths rule.
constexpr Tableau heun = {.stageCount = 4,
                          .times = {0, 1.0 / 3, 2.0 / 3, 1},
                          .weights = {{{}, {1.0 / 3}, {0, 2.0 / 3}, {1.0 / 4, 0, 3.0 / 4}}},
                          .errorWeights = {1.0 / 8, -3.0 / 8, 3.0 / 8, -1.0 / 8}};

// Its error is against the method of order 3 that has the result in place of the fourth stage.
constexpr Tableau classical = {
    .stageCount = 5,
    .times = {0, 1.0 / 2, 1.0 / 2, 1, 1},
    .weights = {{{}, {1.0 / 2}, {0, 1.0 / 2}, {0, 0, 1}, {1.0 / 6, 1.0 / 3, 1.0 / 3, 1.0 / 6}}},
    .errorWeights = {0, 0, 0, 1.0 / 6, -1.0 / 6}};

// The pair of orders 5 and 4 by Dormand and Prince (1980).
constexpr Tableau dormandPrince = {
    .stageCount = 7,
    .times = {0.0, 1.0 / 5, 3.0 / 10, 4.0 / 5, 8.0 / 9, 1.0, 1.0},
    .weights = {{
        {},
        {1.0 / 5},
        {3.0 / 40, 9.0 / 40},
        {44.0 / 45, -56.0 / 15, 32.0 / 9},
        {19372.0 / 6561, -25360.0 / 2187, 64448.0 / 6561, -212.0 / 729},
        {9017.0 / 3168, -355.0 / 33, 46732.0 / 5247, 49.0 / 176, -5103.0 / 18656},
        {35.0 / 384, 0, 500.0 / 1113, 125.0 / 192, -2187.0 / 6784, 11.0 / 84},
    }},
    .errorWeights = {71.0 / 57600, 0.0, -71.0 / 16695, 71.0 / 1920, -17253.0 / 339200, 22.0 / 525,
                     -1.0 / 40}};

}  // namespace

const Tableau& tableauOf(Method method) {
  switch (method) {
    case Method::ExplicitEuler: return euler;
    case Method::ExplicitMidpoint: return midpoint;
    case Method::RungeKutta3: return heun;
    case Method::RungeKutta4: return classical;
    default: return dormandPrince;
  }
}

}  // namespace pivotry
