#pragma once

#include <functional>
#include <memory>
#include <string>

#include "populace/internal/editor.h"
#include "populace/renderer.h"

namespace populace {

struct ViewportOptions {
    Viewpoint camera;
    std::uint32_t width = 1280;
    std::uint32_t height = 720;
    FoliageQuality foliage = FoliageQuality::high;
    bool playing = true;    ///< Wind and animation.
    bool dragging = false;  ///< More changes are coming, so frames should stay quick.
    bool outfit = false;    ///< Shows the outfit walking at the origin, 1.8 m tall, not the map.
};

struct ViewportFrame {
    Image picture;       ///< Smaller than was asked for, if it is rough.
    bool rough = false;  ///< Detail was lowered to keep up. A full frame follows once all is still.
    Viewpoint camera;
    bool outfit = false;
    FrameReport report;
    std::size_t plants = 0;          ///< All that are not hidden, in the picture or not.
    std::uint32_t outfit_draws = 0;  ///< Of the outfit alone.
    std::string device;
};

/// Draws an editor's scene on a thread of its own, so a slow frame never holds up the tools. Link
/// the target `populace::edit`.
class Viewport {
public:
    /// That thread calls `drawn` after each frame or thumbnail.
    explicit Viewport(std::function<void()> drawn = {}, unsigned threads = 0);
    Viewport(const Viewport&) = delete;
    Viewport& operator=(const Viewport&) = delete;
    ~Viewport();

    /// Call it each frame. It returns at once, and borrows nothing.
    void show(const Editor& editor, const ViewportOptions& options);

    /// The latest, or null before the first.
    [[nodiscard]] Result<std::shared_ptr<const ViewportFrame>> frame() const;

    /// Waits for a full frame of what was last shown.
    [[nodiscard]] Result<std::shared_ptr<const ViewportFrame>> wait();

    /// Of a plant's or a building's model, as the editor names it. Null until it is drawn.
    [[nodiscard]] std::shared_ptr<const Image> thumbnail(const std::string& model) const;

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace populace
