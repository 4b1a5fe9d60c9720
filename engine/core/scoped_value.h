#pragma once

#include <utility>

namespace pivotry {

/// Gives a variable another value until the end of the scope.
template <class Type>
class ScopedValue {
 public:
  ScopedValue(Type& variable, Type value)
      : variable_(variable), earlier_(std::exchange(variable, value)) {}
  ~ScopedValue() { variable_ = earlier_; }

  ScopedValue(const ScopedValue&) = delete;
  ScopedValue& operator=(const ScopedValue&) = delete;

 private:
  Type& variable_;
  Type earlier_;
};

}  // namespace pivotry
