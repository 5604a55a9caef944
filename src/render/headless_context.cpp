#include "render/headless_context.hpp"

#include <epoxy/egl.h>

#include <array>
#include <vector>

#include "backend/system.hpp"
#include "world/input_error.hpp"

namespace cruor {
namespace {

/// Mesa's software driver reads the work of every context as it flushes one, and may crash if
/// another thread is drawing. It uses every core for one picture anyway.
std::recursive_mutex driver;

bool offers(const char* extension) { return epoxy_has_egl_extension(EGL_NO_DISPLAY, extension); }

/// Epoxy ends the process if it has EGL, but neither of these.
bool has_gl_library() { return loads_library("libOpenGL.so.0") || loads_library("libGL.so.1"); }

std::vector<EGLDeviceEXT> graphics_cards() {
  if (!offers("EGL_EXT_platform_device")) return {};
  std::vector<EGLDeviceEXT> devices(16);
  EGLint count = 0;
  eglQueryDevicesEXT(static_cast<EGLint>(devices.size()), devices.data(), &count);
  devices.resize(count);
  std::erase_if(devices, [](EGLDeviceEXT device) {
    const char* extensions = eglQueryDeviceStringEXT(device, EGL_EXTENSIONS);
    return epoxy_extension_in_string(extensions, "EGL_MESA_device_software");
  });
  return devices;
}

}  // namespace

HeadlessContext::HeadlessContext() : turn_(driver) {
  if (epoxy_has_egl() && has_gl_library() && offers("EGL_EXT_platform_base")) {
    for (EGLDeviceEXT card : graphics_cards()) {
      if (open(EGL_PLATFORM_DEVICE_EXT, card)) return;
    }
    if (offers("EGL_MESA_platform_surfaceless") && open(EGL_PLATFORM_SURFACELESS_MESA, nullptr)) {
      return;
    }
  }
  throw InputError("",
                   "pictures need OpenGL 4.1 through EGL, and none was found. Install a driver (on "
                   "Debian: apt install libegl1 libegl-mesa0 libgl1-mesa-dri libopengl0), or ask "
                   "for no pictures, as with --write particles,surface");
}

bool HeadlessContext::open(unsigned platform, void* device) {
  display_ = eglGetPlatformDisplayEXT(platform, device, nullptr);
  if (!eglInitialize(display_, nullptr, nullptr) || !eglBindAPI(EGL_OPENGL_API)) return false;
  constexpr std::array<EGLint, 7> version = {EGL_CONTEXT_MAJOR_VERSION,
                                             4,
                                             EGL_CONTEXT_MINOR_VERSION,
                                             1,
                                             EGL_CONTEXT_OPENGL_PROFILE_MASK,
                                             EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT,
                                             EGL_NONE};
  context_ = eglCreateContext(display_, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, version.data());
  if (context_ == EGL_NO_CONTEXT) return false;
  if (make_current()) return true;
  eglDestroyContext(display_, context_);
  return false;
}

// The display is left initialised, as every context in the process shares it.
HeadlessContext::~HeadlessContext() {
  if (!turn_) turn_.lock();
  eglDestroyContext(display_, context_);
  release();
}

bool HeadlessContext::make_current() {
  if (!turn_) turn_.lock();
  return eglBindAPI(EGL_OPENGL_API) &&
         eglMakeCurrent(display_, EGL_NO_SURFACE, EGL_NO_SURFACE, context_);
}

void HeadlessContext::release() {
  eglMakeCurrent(display_, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
  // A pool's thread may end while the process unloads EGL, and both would free its state.
  eglReleaseThread();
  if (turn_) turn_.unlock();
}

}  // namespace cruor
