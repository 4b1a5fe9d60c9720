#include "engine/items/joints/timed_offset.h"

#include <fmt/core.h>

#include "engine/expr/user_function.h"

namespace pivotry::items {

TimedOffset::TimedOffset(const ResolvedItem& item)
    : stored_(item.numbers("offset").data()),
      size_(item.parameter("offset").components.size()),
      item_(item.name()) {
  if (const FunctionPointer function = item.function("offsetUserFunction")) {
    const FunctionPointer rate = derivativeOf(function, 0);
    derivatives_ = {function, rate, derivativeOf(rate, 0)};
  }
}

Vec6 TimedOffset::call(int order, double time) const {
  Eigen::Matrix<double, 7, 1> arguments;
  arguments << time, stored_;
  Vec6 result = Vec6::Zero();
  derivatives_[order]->evaluate({arguments.data(), 1 + size_}, {result.data(), size_});
  if (!result.allFinite()) {
    throw SolverError(item_,
                      fmt::format("its offset function has no finite {} at t = {:g} s. Look for a "
                                  "division by zero, or a root of zero or less.",
                                  order == 0 ? "value" : "derivative", time));
  }
  return result;
}

}  // namespace pivotry::items
