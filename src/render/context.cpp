#include "render/context.h"

#include <array>
#include <cstring>
#include <vector>

#include <epoxy/egl.h>
#include <epoxy/gl.h>

#include "core/fail.h"

namespace populace::render {
namespace {

constexpr const char* install_driver =
    "install a GPU driver, or Mesa's software one: apt install libegl1 libegl-mesa0 "
    "libgl1-mesa-dri libopengl0";

bool lists(const char* extensions, const char* name) {
    return extensions != nullptr && std::strstr(extensions, name) != nullptr;
}

/// Looked up by hand, since epoxy aborts when a driver lacks a function.
template <class Function>
Function look_up(const char* name) {
    return reinterpret_cast<Function>(eglGetProcAddress(name));
}

std::vector<EGLDisplay> candidate_displays() {
    const char* extensions = eglQueryString(EGL_NO_DISPLAY, EGL_EXTENSIONS);
    const auto get_display = look_up<PFNEGLGETPLATFORMDISPLAYEXTPROC>("eglGetPlatformDisplayEXT");
    const auto list_devices = look_up<PFNEGLQUERYDEVICESEXTPROC>("eglQueryDevicesEXT");
    const auto describe = look_up<PFNEGLQUERYDEVICESTRINGEXTPROC>("eglQueryDeviceStringEXT");
    std::vector<EGLDisplay> displays;
    if (get_display == nullptr) return displays;

    std::array<EGLDeviceEXT, 16> devices{};
    EGLint count = 0;
    if (lists(extensions, "EGL_EXT_platform_device") && list_devices != nullptr &&
        describe != nullptr) {
        list_devices(devices.size(), devices.data(), &count);
    }
    for (EGLint i = 0; i < count; ++i) {
        if (lists(describe(devices[i], EGL_EXTENSIONS), "EGL_MESA_device_software")) continue;
        displays.push_back(get_display(EGL_PLATFORM_DEVICE_EXT, devices[i], nullptr));
    }
    if (lists(extensions, "EGL_MESA_platform_surfaceless")) {
        displays.push_back(get_display(EGL_PLATFORM_SURFACELESS_MESA, nullptr, nullptr));
    }
    return displays;
}

EGLContext try_context(EGLDisplay display) {
    if (display == EGL_NO_DISPLAY || eglInitialize(display, nullptr, nullptr) == EGL_FALSE ||
        eglBindAPI(EGL_OPENGL_API) == EGL_FALSE) {
        return EGL_NO_CONTEXT;
    }
    const std::array<EGLint, 5> wanted{EGL_SURFACE_TYPE, EGL_PBUFFER_BIT, EGL_RENDERABLE_TYPE,
                                       EGL_OPENGL_BIT, EGL_NONE};
    EGLConfig config = nullptr;
    EGLint found = 0;
    eglChooseConfig(display, wanted.data(), &config, 1, &found);
    // Drivers answer a request for 3.3 with the newest version that is compatible with it.
    const std::array<EGLint, 7> version{EGL_CONTEXT_MAJOR_VERSION,
                                        3,
                                        EGL_CONTEXT_MINOR_VERSION,
                                        3,
                                        EGL_CONTEXT_OPENGL_PROFILE_MASK,
                                        EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT,
                                        EGL_NONE};
    EGLContext context = eglCreateContext(display, config, EGL_NO_CONTEXT, version.data());
    if (context != EGL_NO_CONTEXT &&
        eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, context) == EGL_FALSE) {
        eglDestroyContext(display, context);
        return EGL_NO_CONTEXT;
    }
    return context;
}

}  // namespace

Result<std::unique_ptr<Context>> Context::create() {
    if (!epoxy_has_egl())
        return fail("there is no OpenGL driver: libEGL is missing", install_driver);
    for (EGLDisplay display : candidate_displays()) {
        if (EGLContext context = try_context(display); context != EGL_NO_CONTEXT) {
            return std::make_unique<Context>(display, context);
        }
    }
    return fail("there is no OpenGL driver: EGL found no device with OpenGL 3.3", install_driver);
}

Context::Context(void* display, void* context)
    : display_(display),
      context_(context),
      device_(reinterpret_cast<const char*>(glGetString(GL_RENDERER))) {}

// The display stays initialised: it belongs to the process, and other contexts may be using it.
Context::~Context() {
    if (eglGetCurrentContext() == context_) {
        eglMakeCurrent(display_, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
    }
    eglDestroyContext(display_, context_);
}

void Context::make_current() const {
    if (eglGetCurrentContext() == context_) return;
    eglBindAPI(EGL_OPENGL_API);
    eglMakeCurrent(display_, EGL_NO_SURFACE, EGL_NO_SURFACE, context_);
}

bool Context::is_software() const {
    return lists(device_.c_str(), "llvmpipe") || lists(device_.c_str(), "softpipe") ||
           lists(device_.c_str(), "SwiftShader");
}

Result<void> check_gl(const char* doing) {
    const GLenum code = glGetError();
    if (code == GL_NO_ERROR) return {};
    if (code == GL_OUT_OF_MEMORY) {
        return fail(fmt::format("the GPU ran out of memory while {}", doing),
                    "use a smaller picture, a lower quality or fewer characters");
    }
    return fail(fmt::format("OpenGL reported error {:#06x} while {}", code, doing),
                "update the driver; if the error stays, report it");
}

}  // namespace populace::render
