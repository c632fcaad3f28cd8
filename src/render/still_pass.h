#pragma once

#include "render/cover_map.h"
#include "render/materials.h"
#include "render/still_mesh.h"
#include "render/views.h"

namespace populace::render {

/// Draws ground and props: one call for each material of each model.
class StillPass {
public:
    /// `planted` ground is tinted by the cover map, and can be drawn into the ground map.
    [[nodiscard]] Result<void> add(const Model& model, bool ground, bool planted,
                                   Programs& programs);

    void draw(const Shot& shot, std::size_t view, Blending blending, const CoverMap& cover,
              FrameReport& report);

    /// Draws the ground's colour, normal and height, as `GroundMap` stores them.
    void record_ground(const Shot& shot, const glm::mat4& to_clip, const CoverMap& cover);

    /// Relative to `origin`.
    [[nodiscard]] Box bounds(const glm::dvec3& origin, bool ground_only) const;

private:
    struct Batch {
        Material material;
        Maps maps{};
        std::array<Program, 2> programs;  ///< In the order of `Pass`.
        std::optional<Program> recorder;
        bool ground = false;
        glm::dvec3 anchor{0.0};
        Box box;
        GLuint vertex_array = 0;
        std::vector<Chunk> chunks;
    };

    /// Returns how many triangles it drew.
    std::uint64_t submit(const Batch& batch, const Program& program, const glm::dvec3& origin,
                         const glm::mat4& to_clip);

    std::vector<Batch> batches_;
    std::vector<GLsizei> counts_;
    std::vector<const void*> offsets_;
};

}  // namespace populace::render
