#pragma once

#include "engine/system/system_builder.h"

namespace pivotry::items {

/// Ties a dependent joint to its master, once all joints are compiled. A cycle is refused then.
void addDependency(const ResolvedItem& item, SystemBuilder& builder);

}  // namespace pivotry::items
