#include "render/gl/framebuffer.h"

#include <algorithm>

#include <fmt/core.h>

#include "render/view.h"

namespace pivotry {

Framebuffer::Framebuffer(int samples) : samples_(samples) {
  glGenFramebuffers(1, &id_);
  glGenRenderbuffers(1, &color_);
  glGenRenderbuffers(1, &depth_);
}

void Framebuffer::bind(int width, int height) {
  glBindFramebuffer(GL_FRAMEBUFFER, id_);
  glViewport(0, 0, width, height);
  if (width == width_ && height == height_) {
    return;
  }
  const auto attach = [&](GLuint buffer, GLenum format, GLenum attachment) {
    glBindRenderbuffer(GL_RENDERBUFFER, buffer);
    glRenderbufferStorageMultisample(GL_RENDERBUFFER, samples_, format, width, height);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, buffer);
  };
  attach(color_, GL_RGBA8, GL_COLOR_ATTACHMENT0);
  attach(depth_, GL_DEPTH24_STENCIL8, GL_DEPTH_STENCIL_ATTACHMENT);
  const bool isUsable = glGetError() == GL_NO_ERROR &&
                        glCheckFramebufferStatus(GL_FRAMEBUFFER) == GL_FRAMEBUFFER_COMPLETE;
  width_ = isUsable ? width : 0;
  height_ = isUsable ? height : 0;
  if (!isUsable) {
    throw RenderError(
        fmt::format("The graphics driver cannot draw {}x{} pixels. Choose a smaller "
                    "size, or switch openGL.antialiasing off.",
                    width, height));
  }
}

void Framebuffer::resolveInto(Framebuffer& target) const {
  target.bind(width_, height_);
  glBindFramebuffer(GL_READ_FRAMEBUFFER, id_);
  glBlitFramebuffer(0, 0, width_, height_, 0, 0, width_, height_, GL_COLOR_BUFFER_BIT, GL_NEAREST);
}

Image Framebuffer::read() const {
  const std::ptrdiff_t rowSize = std::ptrdiff_t{4} * width_;
  Image image{width_, height_, std::vector<std::uint8_t>(rowSize * height_)};
  glBindFramebuffer(GL_READ_FRAMEBUFFER, id_);
  glReadPixels(0, 0, width_, height_, GL_RGBA, GL_UNSIGNED_BYTE, image.rgba.data());
  for (int row = 0; row < height_ / 2; ++row) {  // OpenGL's rows run from the bottom.
    const auto upper = image.rgba.begin() + row * rowSize;
    std::swap_ranges(upper, upper + rowSize, image.rgba.end() - (row + 1) * rowSize);
  }
  return image;
}

}  // namespace pivotry
