#pragma once

#include "engine/run/snapshot.h"
#include "render/view.h"

namespace pivotry {

/// What Dear ImGui draws: the panel with the time and the arrow toggles.
/// ImGui's context is a global, so only one may exist at a time.
class Overlay {
 public:
  Overlay();
  ~Overlay();
  Overlay(const Overlay&) = delete;
  Overlay& operator=(const Overlay&) = delete;

  /// Sets the frame's overlay rectangle and requests.
  void paint(const Snapshot& snapshot, const View& view, const OverlayInput& input, Frame& frame);

 private:
  void setTextHeight(float pixels);

  float textHeight_ = 0;
};

}  // namespace pivotry
