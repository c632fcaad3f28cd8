#pragma once

#include "render/cover_map.h"
#include "render/materials.h"
#include "render/still.h"
#include "render/still_mesh.h"
#include "render/views.h"

namespace populace::render {

/// Draws ground and props: one call for each material of each model.
class StillPass {
public:
    /// `planted` ground is tinted by the cover map, and can be drawn into the ground map.
    [[nodiscard]] Result<void> add(const Model& model, bool ground, bool planted,
                                   Programs& programs);

    /// Replaces all that it draws. It uploads only what is new, and frees what has gone.
    [[nodiscard]] Result<void> replace(std::span<const Still> stills, bool planted,
                                       Programs& programs);

    /// Changes whenever the ground does.
    [[nodiscard]] std::uint64_t ground_revision() const { return ground_revision_; }

    void draw(const Shot& shot, std::size_t view, Blending blending, const CoverMap& cover,
              FrameReport& report);

    /// Draws the ground's colour, normal and height, as `GroundMap` stores them.
    void record_ground(const Shot& shot, const glm::mat4& to_clip, const CoverMap& cover);

    /// Relative to `origin`.
    [[nodiscard]] Box ground_bounds(const glm::dvec3& origin) const;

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

    struct Item {
        Still still;
        std::vector<Batch> batches;
    };

    /// The textures of one material, for all the batches that have it.
    struct Look {
        const Image* images = nullptr;  ///< Null unless `owner` keeps that address taken.
        std::shared_ptr<const void> owner;
        Material material;
        Maps maps{};
    };

    [[nodiscard]] Result<Item> upload(const Model& model, const Still& still, bool planted,
                                      Programs& programs);
    [[nodiscard]] Result<Maps> maps_for(const Material& material, const Model& model,
                                        const Still& still);
    void free_unused_looks();

    /// Returns how many triangles it drew.
    std::uint64_t submit(const Batch& batch, const glm::dmat4& place, const Program& program,
                         const glm::dvec3& origin, const glm::mat4& to_clip);

    std::vector<Item> items_;
    std::vector<Look> looks_;
    std::uint64_t ground_revision_ = 0;
    std::vector<GLsizei> counts_;
    std::vector<const void*> offsets_;
};

}  // namespace populace::render
