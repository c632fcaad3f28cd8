#pragma once

#include <array>
#include <deque>
#include <filesystem>
#include <map>
#include <memory>
#include <vector>

#include <imgui.h>

#include "populace/image.h"
#include "populace/result.h"
#include "populace/space.h"

struct GLFWwindow;

namespace populace::window {

/// What one frame is told, besides what ImGui is.
struct Input {
    std::vector<glm::vec2> trail;  ///< Every place that the pointer passed, in order.
    std::vector<std::filesystem::path> dropped;
    bool closing = false;
};

/// The desktop window, with ImGui in it.
///
/// This ImGui samples input once a frame, and so would miss a quick click. The shell queues events,
/// and hands over one press or release a frame.
class Shell {
public:
    [[nodiscard]] static Result<std::unique_ptr<Shell>> create();

    explicit Shell(GLFWwindow* window);
    Shell(const Shell&) = delete;
    Shell& operator=(const Shell&) = delete;
    ~Shell();

    /// Waits for an event, or that many seconds.
    [[nodiscard]] Input begin_frame(double patience);
    void end_frame();

    /// Ends that wait. Any thread may call it.
    static void wake();

    void set_title(const std::string& title);

    /// The texture lasts while each frame asks for it.
    [[nodiscard]] ImTextureID texture(const std::shared_ptr<const Image>& image);

private:
    struct Event {
        enum class Kind { move, button, scroll, key, text };

        Kind kind = Kind::move;
        glm::vec2 amount{0.0F};
        int code = 0;
        int action = 0;
        int modifiers = 0;
    };

    struct Texture {
        unsigned name = 0;
        bool used = true;
    };

    void listen();
    void hand_over_events();

    GLFWwindow* window_;
    std::string title_;
    std::deque<Event> events_;
    Input input_;
    glm::vec2 pointer_{-1.0F};
    std::array<bool, 3> buttons_{};
    int modifiers_ = 0;
    int frames_owed_ = 3;  ///< ImGui takes a few to settle after an event.
    float scale_ = 0.0F;
    std::map<std::shared_ptr<const Image>, Texture> textures_;
};

}  // namespace populace::window
