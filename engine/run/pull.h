#pragma once

#include "engine/system/system.h"

namespace pivotry {

/// The mouse draws a point of a body towards a place.
struct Pull {
  ItemId body;
  Vec3 p_BP;
  Vec3 target_W;
  double frequency = 0;  ///< In rad/s: how briskly the mechanism follows.
};

/// The system with a damped spring for that, which then has outputs and energy like any other.
/// Throws InputError if the body has no such point.
SystemPointer withPull(const System& system, const Pull& pull);

}  // namespace pivotry
