#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "engine/model/model.h"

namespace pivotry {

/// The one gate through which a model changes. Each call checks names, kinds and sizes, and throws
/// InputError without changing anything. Ranges, and rules that span items, are checked when the
/// result is compiled.
class ModelEdit {
 public:
  explicit ModelEdit(Model base = {}) : draft_(std::move(base)) {}
  ModelEdit(const ModelEdit&) = delete;
  ModelEdit& operator=(const ModelEdit&) = delete;
  ~ModelEdit() = default;

  ItemId add(const ItemType& type, const std::string& name, const Assignments& values = {});

  /// A reference may be given as an id or as a name.
  void set(ItemId id, std::string_view parameter, const Value& value);
  /// Makes it another item under the same id. Values that are not given go back to their defaults.
  void replace(ItemId id, const ItemType& type, const std::string& name, const Assignments& values);

  /// Back to its default.
  void clear(ItemId id, std::string_view parameter);

  void setScriptData(ItemId id, std::string data);

  void rename(ItemId id, const std::string& name);

  /// Refuses, naming them, if other items refer to this one. A reference that does not apply is
  /// cleared.
  void remove(ItemId id);

  /// Adds the named parameter if it is new.
  void setParameter(const std::string& name, const Scalar& value);

  /// Puts these in place of all the named parameters. Expressions that use them stay as they are.
  void setParameters(const std::vector<NamedParameter>& parameters);

  void setSetting(std::string_view name, const Value& value);
  void clearSetting(std::string_view name);
  void setDescription(std::string text) { draft_.description_ = std::move(text); }
  void setCode(std::string text) { draft_.code_ = std::move(text); }

  /// "KEY=VALUE", where KEY is a setting or one of the model's named parameters.
  void assign(std::string_view assignment);

  /// Valid until the item is next edited.
  const Item& item(ItemId id) const { return draft_.at(id); }
  const std::vector<NamedParameter>& parameters() const { return draft_.parameters(); }

  /// `base` if no item has that name, and otherwise `base` with a number.
  std::string freeName(const std::string& base) const;

  /// The model as edited so far. Later edits leave it as it is.
  Model result();

 private:
  void checkNewName(const std::string& name) const;
  void setValue(Item& item, std::string_view parameter, const Value& value) const;
  void renameInSettings(const std::string& oldName, const std::string& newName);
  bool trySetSetting(std::string_view name, const Value& value);
  [[noreturn]] void refuseKey(std::string_view name, std::vector<std::string> otherKeys) const;
  Model::ItemsById& ownItems();
  Model::IdsByName& ownNames();

  Model draft_;
  std::shared_ptr<Model::ItemsById> ownItems_;  // Set while no other model shares the draft's.
  std::shared_ptr<Model::IdsByName> ownNames_;
};

}  // namespace pivotry
