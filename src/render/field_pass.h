#pragma once

#include "render/buffers.h"
#include "render/ground_map.h"
#include "render/plant_pool.h"

namespace populace::render {

/// Makes and binds a vertex array for shaders/plant.vert, all but what it needs of a range.
GLuint upload_plant(const PlantMesh& mesh);

void set_species(const Program& program, const Species& species, const Thinning& thinning);

/// Culls and draws a field: one call for each material of each species.
class FieldPass {
public:
    [[nodiscard]] static Result<FieldPass> create(const Scene& scene,
                                                  const RendererOptions& options, bool multisampled,
                                                  Programs& programs);

    /// Frees what it has uploaded.
    void release();

    /// Culls for each view of the shot, and brings the plants and both maps up to date.
    [[nodiscard]] Result<void> prepare(const Shot& shot, StillPass& stills, CoverMap& cover);

    void draw(const Shot& shot, std::size_t view, const CoverMap& cover, FrameReport& report);

    [[nodiscard]] const PlantPool& pool() const { return pool_; }

private:
    struct Look {
        std::array<Program, 2> programs;  ///< In the order of `Pass`.
        GLuint texture = 0;
    };

    struct Kind {
        GLuint vertex_array = 0;
        std::vector<Look> looks;  ///< For each surface.
    };

    /// What the shader knows of a range.
    struct Start {
        glm::vec3 cell;
        std::uint32_t first;
    };

    /// Plants of one species at one level.
    struct Run {
        Start start;
        std::uint32_t count;
        std::uint32_t level;
        float distance;
    };

    [[nodiscard]] glm::vec2 pixel_of(const Shot& shot, std::size_t view) const;
    void add_runs(const Shot& shot, std::size_t view, const PlantRange& range);
    void draw_species(const Shot& shot, std::size_t view, std::uint32_t index,
                      const CoverMap& cover, FrameReport& report);
    void submit(const PlantSurface& surface, FrameReport& report);

    const Field* field_ = nullptr;
    std::span<const PlantMesh> meshes_;
    FoliageQuality quality_ = FoliageQuality::high;
    Tier tier_;  ///< Of this frame.
    bool multisampled_ = false;
    std::vector<Kind> kinds_;
    PlantPool pool_;
    GroundMap ground_;
    GLuint starts_buffer_ = 0;
    GLuint indirect_ = 0;  ///< Zero if ranges are drawn one by one.

    std::array<std::vector<PlantRange>, 1 + cascade_count> ranges_;
    std::vector<std::uint32_t> cells_;
    std::vector<Run> runs_;
    std::vector<Start> starts_;
    std::vector<Command> commands_;
};

}  // namespace populace::render
