#include "engine/model/model_edit.h"

#include <algorithm>
#include <atomic>

#include <fmt/core.h>

#include "engine/core/diagnostic.h"
#include "engine/core/text.h"
#include "engine/expr/expression.h"
#include "engine/model/settings.h"

namespace pivotry {
namespace {

constexpr std::size_t longestName = 200;

}  // namespace

ItemId ModelEdit::add(const ItemType& type, const std::string& name, const Assignments& values) {
  checkNewName(name);
  const ItemId id{static_cast<std::uint32_t>(draft_.idLimit())};
  Item item{id, name, &type, Record(type.parameters)};
  for (const auto& [parameter, value] : values) {
    setValue(item, parameter, value);
  }
  ownItems().push_back(std::make_shared<Item>(std::move(item)));
  ownNames().emplace(name, id);
  return id;
}

void ModelEdit::set(ItemId id, std::string_view parameter, const Value& value) {
  Item item = draft_.at(id);
  setValue(item, parameter, value);
  ownItems()[id.index] = std::make_shared<Item>(std::move(item));
}

void ModelEdit::replace(ItemId id, const ItemType& type, const std::string& name,
                        const Assignments& values) {
  Item item{id, name, &type, Record(type.parameters), draft_.at(id).scriptData};
  for (const auto& [parameter, value] : values) {
    setValue(item, parameter, value);
  }
  rename(id, name);
  if (const Item& old = draft_.at(id); old.type != &type || old.values != item.values) {
    ownItems()[id.index] = std::make_shared<Item>(std::move(item));
  }
}

void ModelEdit::clear(ItemId id, std::string_view parameter) {
  Item item = draft_.at(id);
  item.values.clear(item.values.rowOf(parameter));
  ownItems()[id.index] = std::make_shared<Item>(std::move(item));
}

void ModelEdit::setScriptData(ItemId id, std::string data) {
  if (draft_.at(id).scriptData == data) {
    return;
  }
  Item item = draft_.at(id);
  item.scriptData = std::move(data);
  ownItems()[id.index] = std::make_shared<Item>(std::move(item));
}

void ModelEdit::rename(ItemId id, const std::string& name) {
  Item item = draft_.at(id);
  if (name == item.name) {
    return;
  }
  checkNewName(name);
  ownNames().erase(item.name);
  ownNames().emplace(name, id);
  renameInSettings(item.name, name);
  item.name = name;
  ownItems()[id.index] = std::make_shared<Item>(std::move(item));
}

void ModelEdit::renameInSettings(const std::string& oldName, const std::string& newName) {
  for (const char* setting : settingsThatNameBodies) {
    if (draft_.settings(SettingsGroup::View).at(setting) == Value(oldName)) {
      setSetting(setting, newName);
    }
  }
}

void ModelEdit::remove(ItemId id) {
  const std::string name = draft_.at(id).name;
  std::vector<std::string> users;
  std::vector<std::pair<ItemId, std::string>> dormant;
  for (const Item* other : draft_.items()) {
    for (const Record::Entry& entry : other->values.given()) {
      if (std::ranges::count(entry.value.references(), id) == 0) {
        continue;
      }
      if (!other->values.applies(entry.row)) {
        dormant.emplace_back(other->id, other->values.table()[entry.row].name);
      } else if (users.empty() || users.back() != other->name) {
        users.push_back(other->name);
      }
    }
  }
  if (!users.empty()) {
    throw InputError(name, fmt::format("it cannot be deleted while it is used by {}. Delete "
                                       "those first, or attach them elsewhere.",
                                       listNames(users, "and")));
  }
  for (const auto& [other, parameter] : dormant) {
    clear(other, parameter);
  }
  renameInSettings(name, "");
  ownNames().erase(name);
  ownItems()[id.index] = nullptr;
}

void ModelEdit::setParameter(const std::string& name, const Scalar& value) {
  for (NamedParameter& parameter : draft_.parameters_) {
    if (parameter.name == name) {
      parameter.value = value;
      return;
    }
  }
  if (!isFreeName(name)) {
    throw InputError(
        fmt::format("{} cannot name a parameter. Use letters, digits and _, start "
                    "with a letter, and avoid t, pi, if, and, or and not.",
                    quote(name)));
  }
  draft_.parameters_.push_back({name, value});
}

void ModelEdit::setParameters(const std::vector<NamedParameter>& parameters) {
  ModelEdit checked;
  for (const NamedParameter& parameter : parameters) {
    checked.setParameter(parameter.name, parameter.value);
  }
  draft_.parameters_ = checked.parameters();
}

void ModelEdit::setSetting(std::string_view name, const Value& value) {
  if (!trySetSetting(name, value)) {
    refuseKey(name, {});
  }
}

void ModelEdit::clearSetting(std::string_view name) {
  for (std::shared_ptr<const Record>& group : draft_.settings_) {
    if (const std::optional<std::size_t> row = group->find(name)) {
      auto changed = std::make_shared<Record>(*group);
      changed->clear(*row);
      group = std::move(changed);
      return;
    }
  }
  refuseKey(name, {});
}

void ModelEdit::assign(std::string_view assignment) {
  const std::size_t equals = assignment.find('=');
  if (equals == std::string_view::npos) {
    throw InputError(
        fmt::format("{} must have the form KEY=VALUE, as in loads.show=false.", quote(assignment)));
  }
  const std::string key(trim(assignment.substr(0, equals)));
  const std::string text(assignment.substr(equals + 1));
  std::vector<std::string> parameterNames;
  for (const NamedParameter& parameter : draft_.parameters()) {
    parameterNames.push_back(parameter.name);
  }
  if (std::find(parameterNames.begin(), parameterNames.end(), key) != parameterNames.end()) {
    setParameter(key, text);
  } else if (!trySetSetting(key, text)) {
    refuseKey(key, parameterNames);
  }
}

std::string ModelEdit::freeName(const std::string& base) const {
  std::string name = base;
  for (int number = 2; draft_.find(name) != nullptr; ++number) {
    name = fmt::format("{} {}", base, number);
  }
  return name;
}

Model ModelEdit::result() {
  static std::atomic<std::uint64_t> lastRevision = 0;
  draft_.revision_ = ++lastRevision;
  ownItems_ = nullptr;
  ownNames_ = nullptr;
  return draft_;
}

void ModelEdit::checkNewName(const std::string& name) const {
  const auto isControl = [](char letter) { return static_cast<unsigned char>(letter) < ' '; };
  if (trim(name).empty() || name.size() > longestName ||
      std::any_of(name.begin(), name.end(), isControl)) {
    throw InputError(fmt::format("{} cannot name an item. Use one line of 1 to {} characters.",
                                 quote(name), longestName));
  }
  if (draft_.find(name) != nullptr) {
    throw InputError(name, "another item has this name. Names must be unique: choose another.");
  }
}

void ModelEdit::setValue(Item& item, std::string_view parameter, const Value& value) const {
  try {
    const std::size_t row = item.values.rowOf(parameter);
    const bool isReference = item.values.table()[row].kind == Parameter::Kind::Reference;
    if (isReference && value == Value("")) {
      item.values.set(row, ItemId{});
    } else if (isReference && value.is<std::string>()) {
      item.values.set(row, draft_.at(value.as<std::string>()).id);
    } else {
      item.values.set(row, value);
    }
  } catch (const InputError& error) {
    throw InputError(item.name, error.what());
  }
}

bool ModelEdit::trySetSetting(std::string_view name, const Value& value) {
  for (std::shared_ptr<const Record>& group : draft_.settings_) {
    if (const std::optional<std::size_t> row = group->find(name)) {
      auto changed = std::make_shared<Record>(*group);
      changed->set(*row, value);
      group = std::move(changed);
      return true;
    }
  }
  return false;
}

void ModelEdit::refuseKey(std::string_view name, std::vector<std::string> otherKeys) const {
  const char* expected = otherKeys.empty() ? "a setting" : "a setting or a parameter of this model";
  for (const SettingsGroup group : settingsGroups) {
    const std::vector<std::string> names = draft_.settings(group).names();
    otherKeys.insert(otherKeys.end(), names.begin(), names.end());
  }
  throw InputError(
      fmt::format("{} is not {}. {}", quote(name), expected,
                  suggest(name, otherKeys, "'pivotry reference' lists the settings.")));
}

Model::ItemsById& ModelEdit::ownItems() {
  if (!ownItems_) {
    ownItems_ = std::make_shared<Model::ItemsById>(*draft_.items_);
    draft_.items_ = ownItems_;
  }
  return *ownItems_;
}

Model::IdsByName& ModelEdit::ownNames() {
  if (!ownNames_) {
    ownNames_ = std::make_shared<Model::IdsByName>(*draft_.names_);
    draft_.names_ = ownNames_;
  }
  return *ownNames_;
}

}  // namespace pivotry
