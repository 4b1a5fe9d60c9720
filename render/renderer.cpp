#include "render/renderer.h"

#include "render/gl/context.h"
#include "render/gl/framebuffer.h"
#include "render/gl/overlay.h"
#include "render/gl/scene_painter.h"
#include "render/scene/build_scene.h"

namespace pivotry {

struct Renderer::Parts {
  GlContext context;  // First, so that it outlives the rest.
  Framebuffer plain{0};
  Framebuffer multisampled{4};
  ScenePainter painter;
  Overlay overlay;
};

Renderer::Renderer() : parts_(std::make_unique<Parts>()) {}

Renderer::~Renderer() = default;

Frame Renderer::render(const Snapshot& snapshot, const View& view,
                       const std::optional<OverlayInput>& overlay) {
  const Snapshot& drawn = view.emphasis.standIn ? *view.emphasis.standIn : snapshot;
  const glm::dvec3 toEye = view.camera.axes()[2];
  const Scene scene = buildScene(drawn, view.settings, view.camera.target(), view.emphasis,
                                 {toEye.x, toEye.y, toEye.z});
  Framebuffer& target = view.settings.antialiasing ? parts_->multisampled : parts_->plain;
  target.bind(view.width, view.height);
  const std::vector<PlacedLabel> labels = parts_->painter.paint(scene, view);
  if (view.settings.antialiasing) {
    target.resolveInto(parts_->plain);
  }
  Frame frame{.time = snapshot.time, .camera = view.camera};
  parts_->overlay.paint(snapshot, view, labels, overlay, frame);
  frame.image = parts_->plain.read();
  return frame;
}

}  // namespace pivotry
