#pragma once

#include "engine/system/system.h"

namespace pivotry {

/// Checks the whole model and compiles it. Throws InputError with every error that it can find.
/// If only values have changed since `previous`, its ordering and layout are used again.
SystemPointer compile(const Model& model, const System* previous = nullptr);

/// The same with each strand that has rigid knots made one rigid body, of the shape that it has in
/// `state`. The model must give the nodes of `system`. Throws InputError.
SystemPointer compileFrozen(const Model& model, const System& system, const State& state);

}  // namespace pivotry
