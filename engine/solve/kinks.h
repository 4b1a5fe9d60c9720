#pragma once

#include <optional>

#include "engine/system/system.h"

namespace pivotry {

/// A warning of the first element of a beam that is bent too sharply to stand for its part.
std::optional<Diagnostic> findKink(const System& system, const Kinematics& kinematics);

}  // namespace pivotry
