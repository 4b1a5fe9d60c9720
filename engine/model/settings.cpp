#include "engine/model/settings.h"

#include "engine/core/diagnostic.h"
#include "engine/model/settings_groups.h"
#include "engine/model/splines.h"

namespace pivotry {

ParameterTable onlyLooks(ParameterTable table) {
  for (Parameter& parameter : table) {
    parameter.scope = EditScope::Looks;
  }
  return table;
}

const ParameterTable& settingsTable(SettingsGroup group) {
  static const std::array<ParameterTable, settingsGroups.size()> tables = {
      solverSettingsTable(), onlyLooks(viewSettingsTable()), onlyLooks(cameraSettingsTable())};
  return tables.at(static_cast<std::size_t>(group));
}

Settings resolveSettings(const Model& model) {
  const Constants constants = resolveParameters(model.parameters());
  const std::shared_ptr<const Splines> splines = splinesOf(model, constants);
  const auto resolve = [&](SettingsGroup group) {
    return ResolvedRecord(model.settings(group), constants, {}, splines);
  };
  Settings settings;
  ErrorCollector errors;
  errors.attempt([&] { settings.solver = readSolverSettings(resolve(SettingsGroup::Solver)); });
  errors.attempt([&] { settings.view = readViewSettings(resolve(SettingsGroup::View), model); });
  errors.attempt([&] { settings.camera = readCameraSettings(resolve(SettingsGroup::Camera)); });
  errors.throwIfAny();
  return settings;
}

}  // namespace pivotry
