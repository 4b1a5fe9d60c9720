#pragma once

#include <optional>

#include "engine/system/state.h"

namespace pivotry {

/// An instant of a dynamic run, from which it can go on.
struct SavedRun {
  State state;

  /// Where the last whole step ended, at that instant or before. With it the run goes on bit for
  /// bit. Without it, as for a model that was edited or retuned, the state is assembled and
  /// stepping restarts.
  std::optional<State> lastStep;
};

}  // namespace pivotry
