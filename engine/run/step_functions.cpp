#include "engine/run/step_functions.h"

#include <array>
#include <utility>

#include "engine/expr/user_function.h"

namespace pivotry {
namespace {

bool asksToGoOn(const SystemPointer& system, const FunctionPointer& function, double time) {
  if (!function) {
    return true;
  }
  const std::shared_ptr<const UserFunction> keptAlive(system, function.get());
  double answer = 0;
  keptAlive->evaluate(std::array{time}, {&answer, 1});
  return answer != 0;
}

}  // namespace

void StepFunctions::callBefore(const SystemPointer& system, double end) {
  if (!std::exchange(hasCalledBefore_, true)) {
    isLastStep_ = !asksToGoOn(system, system->settings.solver.preStep, end);
  }
}

void StepFunctions::callAfter(const SystemPointer& system, double time) {
  haveStopped_ = !asksToGoOn(system, system->settings.solver.postStep, time) || isLastStep_;
}

}  // namespace pivotry
