#pragma once

#include <algorithm>
#include <cmath>
#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

#include "engine/model/settings.h"
#include "render/image.h"
#include "render/scene/camera.h"
#include "render/scene/emphasis.h"
#include "render/scene/scales.h"

namespace pivotry {

/// The longest side of a picture, in pixels, and of one that is drawn in one piece.
constexpr int largestImageSide = 16384;
constexpr int largestFrameSide = 8192;

/// What a moving frame gives up, from the top down, while frames are slow.
enum class Quality {
  Best,
  Quick,  ///< No multisampling, no shadows on bodies, and tiny solids are coarse.
  Rough   ///< Nor edges, lines are not smoothed, and small solids are coarse too.
};

/// How many lengths of an axis's arrow fill half the corner that shows the axes.
constexpr float axesHalfSide = 1.55F;

/// How a snapshot is to be seen.
struct View {
  ViewSettings settings;
  Camera camera;
  int width = 1280;  ///< In the picture's pixels.
  int height = 720;
  double scale = 1;  ///< Of text and lines: the picture's pixels for each nominal one.
  Emphasis emphasis;
  LabelUnits units;
  Quality quality = Quality::Best;
  bool isTransparent = false;           ///< It has no background.
  std::vector<SnapshotPointer> strobe;  ///< Earlier poses, drawn the fainter the earlier.

  double aspect() const { return static_cast<double>(width) / height; }

  /// The length that one of the picture's pixels spans at the camera's target.
  double pixelSize() const { return 2 * camera.halfHeight(aspect()) / height; }

  /// As set, or else 1, 2 or 5 times a power of ten, so that some twenty cells span the picture.
  double gridSpacing() const {
    if (settings.gridSpacing != automatic) {
      return settings.gridSpacing;
    }
    return roundNumberBelow(camera.distance() / 22);
  }

  /// Of the square at the bottom left that shows the world's axes, in the picture's pixels.
  int axesSide() const {
    return std::min(static_cast<int>(112 * scale), std::min(width, height) / 3);
  }

  /// The same picture at another size, without any emphasis.
  View resized(int newWidth, int newHeight) const {
    const double factor =
        std::min(static_cast<double>(newWidth) / width, static_cast<double>(newHeight) / height);
    return {settings, camera, newWidth, newHeight, std::max(1.0, scale * factor), {}, units};
  }
};

/// In the picture's pixels, from the top left.
struct PointerState {
  float x = -1;
  float y = -1;
  bool isPressed = false;
};

struct OverlayInput {
  PointerState pointer;
  double framesPerSecond = 0;
};

/// A click in the overlay asks for this. The overlay itself changes nothing.
struct SettingRequest {
  std::string name;
  bool value = false;
};

struct PixelRectangle {
  float left = 0;
  float top = 0;
  float right = 0;
  float bottom = 0;
};

struct Frame {
  Image image;
  double time = 0;
  Camera camera;
  Quality quality = Quality::Best;
  PixelRectangle overlay;  ///< Clicks in here are the overlay's.
  std::vector<SettingRequest> requests;
};

/// OpenGL cannot be had, or cannot do what was asked.
class RenderError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

}  // namespace pivotry
