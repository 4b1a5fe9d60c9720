#pragma once

#include <string>
#include <string_view>

#include "engine/system/system.h"

// What a picture carries to reopen its scene (docs/file-format.md). All functions throw InputError.

namespace pivotry {

struct StoredScene {
  Model model;  ///< With the camera.
  double time = 0;
  bool isStatic = false;

  /// The text of a state file. Empty if running the model to that time gives the picture.
  std::string state;
};

std::string writeScene(const StoredScene& scene);
StoredScene readScene(std::string_view text);

/// Its state, for the system of its model. Null if it has none.
std::shared_ptr<const State> motionOf(const StoredScene& scene, const System& system);

}  // namespace pivotry
