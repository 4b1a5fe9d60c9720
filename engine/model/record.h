#pragma once

#include <array>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "engine/model/parameter.h"

namespace pivotry {

/// One value for each row of a parameter table. The table must outlive it. Only what differs from
/// the defaults is stored, so that a large model is small, and quick to compile.
class Record {
 public:
  using Numbers = std::array<double, 6>;

  struct Entry {
    std::size_t row = 0;
    Value value;

    /// A copy of the value, if it is plain numbers that the row allows. These need no more checks.
    std::optional<Numbers> checked;

    bool operator==(const Entry&) const = default;
  };

  /// Every value starts at its default.
  explicit Record(const ParameterTable& table) : table_(&table) {}

  const ParameterTable& table() const { return *table_; }
  std::size_t size() const { return table_->size(); }

  std::optional<std::size_t> find(std::string_view name) const {
    for (std::size_t row = 0; row < size(); ++row) {
      const std::string& known = table()[row].name;
      if (known.size() == name.size() && known.back() == name.back() && known == name) {
        return row;
      }
    }
    return std::nullopt;
  }

  /// Throws InputError, which suggests the nearest name, if there is no such row.
  std::size_t rowOf(std::string_view name) const;

  std::vector<std::string> names() const;

  /// The reference lasts until any value is set or cleared.
  const Value& operator[](std::size_t row) const {
    const Entry* entry = findEntry(row);
    return entry != nullptr ? entry->value : table()[row].defaultValue;
  }
  const Value& at(std::string_view name) const { return (*this)[rowOf(name)]; }
  bool isDefault(std::size_t row) const { return findEntry(row) == nullptr; }

  /// The values that are not their defaults, in the order of the rows.
  std::span<const Entry> given() const { return given_; }

  /// Null if the row has its default.
  const Entry* findEntry(std::size_t row) const {
    for (const Entry& entry : given_) {
      if (entry.row == row) {
        return &entry;
      }
    }
    return nullptr;
  }

  /// False if the row has no effect, given the other values.
  bool applies(std::size_t row) const;

  /// The row's unit, given the other values.
  std::string unitOf(std::size_t row) const;

  /// Throws InputError if the value is of the wrong kind or size.
  void set(std::size_t row, const Value& value);
  void clear(std::size_t row);

  bool operator==(const Record&) const = default;

 private:
  const ParameterTable* table_;
  std::vector<Entry> given_;
};

}  // namespace pivotry
