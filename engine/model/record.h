#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "engine/model/parameter.h"

namespace pivotry {

/// One value for each row of a parameter table. The table must outlive it.
class Record {
 public:
  /// Every value starts at its default.
  explicit Record(const ParameterTable& table);

  const ParameterTable& table() const { return *table_; }
  std::size_t size() const { return values_.size(); }

  std::optional<std::size_t> find(std::string_view name) const;

  /// Throws InputError, which suggests the nearest name, if there is no such row.
  std::size_t rowOf(std::string_view name) const;

  std::vector<std::string> names() const;

  const Value& operator[](std::size_t row) const { return values_[row]; }
  const Value& at(std::string_view name) const { return values_[rowOf(name)]; }
  bool isDefault(std::size_t row) const { return values_[row] == table()[row].defaultValue; }

  /// False if the row has no effect, given the other values.
  bool applies(std::size_t row) const;

  /// The row's unit, given the other values.
  std::string unitOf(std::size_t row) const;

  /// Throws InputError if the value is of the wrong kind or size.
  void set(std::size_t row, const Value& value);
  void clear(std::size_t row) { values_[row] = table()[row].defaultValue; }

  bool operator==(const Record&) const = default;

 private:
  const ParameterTable* table_;
  std::vector<Value> values_;
};

}  // namespace pivotry
