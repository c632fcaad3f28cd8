#pragma once

#include <memory>
#include <utility>

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>

#include "apps/editor/file_picker.h"
#include "apps/editor/messages.h"
#include "apps/editor/navigator.h"
#include "apps/editor/shell.h"
#include "apps/editor/widgets.h"
#include "populace/internal/viewport.h"

namespace populace::window {

/// What the tools work with. It lasts as long as the open file.
struct Desk {
    Editor editor;
    Shell& shell;
    Viewport& viewport;
    FilePicker& picker;
    Messages& messages;

    Lens lens;  ///< Of the picture that is on screen, which may lag the camera.
    std::shared_ptr<const ViewportFrame> frame;
    bool in_step = false;

    /// Runs a command, and shows its error. Those of one drag are one step of the history.
    template <class Command>
    auto run(const Command& command) {
        if (ImGui::IsAnyItemActive() && !std::exchange(in_step, true)) editor.begin_step();
        auto result = command();
        if (!result) messages.add(result.error());
        return result;
    }

    void add_to_cast(const std::filesystem::path& file) {
        EditedCast cast = editor.cast();
        cast.characters.push_back(file.string());
        run([&] { return editor.set_cast(cast); });
    }

    [[nodiscard]] std::optional<GroundPoint> ground_at(const glm::vec2& pixel) const {
        return editor.pick(lens.camera.eye, lens.ray(pixel));
    }

    /// The line between two points, laid on the ground.
    [[nodiscard]] std::vector<glm::dvec3> draped(const glm::dvec3& from, const glm::dvec3& to,
                                                 int pieces) const {
        std::vector<glm::dvec3> line;
        for (int i = 0; i <= pieces; ++i)
            line.push_back(lifted(glm::mix(from, to, double(i) / pieces)));
        return line;
    }

    /// The point at the height of the ground, if there is any.
    [[nodiscard]] glm::dvec3 lifted(const glm::dvec3& point) const {
        return editor.ground_over(point).value_or(GroundPoint{point}).position;
    }

    [[nodiscard]] ImTextureID thumbnail(const std::string& model) const {
        const std::shared_ptr<const Image> image = viewport.thumbnail(model);
        return image ? shell.texture(image) : nullptr;
    }
};

/// The left button in the viewport, when it is not moving the camera.
struct Touch {
    bool hovers = false;
    bool begins = false;
    bool holds = false;  ///< Also as it begins.
    std::span<const glm::vec2> trail;
};

struct Sphere {
    glm::dvec3 centre;
    double radius;
};

/// The files that a tool takes, as in `FilePicker::Request`.
struct Wanted {
    const char* title;  ///< Null if it takes none.
    std::string extensions;
};

/// A panel, and what it does in the viewport. It keeps only what is selected.
class Toolbox {
public:
    explicit Toolbox(Desk& desk) : desk_(desk), editor_(desk.editor) {}
    Toolbox(const Toolbox&) = delete;
    Toolbox& operator=(const Toolbox&) = delete;
    virtual ~Toolbox() = default;

    virtual void panel() = 0;
    virtual void work(const Touch& touch) = 0;

    /// Takes a file that was dropped or picked.
    virtual void add(const std::filesystem::path& file) = 0;
    [[nodiscard]] virtual Wanted wanted() const = 0;

    /// A line for the status bar.
    [[nodiscard]] virtual const char* help() const = 0;

    /// Around what is selected.
    [[nodiscard]] virtual std::optional<Sphere> focus() const { return {}; }

    /// What Ctrl+S does.
    virtual void save() { editor_.save(); }

    void ask_for_file() {
        if (const auto [title, extensions] = wanted(); title != nullptr)
            desk_.picker.ask({title, extensions, [this](const auto& file) { add(file); }});
    }

protected:
    Desk& desk_;
    Editor& editor_;
};

[[nodiscard]] std::unique_ptr<Toolbox> make_plants_tool(Desk& desk);
[[nodiscard]] std::unique_ptr<Toolbox> make_buildings_tool(Desk& desk);
[[nodiscard]] std::unique_ptr<Toolbox> make_roads_tool(Desk& desk);
[[nodiscard]] std::unique_ptr<Toolbox> make_wardrobe_tool(Desk& desk);
[[nodiscard]] std::unique_ptr<Toolbox> make_crowds_tool(Desk& desk);

[[nodiscard]] inline std::optional<Sphere> sphere_around(std::span<const glm::dvec3> points) {
    if (points.empty()) return std::nullopt;
    glm::dvec3 low = points[0], high = low;
    for (const glm::dvec3& point : points) low = glm::min(low, point), high = glm::max(high, point);
    return Sphere{(low + high) / 2.0, glm::distance(low, high) / 2};
}

}  // namespace populace::window
