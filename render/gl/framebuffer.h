#pragma once

#include <epoxy/gl.h>

#include "render/image.h"

namespace pivotry {

/// Colour, depth and stencil, off the screen. It is freed with its context.
class Framebuffer {
 public:
  explicit Framebuffer(int samples);

  /// Makes it the target, at this size. Throws RenderError if the driver cannot.
  void bind(int width, int height);

  /// Averages the samples into `target`, and makes that the target.
  void resolveInto(Framebuffer& target) const;

  Image read() const;

 private:
  int samples_;
  int width_ = 0;
  int height_ = 0;
  GLuint id_ = 0;
  GLuint color_ = 0;
  GLuint depth_ = 0;
};

}  // namespace pivotry
