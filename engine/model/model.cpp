#include "engine/model/model.h"

#include <algorithm>

#include <fmt/core.h>

#include "engine/core/diagnostic.h"
#include "engine/core/text.h"
#include "engine/model/settings.h"

namespace pivotry {
namespace {

EditScope scopeOfChange(const Record& before, const Record& after) {
  EditScope scope = EditScope::None;
  for (const Record* record : {&before, &after}) {
    for (const Record::Entry& entry : record->given()) {
      if (before[entry.row] != after[entry.row]) {
        scope = std::max(scope, before.table()[entry.row].scope);
      }
    }
  }
  return scope;
}

EditScope scopeOfChange(const Item* before, const Item* after) {
  if (before == after) {
    return EditScope::None;
  }
  if (before == nullptr || after == nullptr || before->type != after->type) {
    return EditScope::Topology;
  }
  const bool isCalledAlike = before->name == after->name && before->scriptData == after->scriptData;
  return std::max(scopeOfChange(before->values, after->values),
                  isCalledAlike ? EditScope::None : EditScope::Looks);
}

}  // namespace

std::vector<ItemId> Item::references() const {
  std::vector<ItemId> ids;
  for (const Record::Entry& entry : values.given()) {
    const std::span<const ItemId> named = entry.value.references();
    if (!named.empty() && values.applies(entry.row)) {
      ids.insert(ids.end(), named.begin(), named.end());
    }
  }
  return ids;
}

Model::Model() : items_(std::make_shared<ItemsById>(1)), names_(std::make_shared<IdsByName>()) {
  for (const SettingsGroup group : settingsGroups) {
    settings_.push_back(std::make_shared<Record>(settingsTable(group)));
  }
}

std::vector<const Item*> Model::items() const {
  std::vector<const Item*> living;
  living.reserve(items_->size());
  for (const auto& item : *items_) {
    if (item) {
      living.push_back(item.get());
    }
  }
  return living;
}

std::vector<const Item*> Model::items(Category category) const {
  std::vector<const Item*> chosen = items();
  std::erase_if(chosen, [=](const Item* item) { return item->type->category != category; });
  return chosen;
}

const Item* Model::find(ItemId id) const {
  return id.index < items_->size() ? (*items_)[id.index].get() : nullptr;
}

const Item* Model::find(std::string_view name) const {
  const auto found = names_->find(name);
  return found == names_->end() ? nullptr : find(found->second);
}

const Item& Model::at(ItemId id) const {
  if (const Item* item = find(id)) {
    return *item;
  }
  throw InputError("That item is not in the model. It may have been deleted.");
}

const Item& Model::at(std::string_view name) const {
  if (const Item* item = find(name)) {
    return *item;
  }
  std::vector<std::string> names;
  for (const auto& entry : *names_) {
    names.push_back(entry.first);
  }
  throw InputError(fmt::format("no item is named {}. {}", quote(name),
                               suggest(name, names, "Add it, or name another.")));
}

std::vector<const Item*> Model::usersOf(ItemId id) const {
  std::vector<const Item*> users = items();
  std::erase_if(users, [=](const Item* item) {
    const std::vector<ItemId> references = item->references();
    return std::find(references.begin(), references.end(), id) == references.end();
  });
  return users;
}

const Record& Model::settings(SettingsGroup group) const {
  return *settings_[static_cast<std::size_t>(group)];
}

bool movesAlike(const Model& first, const Model& second) {
  const auto unlessSensor = [](const Item* item) {
    return item != nullptr && item->type->category == Category::Sensor ? nullptr : item;
  };
  const SettingsGroup solver = SettingsGroup::Solver;
  if (first.parameters() != second.parameters() ||
      scopeOfChange(first.settings(solver), second.settings(solver)) > EditScope::Looks) {
    return false;
  }
  for (ItemId id{1}; id.index < std::max(first.idLimit(), second.idLimit()); ++id.index) {
    if (first.find(id) != second.find(id) &&
        scopeOfChange(unlessSensor(first.find(id)), unlessSensor(second.find(id))) >
            EditScope::Looks) {
      return false;
    }
  }
  return true;
}

EditScope scopeOfChange(const Model& before, const Model& after) {
  const bool hasSameTexts =
      before.description() == after.description() && before.code() == after.code();
  EditScope scope = hasSameTexts ? EditScope::None : EditScope::Looks;
  if (before.parameters() != after.parameters()) {
    scope = EditScope::Value;
  }
  for (const SettingsGroup group : settingsGroups) {
    scope = std::max(scope, scopeOfChange(before.settings(group), after.settings(group)));
  }
  for (ItemId id{1}; id.index < std::max(before.idLimit(), after.idLimit()); ++id.index) {
    scope = std::max(scope, scopeOfChange(before.find(id), after.find(id)));
  }
  return scope;
}

}  // namespace pivotry
