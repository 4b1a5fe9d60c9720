#include "engine/system/compile.h"

#include <algorithm>
#include <array>

#include <fmt/core.h>

#include "engine/core/text.h"
#include "engine/system/system_builder.h"

namespace pivotry {
namespace {

// To word an error may take a search of the whole model.
constexpr int mostFaultyItems = 100;

// Whoever put a marker in the wrong place thinks of the load or joint that uses it.
std::string describeUsers(const Model& model, const Item& item) {
  std::vector<std::string> names;
  if (item.type->category == Category::Marker) {
    for (const Item* user : model.usersOf(item.id)) {
      names.push_back(user->name);
    }
  }
  return names.empty() ? "" : fmt::format(" This marker is used by {}.", listNames(names, "and"));
}

std::string describeItem(const Model& model, const Item& item) {
  std::string text = fmt::format("the {} {}", item.type->name, quote(item.name));
  const std::vector<ItemId> carriers = item.references();
  if (item.type->category == Category::Marker && !carriers.empty() && model.find(carriers[0])) {
    text += " on " + quote(model.at(carriers[0]).name);
  }
  return text;
}

void checkReferences(const Model& model, const Item& item) {
  for (std::size_t row = 0; row < item.values.size(); ++row) {
    const Parameter& parameter = item.values.table()[row];
    if (parameter.targets.empty() || (!parameter.whenEmpty.empty() && item.values.isDefault(row))) {
      continue;
    }
    for (const ItemId id : item.values[row].references()) {
      const Item* target = model.find(id);
      if (target == nullptr || !target->type->fits(parameter)) {
        throw InputError(item.name,
                         fmt::format("{} is {}, but must name {}.{}", parameter.name,
                                     target != nullptr ? describeItem(model, *target) : "not set",
                                     describeTarget(parameter), describeUsers(model, item)));
      }
    }
  }
}

// Items lie apart in memory, and a compilation would spend much of its time waiting for them.
void prefetch(const Item& item) {
  for (const Record::Entry& entry : item.values.given()) {
    __builtin_prefetch(&entry.row);
    __builtin_prefetch(&entry.checked);
  }
}

SystemPointer build(SystemBuilder& builder) {
  const Model& model = builder.model();
  const Constants& constants = builder.constants();
  ErrorCollector errors;
  std::vector<bool> hasFailed(model.idLimit(), false);

  // An item that rests on a faulty one could only repeat the complaint.
  const auto restsOnSoundItems = [&](const Item& item) {
    return errors.isEmpty() ||
           std::ranges::none_of(item.references(), [&](ItemId id) { return hasFailed[id.index]; });
  };
  const auto compileItem = [&](const Item& item) {
    checkReferences(model, item);
    const ResolvedItem resolved(item, constants, builder.splines());
    if (resolved.hasCode()) {
      builder.noteCode();
    }
    hasFailed[item.id.index] = false;  // It may refer to itself, and must then say so.
    const bool isSound = restsOnSoundItems(item);
    hasFailed[item.id.index] = true;
    if (isSound) {
      builder.setActive(!resolved.has("active") || resolved.flag("active"));
      item.type->compile(resolved, builder);
      hasFailed[item.id.index] = false;
    }
  };

  int faultCount = 0;
  const auto attempt = [&](const auto& task) {
    if (!errors.attempt(task) && ++faultCount == mostFaultyItems) {
      errors.attempt([] {
        throw InputError(
            fmt::format("Checking stopped after {} errors. There may be more.", mostFaultyItems));
      });
      errors.throwIfAny();
    }
  };

  std::array<std::vector<const Item*>, categoryCount> itemsByCategory;
  for (const Item* item : model.items()) {
    itemsByCategory.at(static_cast<std::size_t>(item->type->category)).push_back(item);
  }
  for (int index = 0; index < categoryCount; ++index) {
    const auto category = static_cast<Category>(index);
    if (category == Category::Marker) {
      errors.throwIfAny();  // Markers need the centres of mass, and so every body whole.
      builder.finishBodies();
    }
    const std::vector<const Item*>& items = itemsByCategory.at(index);
    for (std::size_t place = 0; place < items.size(); ++place) {
      const Item* item = items[place];
      prefetch(*items[std::min(place + 2, items.size() - 1)]);
      hasFailed[item->id.index] = true;
      attempt([&] { compileItem(*item); });
      builder.finishItem(item->id);
    }
    builder.setActive(true);
    for (const SystemBuilder::Deferred& deferred : builder.takeDeferred()) {
      if (restsOnSoundItems(model.at(deferred.item))) {
        attempt(deferred.task);
        builder.finishItem(deferred.item);
      }
    }
  }
  errors.throwIfAny();
  return builder.finish();
}

}  // namespace

SystemPointer compile(const Model& model, const System* previous) {
  SystemBuilder builder(model, previous);
  return build(builder);
}

SystemPointer compileFrozen(const Model& model, const System& system, const State& state) {
  SystemBuilder builder(model, nullptr);
  builder.freezeStrands(system.posesIn(state));
  return build(builder);
}

}  // namespace pivotry
