#pragma once

#include <functional>
#include <memory>
#include <optional>

#include "engine/run/snapshot.h"
#include "render/view.h"

namespace pivotry {

/// Turns snapshots into pixels, for the window and the command line alike.
///
/// It owns an OpenGL context: the thread that makes it must be the one that uses and destroys it,
/// and may have no other. Only one at a time may draw the overlay. Everything throws RenderError.
class Renderer {
 public:
  Renderer();
  ~Renderer();
  Renderer(const Renderer&) = delete;
  Renderer& operator=(const Renderer&) = delete;

  /// In one piece. Without `overlay`, the panel is left out.
  Frame render(const Snapshot& snapshot, const View& view,
               const std::optional<OverlayInput>& overlay = std::nullopt);

  /// The same picture in bands from the top down, so that it may be of any size.
  void renderBands(const Snapshot& snapshot, const View& view,
                   const std::function<void(const Image& band)>& take);

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace pivotry
