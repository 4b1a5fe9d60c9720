#pragma once

#include <functional>
#include <vector>

#include "engine/run/channels.h"
#include "engine/run/snapshot.h"
#include "render/export/export_job.h"
#include "render/view.h"

namespace pivotry {

/// All that passes between the window and whichever thread draws. Any thread may use it.
struct ViewLink {
  explicit ViewLink(const Latest<Snapshot>& source) : snapshots(source) {}

  // To the renderer. After a push, publish the view again to wake it.
  const Latest<Snapshot>& snapshots;
  Latest<View> view;
  Queue<PointerState> pointer;
  Queue<ExportJob> exports;  ///< A script's pictures, which come too fast for a renderer each.

  // From the renderer, which publishes a frame after it has pushed anything.
  Latest<Frame> frames;
  Queue<SettingRequest> requests;
  Queue<Diagnostic> messages;

  /// `wake` is called, on the sender's thread, whenever there may be something new to draw.
  [[nodiscard]] std::vector<Subscription> onWork(const std::function<void()>& wake) const {
    return {snapshots.subscribe(wake), view.subscribe(wake)};
  }
};

}  // namespace pivotry
