#pragma once

#include "engine/model/resolve.h"
#include "engine/model/settings.h"

// The table of each group of settings, and the function that reads it. Those throw InputError.

namespace pivotry {

/// The same rows, none of which disturbs a run when it is edited.
ParameterTable onlyLooks(ParameterTable table);

ParameterTable solverSettingsTable();
SolverSettings readSolverSettings(const ResolvedRecord& values);

ParameterTable viewSettingsTable();
ViewSettings readViewSettings(const ResolvedRecord& values, const Model& model);

ParameterTable cameraSettingsTable();
CameraSettings readCameraSettings(const ResolvedRecord& values);

}  // namespace pivotry
