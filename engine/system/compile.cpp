#include "engine/system/compile.h"

#include <algorithm>

#include <fmt/core.h>

#include "engine/core/text.h"
#include "engine/system/system_builder.h"

namespace pivotry {
namespace {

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
    if (parameter.kind != Parameter::Kind::Reference) {
      continue;
    }
    const Item* target = model.find(item.values[row].as<ItemId>());
    if (target == nullptr || !target->type->fits(parameter)) {
      throw InputError(item.name,
                       fmt::format("{} is {}, but must name {}.{}", parameter.name,
                                   target != nullptr ? describeItem(model, *target) : "not set",
                                   describeTarget(parameter), describeUsers(model, item)));
    }
  }
}

}  // namespace

SystemPointer compile(const Model& model, const System* previous) {
  const Constants constants = resolveParameters(model.parameters());
  SystemBuilder builder(model);
  ErrorCollector errors;
  std::vector<bool> hasFailed(model.idLimit(), false);

  const auto compileItem = [&](const Item& item) {
    checkReferences(model, item);
    const ResolvedItem resolved(item, constants);
    const std::vector<ItemId> references = item.references();
    // An item that rests on a faulty one could only repeat the complaint.
    if (std::none_of(references.begin(), references.end(),
                     [&](ItemId id) { return hasFailed[id.index]; })) {
      item.type->compile(resolved, builder);
      hasFailed[item.id.index] = false;
    }
  };

  for (int index = 0; index < categoryCount; ++index) {
    const auto category = static_cast<Category>(index);
    if (category == Category::Marker) {
      errors.throwIfAny();  // Markers need the centres of mass, and so every body whole.
      builder.finishBodies();
    }
    for (const Item* item : model.items(category)) {
      hasFailed[item->id.index] = true;
      errors.attempt([&] { compileItem(*item); });
    }
  }
  errors.throwIfAny();
  return builder.finish(previous);
}

}  // namespace pivotry
