#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "populace/avatar.h"
#include "populace/internal/edited.h"
#include "populace/map.h"
#include "populace/planting.h"

namespace populace {

struct EditorNotice {
    enum class Level { done, warning, error };

    Level level = Level::done;
    std::string text;

    bool operator==(const EditorNotice&) const = default;
};

struct EditorProgress {
    std::string task;
    float share = 0.0F;   ///< That is done, from 0 to 1.
    bool baking = false;  ///< The task is for the cast.
};

/// An open file, with commands that can be undone. It is in `populace::edit`;
/// docs/editor.md is its guide.
///
/// It needs no window. Use it from one thread: slow work runs on threads of its own, and takes
/// effect in `update`. A command that fails changes nothing. One that names a new file takes effect
/// once that has been read, as a step of its own, and otherwise gives a notice. What a call returns
/// by reference lasts until the next call that is not const.
class Editor {
public:
    enum class Kind {
        world,      ///< A still model or a heightmap opens as the ground of `NAME.world.json`.
        field,      ///< It has only plants.
        character,  ///< A skinned model or a wardrobe. It has only an outfit.
    };

    /// Reads the file and its fields, but not yet their models. `threads` is as for a thread pool.
    [[nodiscard]] static Result<Editor> open(const std::filesystem::path& file,
                                             unsigned threads = 0);

    Editor(Editor&&) noexcept;
    Editor& operator=(Editor&&) noexcept;

    /// Waits for a save or an export, and stops all other work. Any autosave stays.
    ~Editor();

    [[nodiscard]] Kind kind() const;
    [[nodiscard]] const std::filesystem::path& file() const;

    // Background work.

    /// Call it each frame. It takes in finished work, starts more, and returns what has happened.
    std::vector<EditorNotice> update();

    /// `update`, until there is nothing left to do. It looks for changed files at once.
    std::vector<EditorNotice> wait();

    [[nodiscard]] std::optional<EditorProgress> progress() const;

    /// Stops all work but saving, until `resume` or the next change.
    void cancel();
    void resume();
    [[nodiscard]] bool cancelled() const;

    /// Whether the ground, or the character, has been loaded.
    [[nodiscard]] bool ready() const;

    /// Why it cannot be.
    [[nodiscard]] std::optional<Error> failure() const;

    /// What is now wrong with the scene.
    [[nodiscard]] std::vector<EditorNotice> problems() const;

    // History.

    /// The commands between these two are one step.
    void begin_step();
    void end_step();

    /// Ends the step, and takes its commands back.
    void cancel_step();

    /// The names of the steps, or empty if there is none.
    [[nodiscard]] std::string next_undo() const;
    [[nodiscard]] std::string next_redo() const;
    void undo();
    void redo();

    // Files.

    /// For a character: whether its outfit has changed and not been exported.
    [[nodiscard]] bool modified() const;

    /// Writes all the files that have changed, or none of them, and then gives a notice. It saves
    /// what there is now or, if plants are being scattered, once they are. If that fails, the
    /// editor is still `modified` when it has stopped `saving`.
    void save();
    [[nodiscard]] bool saving() const;

    /// Whether an editor left unsaved work. Nothing is autosaved until one of the next two is
    /// called.
    [[nodiscard]] bool can_recover() const;
    [[nodiscard]] Result<void> recover();
    void discard_autosave();

    // Maps.

    [[nodiscard]] std::vector<std::string> maps() const;
    [[nodiscard]] std::uint32_t map() const;
    [[nodiscard]] Result<void> set_map(std::uint32_t index);

    /// The map's own, and then one that sees all its ground.
    [[nodiscard]] std::vector<Viewpoint> cameras() const;

    /// These see the ground as the roads have cut it.
    [[nodiscard]] std::optional<GroundPoint> pick(const glm::dvec3& origin,
                                                  const glm::dvec3& direction) const;

    /// The highest at the point's x and z.
    [[nodiscard]] std::optional<GroundPoint> ground_over(const glm::dvec3& point) const;

