#pragma once

#include <array>
#include <cstddef>

#include "engine/model/settings.h"

namespace pivotry {

/// The coefficients of an explicit Runge-Kutta method. Its last stage is the result, whose
/// accelerations are also the first stage of the next step.
struct Tableau {
  static constexpr std::size_t mostStages = 7;
  using Weights = std::array<double, mostStages>;

  std::size_t stageCount = 0;
  Weights times{};
  std::array<Weights, mostStages> weights{};

  /// Those of the result, less those of a method of a neighbouring order.
  Weights errorWeights{};
};

/// That of Dormand and Prince, for a method that is not explicit itself.
const Tableau& tableauOf(Method method);

}  // namespace pivotry
