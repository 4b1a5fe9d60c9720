#include "render/gl/context.h"

#include <array>

#include <epoxy/egl.h>

#include "render/view.h"

namespace pivotry {

// Mesa's surfaceless platform picks the GPU, or else llvmpipe. Other drivers list their devices.
GlContext::GlContext() {
  const auto has = [](const char* extension) {
    return epoxy_has_egl() && epoxy_has_egl_extension(EGL_NO_DISPLAY, extension);
  };
  if (has("EGL_MESA_platform_surfaceless") &&
      tryDisplay(eglGetPlatformDisplayEXT(EGL_PLATFORM_SURFACELESS_MESA, nullptr, nullptr))) {
    return;
  }
  std::array<EGLDeviceEXT, 16> devices{};
  EGLint deviceCount = 0;
  if (has("EGL_EXT_platform_device")) {
    eglQueryDevicesEXT(devices.size(), devices.data(), &deviceCount);
  }
  for (int device = 0; device < deviceCount; ++device) {
    if (tryDisplay(
            eglGetPlatformDisplayEXT(EGL_PLATFORM_DEVICE_EXT, devices.at(device), nullptr))) {
      return;
    }
  }
  throw RenderError(
      "OpenGL 3.3 is not available through EGL, so nothing can be drawn. On Debian, install "
      "libegl-mesa0 and libgl1-mesa-dri.");
}

// The display is never terminated: it is one for the whole process.
GlContext::~GlContext() {
  eglMakeCurrent(display_, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
  eglDestroyContext(display_, context_);
}

bool GlContext::tryDisplay(void* display) {
  // clang-format off
  constexpr std::array<EGLint, 7> attributes = {
      EGL_CONTEXT_MAJOR_VERSION, 3,
      EGL_CONTEXT_MINOR_VERSION, 3,
      EGL_CONTEXT_OPENGL_PROFILE_MASK, EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT,
      EGL_NONE};
  // clang-format on
  if (display == EGL_NO_DISPLAY || eglInitialize(display, nullptr, nullptr) == EGL_FALSE ||
      eglBindAPI(EGL_OPENGL_API) == EGL_FALSE) {
    return false;
  }
  display_ = display;
  context_ = eglCreateContext(display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, attributes.data());
  if (context_ == EGL_NO_CONTEXT) {
    return false;
  }
  if (eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, context_) == EGL_FALSE) {
    eglDestroyContext(display, context_);
    return false;
  }
  return true;
}

}  // namespace pivotry
