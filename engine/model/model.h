#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "engine/model/item_type.h"
#include "engine/model/record.h"

namespace pivotry {

struct Item {
  ItemId id;
  std::string name;
  const ItemType* type = nullptr;
  Record values;

  /// What the Python interface knows of it beyond its values. The engine only keeps this.
  std::string scriptData;

  /// The items that this one refers to, by the parameters that apply.
  std::vector<ItemId> references() const;
};

/// A value that any expression in the model may use by name.
struct NamedParameter {
  std::string name;
  Scalar value;

  bool operator==(const NamedParameter&) const = default;
};

enum class SettingsGroup { Solver, View, Camera };
inline constexpr std::array settingsGroups = {SettingsGroup::Solver, SettingsGroup::View,
                                              SettingsGroup::Camera};

/// What the user edits and saves. It is an immutable value, cheap to copy and safe to share between
/// threads: a ModelEdit makes a new one, which shares the items that did not change.
class Model {
 public:
  Model();

  /// In the order in which they were added.
  std::vector<const Item*> items() const;
  std::vector<const Item*> items(Category category) const;

  /// Null if there is no such item.
  const Item* find(ItemId id) const;
  const Item* find(std::string_view name) const;

  /// Throws InputError if there is no such item.
  const Item& at(ItemId id) const;
  const Item& at(std::string_view name) const;

  /// The items that refer to `id` directly.
  std::vector<const Item*> usersOf(ItemId id) const;

  /// Above the index of every id that the model has given out.
  std::size_t idLimit() const { return items_->size(); }

  const std::vector<NamedParameter>& parameters() const { return parameters_; }
  const Record& settings(SettingsGroup group) const;
  const std::string& description() const { return description_; }

  /// The Python text that defines the model's functions. The engine only keeps this.
  const std::string& code() const { return code_; }

  /// Tells the results of different edits apart.
  std::uint64_t revision() const { return revision_; }

 private:
  friend class ModelEdit;
  using ItemsById = std::vector<std::shared_ptr<const Item>>;
  using IdsByName = std::map<std::string, ItemId, std::less<>>;

  std::shared_ptr<const ItemsById> items_;
  std::shared_ptr<const IdsByName> names_;
  std::vector<std::shared_ptr<const Record>> settings_;
  std::vector<NamedParameter> parameters_;
  std::string description_;
  std::string code_;
  std::uint64_t revision_ = 0;
};

/// How much the change from `before` to `after` disturbs a run.
EditScope scopeOfChange(const Model& before, const Model& after);

/// Whether they differ in nothing but looks and sensors.
bool movesAlike(const Model& first, const Model& second);

}  // namespace pivotry
