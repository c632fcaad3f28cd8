#pragma once

#include <memory>
#include <optional>
#include <string>

#include "render/context.h"
#include "render/crowd_pass.h"
#include "render/field_pass.h"
#include "render/still_pass.h"

namespace populace::render {

/// The passes of a frame, in their order: what stands behind `Renderer`.
class Frame {
public:
    /// `defines` go into the crowd's shaders. The benchmarks use them to draw the naive way.
    [[nodiscard]] static Result<Frame> create(const Scene& scene, const RendererOptions& options,
                                              const std::string& defines = {});

    [[nodiscard]] const std::string& device() const { return context_->device(); }
    [[nodiscard]] Result<FrameReport> draw(Crowd* crowd, const Camera& camera,
                                           const Lighting& lighting, const Wind& wind,
                                           Executor& executor, const Haste& haste = {});
    [[nodiscard]] Image picture() const;
    [[nodiscard]] Result<Model> freeze(Crowd& crowd, MemberId member, Executor& executor);

    /// These change the scene of a frame that was created with a field, and with no models.
    [[nodiscard]] Result<void> set_stills(std::span<const Still> stills);
    [[nodiscard]] Result<void> set_field(const Field& field, std::span<const PlantMesh> plants);
    [[nodiscard]] Result<void> resize(std::uint32_t width, std::uint32_t height);

    /// How many plants' records have been sent to the GPU so far.
    [[nodiscard]] std::uint64_t uploaded() const { return field_ ? field_->pool().uploaded() : 0; }

private:
    [[nodiscard]] Result<void> add_land(const Scene& scene);
    void draw_layer(const Shot& shot, std::size_t view, Blending blending, bool with_crowd,
                    FrameReport& report);
    void draw_backdrop(const Shot& shot) const;

    std::unique_ptr<Context> context_;
    RendererOptions options_;
    bool land_ = false;  ///< There is more than a crowd.
    Targets targets_;
    Programs programs_{{}};
    std::optional<CrowdPass> crowd_;
    std::optional<FieldPass> field_;
    StillPass stills_;
    CoverMap cover_;
    Program backdrop_;
    GLuint no_vertices_ = 0;
};

}  // namespace populace::render
