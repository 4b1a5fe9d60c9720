#pragma once

#include <memory>
#include <optional>

#include "engine/run/snapshot.h"
#include "render/view.h"

namespace pivotry {

/// Turns snapshots into pixels, for the window and the command line alike.
///
/// It owns an OpenGL context: the thread that makes it must be the one that uses and destroys it,
/// and only one may exist at a time. Everything throws RenderError.
class Renderer {
 public:
  Renderer();
  ~Renderer();
  Renderer(const Renderer&) = delete;
  Renderer& operator=(const Renderer&) = delete;

  /// Without `overlay`, the panel is left out.
  Frame render(const Snapshot& snapshot, const View& view,
               const std::optional<OverlayInput>& overlay = std::nullopt);

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace pivotry
