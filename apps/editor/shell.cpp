#include "apps/editor/shell.h"

#include <algorithm>
#include <cstdlib>
#include <utility>

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>
#include <backends/imgui_impl_glfw.h>
#include <backends/imgui_impl_opengl3.h>
#include <epoxy/gl.h>

#include "apps/editor/theme.h"

namespace populace::window {
namespace {

tl::unexpected<Error> no_window(std::string remedy) {
    const char* text = nullptr;
    glfwGetError(&text);
    Error error{{},
                std::string("no window can be opened: ") + (text != nullptr ? text : "unknown"),
                std::move(remedy)};
    glfwTerminate();
    return tl::unexpected(std::move(error));
}

Shell& shell_of(GLFWwindow* window) {
    return *static_cast<Shell*>(glfwGetWindowUserPointer(window));
}

/// X11 gives the modifiers as they were before the key.
int modifiers_after(int key, int action, int modifiers) {
    const int own = key == GLFW_KEY_LEFT_SHIFT || key == GLFW_KEY_RIGHT_SHIFT ? GLFW_MOD_SHIFT
                    : key == GLFW_KEY_LEFT_CONTROL || key == GLFW_KEY_RIGHT_CONTROL
                        ? GLFW_MOD_CONTROL
                    : key == GLFW_KEY_LEFT_ALT ? GLFW_MOD_ALT
                                               : 0;
    return action == GLFW_RELEASE ? modifiers & ~own : modifiers | own;
}

}  // namespace

Result<std::unique_ptr<Shell>> Shell::create() {
    if (glfwInit() == GLFW_FALSE)
        return no_window("run it on a desktop; every other command works without a display");
    int width = 1920, height = 1080;
    if (GLFWmonitor* monitor = glfwGetPrimaryMonitor())
        glfwGetMonitorWorkarea(monitor, nullptr, nullptr, &width, &height);
    const bool roomy = width > 1920;
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
    glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
    glfwWindowHint(GLFW_DEPTH_BITS, 0);
    glfwWindowHint(GLFW_STENCIL_BITS, 0);
    GLFWwindow* window =
        glfwCreateWindow(roomy ? width * 4 / 5 : width, roomy ? height * 4 / 5 : height, "Populace",
                         nullptr, nullptr);
    if (window == nullptr)
        return no_window("install a GPU driver, or Mesa's: apt install libgl1 libgl1-mesa-dri");
    return std::make_unique<Shell>(window);
}

Shell::Shell(GLFWwindow* window) : window_(window) {
    glfwSetWindowSizeLimits(window, 640, 400, GLFW_DONT_CARE, GLFW_DONT_CARE);
    glfwMakeContextCurrent(window);
    glfwSwapInterval(1);
    ImGui::CreateContext();
    ImGui::GetIO().IniFilename = nullptr;
    ImGui_ImplGlfw_InitForOpenGL(window, false);
    ImGui_ImplOpenGL3_Init("#version 330 core");
    listen();
}

Shell::~Shell() {
    ImGui_ImplOpenGL3_Shutdown();
    ImGui_ImplGlfw_Shutdown();
    ImGui::DestroyContext();
    glfwDestroyWindow(window_);
    glfwTerminate();
}

void Shell::listen() {
    using Kind = Event::Kind;
    glfwSetWindowUserPointer(window_, this);
    glfwSetCursorPosCallback(window_, [](GLFWwindow* w, double x, double y) {
        shell_of(w).events_.push_back({Kind::move, {x, y}});
    });
    glfwSetMouseButtonCallback(window_, [](GLFWwindow* w, int button, int action, int modifiers) {
        if (button < 3)
            shell_of(w).events_.push_back({Kind::button, {}, button, action, modifiers});
    });
    glfwSetScrollCallback(window_, [](GLFWwindow* w, double x, double y) {
        shell_of(w).events_.push_back({Kind::scroll, {x, y}});
    });
    glfwSetKeyCallback(window_, [](GLFWwindow* w, int key, int, int action, int modifiers) {
        if (key >= 0 && action != GLFW_REPEAT)
            shell_of(w).events_.push_back(
                {Kind::key, {}, key, action, modifiers_after(key, action, modifiers)});
    });
    glfwSetCharCallback(window_, [](GLFWwindow* w, unsigned code) {
        shell_of(w).events_.push_back({Kind::text, {}, static_cast<int>(code)});
    });
    glfwSetDropCallback(window_, [](GLFWwindow* w, int count, const char** paths) {
        std::vector<std::filesystem::path>& dropped = shell_of(w).input_.dropped;
        dropped.insert(dropped.end(), paths, paths + count);
    });
}

void Shell::hand_over_events() {
    ImGuiIO& io = ImGui::GetIO();
    for (bool first = true, done = false; !events_.empty() && !done; first = false) {
        const Event event = events_.front();
        if (event.kind == Event::Kind::button || event.kind == Event::Kind::key) {
            if (!first) break;
            modifiers_ = event.modifiers;
            done = true;
        }
        events_.pop_front();
        frames_owed_ = 3;
        const bool down = event.action == GLFW_PRESS;
        if (event.kind == Event::Kind::move) input_.trail.push_back(pointer_ = event.amount);
        if (event.kind == Event::Kind::button) buttons_[event.code] = down;
        if (event.kind == Event::Kind::scroll) io.MouseWheel += event.amount.y;
        if (event.kind == Event::Kind::text) io.AddInputCharacter(event.code);
        if (event.kind != Event::Kind::key) continue;
        // Shortcuts go by the letter on the key, and flying by its place.
        const char* name = glfwGetKeyName(event.code, 0);
        const int letter =
            name != nullptr && name[0] >= 'a' && name[0] <= 'z' ? name[0] - 'a' + 'A' : event.code;
        if (!down) io.KeysDown[letter] = false;
        io.KeysDown[down && !buttons_[1] ? letter : event.code] = down;
    }
    io.MousePos = {pointer_.x, pointer_.y};
    std::ranges::copy(buttons_, io.MouseDown);
    io.KeyShift = (modifiers_ & GLFW_MOD_SHIFT) != 0;
    io.KeyCtrl = (modifiers_ & GLFW_MOD_CONTROL) != 0;
    io.KeyAlt = (modifiers_ & GLFW_MOD_ALT) != 0;
}

Input Shell::begin_frame(double patience) {
    const bool owed = !events_.empty() || frames_owed_ > 0;
    frames_owed_ -= frames_owed_ > 0 ? 1 : 0;
    owed ? glfwPollEvents() : glfwWaitEventsTimeout(patience);
    float scale = 1.0F;
    glfwGetWindowContentScale(window_, &scale, nullptr);
    if (const char* chosen = std::getenv("POPULACE_SCALE")) scale = std::strtof(chosen, nullptr);
    scale = scale >= 0.5F ? std::min(scale, 4.0F) : 1.0F;
    if (std::exchange(scale_, scale) != scale) {
        apply_theme(scale);
        ImGui_ImplOpenGL3_DestroyDeviceObjects();
    }
    ImGui_ImplOpenGL3_NewFrame();
    ImGui_ImplGlfw_NewFrame();
    hand_over_events();
    ImGui::NewFrame();
    input_.closing = glfwWindowShouldClose(window_) == GLFW_TRUE;
    glfwSetWindowShouldClose(window_, GLFW_FALSE);
    return std::exchange(input_, {});
}

void Shell::end_frame() {
    ImGui::Render();
    glClear(GL_COLOR_BUFFER_BIT);
    ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
    glfwSwapBuffers(window_);
    for (auto entry = textures_.begin(); entry != textures_.end();) {
        const bool used = std::exchange(entry->second.used, false);
        if (!used) glDeleteTextures(1, &entry->second.name);
        entry = used ? std::next(entry) : textures_.erase(entry);
    }
}

void Shell::wake() {
    glfwPostEmptyEvent();
}

void Shell::set_title(const std::string& title) {
    if (std::exchange(title_, title) != title) glfwSetWindowTitle(window_, title.c_str());
}

ImTextureID Shell::texture(const std::shared_ptr<const Image>& image) {
    Texture& texture = textures_[image];
    texture.used = true;
    if (texture.name == 0) {
        glGenTextures(1, &texture.name);
        glBindTexture(GL_TEXTURE_2D, texture.name);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
        glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, static_cast<GLsizei>(image->width),
                     static_cast<GLsizei>(image->height), 0, GL_RGBA, GL_UNSIGNED_BYTE,
                     image->pixels.data());
    }
    return reinterpret_cast<ImTextureID>(std::uintptr_t{texture.name});
}

}  // namespace populace::window
