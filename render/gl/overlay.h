#pragma once

#include <optional>
#include <vector>

#include "engine/run/snapshot.h"
#include "render/gl/scene_painter.h"

namespace pivotry {

/// Everything that Dear ImGui draws: labels, and the panel with the time and the arrow toggles.
/// ImGui's context is a global, so only one may exist at a time.
class Overlay {
 public:
  Overlay();
  ~Overlay();
  Overlay(const Overlay&) = delete;
  Overlay& operator=(const Overlay&) = delete;

  /// Without `input` there is no panel. Sets the frame's overlay rectangle and requests.
  void paint(const Snapshot& snapshot, const View& view, const std::vector<PlacedLabel>& labels,
             const std::optional<OverlayInput>& input, Frame& frame);

 private:
  void setTextHeight(float pixels);

  float textHeight_ = 0;
};

}  // namespace pivotry
