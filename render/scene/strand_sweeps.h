#pragma once

#include <functional>

#include "render/scene/scene.h"
#include "render/scene/strand_chain.h"

namespace pivotry {

struct StrandPaint {
  std::function<Color(const StrandPlace&)> colorAt;
  bool showsValues = false;  ///< Its colour changes along it, and is to be read.
  std::optional<Color> rim;  ///< Around all of it.
};

/// With as many rings as the scene's detail can show, however many elements it has.
void addSweeps(Scene& scene, const StrandChain& chain, std::span<const Pose> X_WN,
               const StrandPaint& paint);

}  // namespace pivotry
