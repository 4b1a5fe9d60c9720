#include "engine/model/merge_edits.h"

#include <algorithm>

#include "engine/core/diagnostic.h"

namespace pivotry {
namespace {

void repeatSettings(const Record& base, const Record& edited, ModelEdit& merged) {
  for (std::size_t row = 0; row < edited.size(); ++row) {
    if (edited[row] == base[row]) {
      continue;
    }
    if (edited.isDefault(row)) {
      merged.clearSetting(edited.table()[row].name);
    } else {
      merged.setSetting(edited.table()[row].name, edited[row]);
    }
  }
}

void repeatItem(const Item& base, const Item& edited, ModelEdit& merged) {
  if (edited.name != base.name) {
    merged.rename(edited.id, edited.name);
  }
  for (std::size_t row = 0; row < edited.values.size(); ++row) {
    if (edited.values[row] == base.values[row]) {
      continue;
    }
    if (edited.values.isDefault(row)) {
      merged.clear(edited.id, edited.values.table()[row].name);
    } else {
      merged.set(edited.id, edited.values.table()[row].name, edited.values[row]);
    }
  }
}

bool haveSameItems(const Model& first, const Model& second) {
  return std::ranges::equal(first.items(), second.items(), [](const Item* a, const Item* b) {
    return a->id == b->id && a->type == b->type;
  });
}

}  // namespace

std::optional<Model> mergeEdits(const Model& base, const Model& edited, const Model& other) {
  if (!haveSameItems(base, edited)) {
    return std::nullopt;
  }
  ModelEdit merged(other);
  try {
    for (const SettingsGroup group : settingsGroups) {
      repeatSettings(base.settings(group), edited.settings(group), merged);
    }
    for (const NamedParameter& parameter : edited.parameters()) {
      if (std::ranges::find(base.parameters(), parameter) == base.parameters().end()) {
        merged.setParameter(parameter.name, parameter.value);
      }
    }
    for (const Item* item : edited.items()) {
      repeatItem(base.at(item->id), *item, merged);
    }
  } catch (const InputError&) {
    return std::nullopt;
  }
  if (edited.description() != base.description()) {
    merged.setDescription(edited.description());
  }
  return merged.result();
}

void repeatViewSettings(const Model& base, const Model& edited, ModelEdit& other) {
  for (const SettingsGroup group : {SettingsGroup::View, SettingsGroup::Camera}) {
    repeatSettings(base.settings(group), edited.settings(group), other);
  }
}

bool differOnlyInView(const Model& before, const Model& after) {
  ModelEdit withNewView(before);
  repeatViewSettings(before, after, withNewView);
  return scopeOfChange(withNewView.result(), after) == EditScope::None;
}

}  // namespace pivotry
