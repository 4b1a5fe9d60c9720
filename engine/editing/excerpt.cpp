#include "engine/editing/excerpt.h"

#include <algorithm>

#include "engine/editing/named_parameters.h"
#include "engine/editing/relations.h"
#include "engine/expr/expression.h"
#include "engine/model/subroutine.h"

namespace pivotry {
namespace {

// It goes into the item's script data, the one place in a file for what no table declares.
constexpr const char* contextMark = R"({"context":true})";

enum class Role { Absent, Context, Copied };

class Casting {
 public:
  Casting(const Model& model, const std::vector<ItemId>& chosen)
      : model_(model), roles_(model.idLimit(), Role::Absent) {
    for (const ItemId id : chosen) {
      copy(model.at(id));
    }
    const std::vector<Role> chosenRoles = roles_;
    for (int index = static_cast<int>(Category::Shape); index < categoryCount; ++index) {
      for (const Item* item : model.items(static_cast<Category>(index))) {
        if (restsOnCopies(*item)) {
          copy(*item);
        }
      }
    }
    dropIdleHelpers(chosenRoles);
    for (const Item* item : model.items()) {
      if (isCopied(item->id)) {
        addContextOf(*item);
      }
    }
  }

  Role roleOf(ItemId id) const { return roles_[id.index]; }

 private:
  bool isCopied(ItemId id) const { return roleOf(id) == Role::Copied; }

  // A copy gets its own node or markers, so that it can be moved by itself.
  void copy(const Item& item) {
    roles_[item.id.index] = Role::Copied;
    for (const ItemId id : item.references()) {
      const Item& used = model_.at(id);
      if (isA(item, Category::Body) || (isA(used, Category::Node) && isGround(used)) ||
          (actsThroughMarkers(*item.type) && isA(used, Category::Marker))) {
        copy(used);
      }
    }
  }

  // Whether it is on copies, and otherwise only on the ground. A master is no place to be on.
  bool restsOnCopies(const Item& item) const {
    bool isOnACopy = false;
    for (const ItemId id : item.references()) {
      const Item& carrier = carrierOf(model_, model_.at(id));
      if (carrier.type->category == item.type->category) {
        continue;
      }
      if (!isCopied(carrier.id) && !isGround(carrier)) {
        return false;
      }
      isOnACopy = isOnACopy || isCopied(carrier.id);
    }
    return isOnACopy;
  }

  // Those of joints that stay behind.
  void dropIdleHelpers(const std::vector<Role>& chosenRoles) {
    const Relations relations(model_);
    for (const Item* marker : model_.items(Category::Marker)) {
      const std::vector<const Item*>& users = relations.usersOf(marker->id);
      if (isHelperMarker(*marker) &&
          std::ranges::none_of(users, [this](const Item* user) { return isCopied(user->id); })) {
        roles_[marker->id.index] = chosenRoles[marker->id.index];
      }
    }
  }

  void addContextOf(const Item& item) {
    for (const ItemId id : item.references()) {
      if (roleOf(id) == Role::Absent) {
        roles_[id.index] = Role::Context;
        addContextOf(model_.at(id));
      }
    }
  }

  const Model& model_;
  std::vector<Role> roles_;
};

Value withNewIds(const Value& value, const std::vector<ItemId>& newIds) {
  ItemIds renamed;
  for (const ItemId id : value.references()) {
    renamed.push_back(newIds[id.index]);
  }
  if (renamed.empty()) {
    return value;
  }
  return value.is<ItemId>() ? Value(renamed.front()) : Value(std::move(renamed));
}

// With those that they use in turn, and in the model's order.
std::vector<NamedParameter> parametersNamed(const Model& model, std::set<std::string> names) {
  std::vector<NamedParameter> parameters = model.parameters();
  for (std::size_t known = 0; std::exchange(known, names.size()) != names.size();) {
    for (const NamedParameter& parameter : parameters) {
      if (names.contains(parameter.name)) {
        const std::vector<std::string> used = namesUsedIn(parameter.value.text());
        names.insert(used.begin(), used.end());
      }
    }
  }
  std::erase_if(parameters, [&](const NamedParameter& each) { return !names.contains(each.name); });
  return parameters;
}

}  // namespace

Model excerptOf(const Model& model, const std::vector<ItemId>& chosen) {
  const Casting casting(model, chosen);
  std::vector<const Item*> items = model.items();
  std::erase_if(items, [&](const Item* item) { return casting.roleOf(item->id) == Role::Absent; });

  ModelEdit excerpt;
  std::vector<ItemId> newIds(model.idLimit());
  for (const Item* item : items) {
    newIds[item->id.index] = excerpt.add(*item->type, item->name);
  }
  std::set<std::string> parameters;
  for (const Item* item : items) {
    const ItemId id = newIds[item->id.index];
    excerpt.replace(id, *item->type, item->name, valuesWithNewIds(*item, newIds));
    parameters.merge(parametersUsedBy(item->values));
    if (casting.roleOf(item->id) == Role::Context) {
      excerpt.setScriptData(id, contextMark);
    } else if (usesPython(*item)) {
      excerpt.setCode(model.code());
    }
  }
  excerpt.setParameters(parametersNamed(model, std::move(parameters)));
  return excerpt.result();
}

bool isContext(const Item& item) {
  return item.scriptData == contextMark;
}

bool usesPython(const Item& item) {
  for (std::size_t row = 0; row < item.values.size(); ++row) {
    if (codeIn(item.values[row]) != nullptr && subroutineFileIn(item.values[row]) == nullptr) {
      return true;
    }
  }
  return false;
}

Assignments valuesWithNewIds(const Item& item, const std::vector<ItemId>& newIds) {
  Assignments values;
  for (std::size_t row = 0; row < item.values.size(); ++row) {
    if (const Value& value = item.values[row]; !item.values.isDefault(row)) {
      values.emplace_back(item.values.table()[row].name, withNewIds(value, newIds));
    }
  }
  return values;
}

}  // namespace pivotry
