#pragma once

#include "engine/system/system_builder.h"

namespace pivotry::items {

/// Adds the rows and the efforts of the drive that was added last.
void addDriveEquations(SystemBuilder& builder);

}  // namespace pivotry::items