    // Plants.

    /// The layers and species of the map's rules and of its painted fields. It names no ground.
    [[nodiscard]] const FieldSetup& palette() const;
    [[nodiscard]] Result<void> add_species(const std::filesystem::path& model);
    [[nodiscard]] Result<void> remove_species(std::uint32_t index);

    /// Names, models, masks and areas, and the layer that a species is in, stay as they are. Plants
    /// are scattered again, but what was painted or erased stays so.
    [[nodiscard]] Result<void> set_species(std::uint32_t index, const Species& species);
    [[nodiscard]] Result<void> set_layer(std::uint32_t index, const Layer& layer);

    /// Within a step it continues from the last point, if it is `joined`. The dabs are then made
    /// by `update`, as many as fit a frame, and by `end_step`.
    [[nodiscard]] Result<void> paint(const Brush& brush, const glm::dvec3& point,
                                     bool joined = true);

    // Buildings.

    /// From a corner of the logic grid, as `(x, 0, z)`, to the world.
    [[nodiscard]] glm::dmat4 grid() const;
    [[nodiscard]] std::span<const EditedBuilding> buildings() const;
    [[nodiscard]] Result<void> add_building(const std::filesystem::path& model, glm::ivec2 at,
                                            float heading = 0.0F);
    [[nodiscard]] Result<void> move_building(std::uint32_t index, glm::ivec2 at, float heading);
    [[nodiscard]] Result<void> remove_building(std::uint32_t index);

    // Roads. Bridges, tunnels and crowds keep their places as points come and go.

    [[nodiscard]] std::span<const EditedRoad> roads() const;
    [[nodiscard]] Result<void> add_road(const glm::dvec3& from, const glm::dvec3& to);

    /// Its name and its number of points stay, except for the handles that a new `curve` needs.
    [[nodiscard]] Result<void> set_road(std::uint32_t index, const EditedRoad& road);

    /// The crowds that walk on it go too.
    [[nodiscard]] Result<void> remove_road(std::uint32_t index);

    /// A point takes its handles along.
    [[nodiscard]] Result<void> move_road_point(std::uint32_t road, std::uint32_t point,
                                               const glm::dvec3& position);

    /// These add a point where the road passes nearest, or after its last, and return its index.
    [[nodiscard]] Result<std::uint32_t> insert_road_point(std::uint32_t road,
                                                          const glm::dvec3& position);
    [[nodiscard]] Result<std::uint32_t> append_road_point(std::uint32_t road,
                                                          const glm::dvec3& position);

    /// A handle cannot go, so it is made smooth again.
    [[nodiscard]] Result<void> remove_road_point(std::uint32_t road, std::uint32_t point);

    // Crowds.

    [[nodiscard]] EditedCast cast() const;

    /// Any change bakes it again.
    [[nodiscard]] Result<void> set_cast(const EditedCast& cast);

    /// The last bake that succeeded, with each character's measured error; or null.
    [[nodiscard]] const BakedCrowd* baked() const;

    [[nodiscard]] std::vector<EditedCrowd> crowds() const;

    /// The index after the last adds one.
    [[nodiscard]] Result<void> set_crowd(std::uint32_t index, const EditedCrowd& crowd);
    [[nodiscard]] Result<void> remove_crowd(std::uint32_t index);

    // The outfit. It is in the history, but only `export_outfit` stores it.

    /// The cast's wardrobe, or else its first character in parts. Null until it is ready.
    [[nodiscard]] Result<const Wardrobe*> wardrobe() const;
    [[nodiscard]] Outfit outfit() const;
    [[nodiscard]] DressMode dress_mode() const;
    [[nodiscard]] Result<void> dress(const Outfit& outfit, DressMode mode);

    /// As `dress_files` does, in the background.
    [[nodiscard]] Result<void> export_outfit(const std::filesystem::path& output);

private:
    friend struct EditorAccess;
    struct State;
    explicit Editor(std::unique_ptr<State> state);
    std::unique_ptr<State> state_;
};

}  // namespace populace
