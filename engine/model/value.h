#pragma once

#include <cstdint>
#include <initializer_list>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <variant>
#include <vector>

namespace pivotry {

class UserFunction;

/// Names an item for as long as it lives. An id is never used twice, so a stale one finds nothing.
struct ItemId {
  std::uint32_t index = 0;  ///< 0 is no item.

  explicit operator bool() const { return index != 0; }
  bool operator==(const ItemId&) const = default;
};

using ItemIds = std::vector<ItemId>;

/// A number as the user gave it: plain, or an expression that is kept as text.
class Scalar {
 public:
  Scalar(double number = 0) : number_(number) {}
  Scalar(int number) : number_(number) {}
  Scalar(const char* text) : Scalar(std::string_view(text)) {}
  Scalar(const std::string& text) : Scalar(std::string_view(text)) {}
  Scalar(std::string_view text);

  bool isExpression() const { return expression_ != nullptr; }
  double number() const { return number_; }

  /// The expression, or the number as text.
  std::string text() const;

  bool operator==(const Scalar& other) const {
    return expression_ && other.expression_
               ? *expression_ == *other.expression_
               : expression_ == other.expression_ && number_ == other.number_;
  }

 private:
  double number_ = 0;
  std::shared_ptr<const std::string> expression_;  // Apart, since most are plain numbers.
};

using Scalars = std::vector<Scalar>;
using FunctionPointer = std::shared_ptr<const UserFunction>;

/// Numbers that are never changed, so that all copies can share them, and an edit copies no mesh.
class SharedScalars {
 public:
  SharedScalars() = default;
  explicit SharedScalars(Scalars numbers);

  const Scalars& get() const { return numbers_ ? *numbers_ : none; }

  bool operator==(const SharedScalars& other) const {
    return numbers_ == other.numbers_ || get() == other.get();
  }

 private:
  static constinit const Scalars none;

  std::shared_ptr<const Scalars> numbers_;
};

/// The value of one parameter of an item, or of one setting.
class Value {
 public:
  Value() : data_(SharedScalars()) {}
  Value(bool flag) : data_(flag) {}
  Value(int number) : Value(Scalars{Scalar(number)}) {}
  Value(double number) : Value(Scalars{Scalar(number)}) {}
  Value(std::initializer_list<Scalar> numbers) : Value(Scalars(numbers)) {}
  Value(Scalars numbers) : data_(SharedScalars(std::move(numbers))) {}
  Value(const char* text) : data_(std::string(text)) {}
  Value(std::string text) : data_(std::move(text)) {}
  Value(ItemId reference) : data_(reference) {}
  Value(ItemIds references) : data_(std::move(references)) {}
  Value(FunctionPointer function) : data_(std::move(function)) {}

  /// From a fixed-size Eigen vector.
  template <class Vector, int = Vector::SizeAtCompileTime>
  Value(const Vector& vector) : Value(Scalars(vector.begin(), vector.end())) {}

  template <class Type>
  bool is() const {
    if constexpr (std::is_same_v<Type, Scalars>) {
      return std::holds_alternative<SharedScalars>(data_);
    } else {
      return std::holds_alternative<Type>(data_);
    }
  }

  template <class Type>
  const Type& as() const {
    if constexpr (std::is_same_v<Type, Scalars>) {
      return std::get<SharedScalars>(data_).get();
    } else {
      return std::get<Type>(data_);
    }
  }

  /// The items that it names, if it is a reference or a list of them.
  std::span<const ItemId> references() const;

  bool operator==(const Value&) const = default;

 private:
  std::variant<bool, SharedScalars, std::string, ItemId, ItemIds, FunctionPointer> data_;
};

/// Parameters by name.
using Assignments = std::vector<std::pair<std::string, Value>>;

}  // namespace pivotry
