#pragma once

#include "engine/system/system.h"

namespace pivotry {

/// If an edit has opened joints that were closed at the start, this is the edited model with its
/// bodies moved to close them. Joints outside loops keep their coordinates, and loops their branch.
///
/// Otherwise it is `after` itself. So it is if the user has only typed where nodes start, or if the
/// bodies that must move start at expressions. Assembly then moves them, and says so.
///
/// Throws InputError if other values leave a loop with no way to close.
SystemPointer keptAssembled(const SystemPointer& before, const SystemPointer& after);

}  // namespace pivotry
