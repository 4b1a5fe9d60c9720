#pragma once

namespace pivotry {

/// An OpenGL 3.3 core context with no window, current on the thread that made it for as long as it
/// lives. It comes from EGL, so it needs no display. Throws RenderError.
class GlContext {
 public:
  GlContext();
  ~GlContext();
  GlContext(const GlContext&) = delete;
  GlContext& operator=(const GlContext&) = delete;

 private:
  bool tryDisplay(void* display);

  void* display_ = nullptr;
  void* context_ = nullptr;
};

}  // namespace pivotry
