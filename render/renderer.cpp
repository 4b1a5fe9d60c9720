#include "render/renderer.h"

#include <algorithm>

#include "render/flat/annotations.h"
#include "render/flat/rasterize.h"
#include "render/gl/context.h"
#include "render/gl/framebuffer.h"
#include "render/gl/overlay.h"
#include "render/gl/scene_painter.h"

namespace pivotry {
namespace {

constexpr int widestTile = 4096;
constexpr int mostPixelsInATile = 1 << 21;
constexpr int mostPixelsInABand = 1 << 22;

void undoPremultiplication(Image& image) {
  for (std::size_t first = 0; first < image.rgba.size(); first += 4) {
    const int alpha = image.rgba[first + 3];
    for (std::size_t index = first; alpha > 0 && alpha < 255 && index < first + 3; ++index) {
      image.rgba[index] = std::min((image.rgba[index] * 255 + alpha / 2) / alpha, 255);
    }
  }
}

// As far as the band has room for it.
void copyInto(Image& band, const Image& tile, int left) {
  const std::ptrdiff_t rowSize = std::ptrdiff_t{4} * std::min(tile.width, band.width - left);
  for (std::ptrdiff_t row = 0; row < band.height; ++row) {
    std::copy_n(tile.rgba.begin() + 4 * row * tile.width, rowSize,
                band.rgba.begin() + 4 * (row * band.width + left));
  }
}

}  // namespace

struct Renderer::Parts {
  // It leaves the tile in `plain`, which is bound.
  void paint(const Staging& staging, const Tile& tile) {
    const bool isSmooth =
        staging.view.settings.antialiasing && staging.view.quality == Quality::Best;
    (isSmooth ? multisampled : plain).bind(tile.width, tile.height);
    painter.paint(staging, tile);
    if (isSmooth) {
      multisampled.resolveInto(plain);
    }
  }

  GlContext context;  // First, so that it outlives the rest.
  Framebuffer plain{0};
  Framebuffer multisampled{4};
  ScenePainter painter;
  std::optional<Overlay> overlay;
  EdgeFinder edges;
  flat::Font font;
  flat::LabelMemory labels;
};

Renderer::Renderer() : parts_(std::make_unique<Parts>()) {}

Renderer::~Renderer() = default;

Frame Renderer::render(const Snapshot& snapshot, const View& view,
                       const std::optional<OverlayInput>& overlay) {
  const Staging staging(snapshot, view, parts_->edges);
  parts_->painter.prepare(staging);
  parts_->paint(staging, {0, 0, view.width, view.height});
  Frame frame{.time = snapshot.time, .camera = staging.view.camera, .quality = view.quality};
  if (overlay) {
    (parts_->overlay ? *parts_->overlay : parts_->overlay.emplace())
        .paint(snapshot, view, *overlay, frame);
  }
  frame.image = parts_->plain.read();
  flat::rasterize(flat::annotate(staging, parts_->font, parts_->labels, frame.overlay),
                  parts_->font, frame.image, 0, frame.overlay);
  if (view.isTransparent) {
    undoPremultiplication(frame.image);
  }
  return frame;
}

void Renderer::renderBands(const Snapshot& snapshot, const View& view,
                           const std::function<void(const Image&)>& take) {
  const Staging staging(snapshot, view, parts_->edges);
  const flat::Drawing annotations = flat::annotate(staging, parts_->font, parts_->labels);
  parts_->painter.prepare(staging);
  const int tileWidth = std::min(view.width, widestTile);
  const int tileHeight = std::min(
      {view.height, widestTile, mostPixelsInATile / tileWidth, mostPixelsInABand / view.width});
  for (int top = 0; top < view.height; top += tileHeight) {
    Image band{view.width, std::min(tileHeight, view.height - top)};
    band.rgba.resize(std::size_t{4} * band.width * band.height);
    for (int left = 0; left < view.width; left += tileWidth) {
      parts_->paint(staging, {left, top, tileWidth, tileHeight});
      copyInto(band, parts_->plain.read(), left);
    }
    flat::rasterize(annotations, parts_->font, band, top);
    if (view.isTransparent) {
      undoPremultiplication(band);
    }
    take(band);
  }
}

}  // namespace pivotry
