#pragma once

#include "engine/system/system.h"

namespace pivotry {

/// Checks the whole model and compiles it. Throws InputError with every error that it can find.
/// If only values have changed since `previous`, its ordering and layout are used again.
SystemPointer compile(const Model& model, const System* previous = nullptr);

}  // namespace pivotry
