#pragma once

#include <string>
#include <vector>

#include "engine/model/resolved_item.h"

namespace pivotry::items {

/// An item's `offset` of up to six numbers, which its `offsetUserFunction` may replace.
class TimedOffset {
 public:
  explicit TimedOffset(const ResolvedItem& item);

  bool isFunction() const { return !derivatives_.empty(); }

  /// In time, of the order 0, 1 or 2. Throws SolverError if it is not finite.
  Vec6 derivative(int order, double time) const {
    if (isFunction()) {
      return call(order, time);
    }
    return order == 0 ? stored_ : Vec6::Zero();
  }

 private:
  Vec6 call(int order, double time) const;

  Vec6 stored_;
  std::size_t size_;
  std::string item_;
  std::vector<FunctionPointer> derivatives_;
};

}  // namespace pivotry::items
